#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

constexpr float kHardestHit = 20;          // m/s
constexpr std::uint16_t kQuietTicks = 20;  // without contact, before the next one is a new hit

// Walls cost speed in proportion to how hard they are leant on, or riding them would beat braking.
// It acts on the centre of mass: friction at a corner would snatch the nose into the wall.
void scrape(Body& body, float pressure) {
  constexpr float kWallFriction = 0.6F;
  body.velocity -= clamp_size(flat(body.velocity), pressure * kWallFriction);
}

// Counts one hit for a whole spell of contact.
bool is_new_hit(std::uint16_t& cooldown, bool is_touching) {
  const bool was_quiet = cooldown == 0;
  count_down(cooldown);
  if (is_touching) cooldown = kQuietTicks;
  return is_touching && was_quiet;
}

}  // namespace

void feel_impacts(const Tick& tick) {
  constexpr float kNoticeable = 1.5F;
  for (const Actor& actor : tick.actors) {
    const Impacts& impacts = actor.impacts;
    Handling& handling = actor.car->handling;
    if (impacts.wall > 0) scrape(actor.car->body, impacts.wall);
    const bool is_rammed = impacts.hunter != kNoCar;
    const float bump = is_rammed ? impacts.wall : greater(impacts.wall, impacts.car);
    if (is_new_hit(handling.crash_cooldown, bump > kNoticeable)) {
      tick.emit(EventKind::kCrash, actor, bump / kHardestHit,
                bump == impacts.wall ? kNoCar : impacts.other);
    }
    if (is_new_hit(handling.ram_cooldown, is_rammed)) {
      tick.emit(actor.modifiers.shielded ? EventKind::kShielded : EventKind::kRam, actor,
                impacts.car / kHardestHit, impacts.hunter);
    }
  }
}

}  // namespace hookline
