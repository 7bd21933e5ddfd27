#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

std::uint16_t select_anchor(const Tick& tick, const Actor& actor) {
  const Course& course = *tick.setup.course;
  std::uint16_t selected = kNone;
  float nearest = square(tick.tuning.grapple.range);
  for (const std::uint32_t index : course.anchors.near(actor.start)) {
    const Vec3 anchor = course.track.anchors[index].position;
    const float distance2 = length2(anchor - actor.start);
    if (distance2 < nearest &&
        dot(anchor - actor.start, actor.basis.forward) >=
            tick.setup.view_cosine * root(distance2) &&
        course.scenery.blocker(actor.start, anchor, tick.holes) == nullptr) {
      nearest = distance2;
      selected = static_cast<std::uint16_t>(index);
    }
  }
  return selected;
}

void aim_grapple(const Tick& tick, const Actor& actor) {
  constexpr float kStrongestPull = 60;
  constexpr std::uint32_t kTicksBetweenLooks = 3;
  Car& car = *actor.car;
  Rope& rope = car.rope;
  const bool wants_rope = car.input.holds(Input::kGrapple) && !car.is_grinding();
  // Lines of sight are costly, and only a hook that is about to fly needs them every tick.
  if ((wants_rope && rope.attached == kNone) || tick.now() % kTicksBetweenLooks == 0) {
    rope.selected = select_anchor(tick, actor);
  }
  if (rope.attached != kNone && !wants_rope) {
    tick.emit(EventKind::kHookReleased, actor, rope.tension / kStrongestPull, rope.attached);
    rope = {.selected = rope.selected};
  } else if (rope.attached != kNone) {
    rope.hook_flight = lesser(
        rope.hook_flight + tick.tuning.grapple.hook_speed * kTickSeconds / greater(rope.length, 1),
        1);
    if (rope.tension > 0 && tick.is_pulse()) {
      tick.emit(EventKind::kRopeTension, actor, rope.tension / kStrongestPull, rope.attached);
    }
  } else if (wants_rope && rope.selected != kNone) {
    rope.attached = rope.selected;
    rope.length = length(tick.setup.track().anchors[rope.attached].position - actor.start);
    tick.emit(EventKind::kHookFired, actor, 1, rope.attached);
  }
}

}  // namespace

void aim_grapples(const Tick& tick) {
  if (!tick.setup.has(kGrapple)) return;
  for (const Actor& actor : tick.seats) {
    if (actor.setup->has(kGrapple)) aim_grapple(tick, actor);
  }
}

}  // namespace hookline
