#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

void catch_rail(const Tick& tick, const Actor& actor) {
  Car& car = *actor.car;
  const RailNetwork& rails = tick.setup.course->rails;
  const Vec3 underside = actor.start - kUp * actor.vehicle().ride_height;
  const RailNetwork::Nearest nearest = rails.within_range(underside);
  if (nearest.rail == kNone) return;
  const RailNetwork::Point point = rails.at(nearest.rail, nearest.distance);
  car.grind = {.rail = nearest.rail,
               .distance = nearest.distance,
               .direction = sign(dot(car.body.velocity, point.tangent)),
               .gap = underside - point.position};
  car.wheels = {};
  tick.emit(EventKind::kGrindStart, actor, 1, nearest.rail);
}

void grind_along(const Tick& tick, const Actor& actor) {
  constexpr float kFastestGrind = 50;
  const Tuning::Rails& tuning = tick.tuning.rails;
  const RailNetwork& rails = tick.setup.course->rails;
  Car& car = *actor.car;
  Grind& grind = car.grind;
  float speed = actor.spec().top_speed * tuning.speed;
  if (actor.is_sprinting()) speed *= actor.spec().sprint_multiplier / tuning.sprint_divisor;

  grind.distance += grind.direction * speed * kTickSeconds;
  grind.gap = mix(grind.gap, Vec3{}, easing(tuning.magnet_rate));
  count_up(grind.ticks);
  const RailNetwork::Point point = rails.at(grind.rail, grind.distance);
  const Vec3 forward = point.tangent * grind.direction;
  const Vec3 next = point.position + grind.gap + kUp * actor.vehicle().ride_height;
  car.body.velocity = (next - actor.start) * kTickRate;
  car.body.orientation = mix(car.body.orientation, facing(forward), easing(tuning.turn_rate));
  car.body.spin = {};
  if (tick.is_pulse()) tick.emit(EventKind::kGrinding, actor, speed / kFastestGrind, grind.rail);

  const bool is_past_end = grind.distance < 0 || grind.distance > rails.length_of(grind.rail);
  if (is_past_end && grind.ticks >= ticks_in(tuning.least_time)) {
    leave_rail(car);
    car.body.velocity = forward * speed;
  }
}

}  // namespace

void leave_rail(Car& car) {
  constexpr std::uint16_t kTicksToGetClear = 30;
  if (car.is_grinding()) car.grind = {.ticks = kTicksToGetClear};
}

void ride_rails(const Tick& tick) {
  if (!tick.setup.has(kRails)) return;
  for (const Actor& actor : tick.seats) {
    Car& car = *actor.car;
    if (!car.is_grinding()) {
      count_down(car.grind.ticks);
      if (actor.setup->has(kRails) && car.wheels.grounded == 0 && car.grind.ticks == 0 &&
          car.rope.attached == kNone && !actor.is_held) {
        catch_rail(tick, actor);
      }
    }
    if (car.is_grinding()) grind_along(tick, actor);
  }
}

}  // namespace hookline
