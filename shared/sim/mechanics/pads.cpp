#include "sim/mechanics/mechanics.hpp"
#include "sim/powers/kind.hpp"

namespace hookline {

void cross_pads(const Tick& tick) {
  const Course& course = *tick.setup.course;
  if (course.track.pads.empty()) return;
  for (const Actor& actor : tick.seats) {
    Body& body = actor.car->body;
    for (const std::uint32_t index : course.pads.near(body.position)) {
      const Pad& pad = course.track.pads[index];
      if (!pad.region.contains(body.position) || pad.region.contains(actor.start)) continue;
      if (course.pad_powers[index] != kNoPower) add_effect(tick, actor, course.pad_powers[index]);
      if (pad.launch > body.velocity.y && pad.launch > 0) {
        body.velocity.y = pad.launch;
        tick.emit(EventKind::kJump, actor);
      }
    }
  }
}

}  // namespace hookline
