// Heavy, and sliding unless the handbrake is held.

#include "sim/vehicles/tyres.hpp"

namespace hookline {
namespace {

void drive_drifter(const Drive& drive) {
  const VehicleSpec& spec = drive.spec;
  Car& car = drive.car;
  const float throttle = car.input.throttle_amount();
  car.handling.drag = throttle == 0 ? mix(car.handling.drag, spec.drag, easing(spec.drag_rate)) : 0;
  const float blend = spec.drift_blend_rate * kTickSeconds;
  car.handling.drift =
      clamp(car.handling.drift + (car.input.holds(Input::kDrift) ? -blend : blend), 0, 1);
  if (drive.ground.share == 0) return;

  const Rolling rolling(drive);
  const Vec3 velocity = across(car.body.velocity, drive.ground.normal);
  const float speed = length(velocity);
  const bool is_braking = throttle * rolling.speed < 0;
  const float limit = drive.stats.top_speed * (throttle < 0 ? spec.reverse_share : 1);
  const float thrust = is_braking
                           ? spec.braking * kTickSeconds
                           : clamp(limit - speed, 0, drive.stats.acceleration * kTickSeconds);
  car.body.velocity += rolling.forward * (throttle * thrust * rolling.footing) -
                       velocity * easing(car.handling.drag);
  corner(drive, rolling,
         -car.input.steer_amount() * grip_limited_turn(spec, drive.stats, speed) *
             steering_effect(rolling.speed),
         mix(spec.slide_resistance, spec.drift_slide_resistance, car.handling.drift),
         drive.stats.traction);
}

Input operate_drifter(const VehicleSpec& spec, const Stats& stats, const Car& car,
                      const Wish& wish) {
  const float speed = length(car.body.velocity);
  Input input;
  const float wanted = steer_for(input, wish, speed, grip_limited_turn(spec, stats, speed));
  input.throttle = Input::axis(wanted < 0 ? -1 : wanted - speed);
  if (input.throttle == 0) input.throttle = 1;
  if (!wish.slide) input.hold(Input::kDrift);
  return input;
}

}  // namespace

VehicleModel drifter_model() {
  return {"drifter", drive_drifter, grip_limited_turn, operate_drifter,
          "drift_traction steering_fade_speed driven_wheels"};
}

}  // namespace hookline
