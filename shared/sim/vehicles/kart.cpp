// The throttle names a velocity, and a limited force pursues it.

#include "sim/vehicles/tyres.hpp"

namespace hookline {
namespace {

Stats while_drifting(const VehicleSpec& spec, Stats stats, float drift) {
  stats.traction *= mix(1, spec.drift_traction, drift);
  return stats;
}

float acceleration(const Drive& drive, float speed) {
  constexpr float kEagerness = 8;
  const VehicleSpec& spec = drive.spec;
  const float throttle = drive.car.input.throttle_amount();
  if (throttle == 0) return -speed * spec.drag;
  const float wanted = throttle * drive.stats.top_speed * (throttle < 0 ? spec.reverse_share : 1);
  const float pursuit = (wanted - speed) * kEagerness;
  if (pursuit * speed >= 0) return clamp_size(pursuit, drive.stats.acceleration);
  // Flat out, the extra speed from a boost or a slope fades instead of being braked away.
  const float limit =
      throttle == 1 && speed > 0 ? speed * spec.drag : spec.braking * lesser(drive.ground.grip, 1);
  return clamp_size(pursuit, limit);
}

void drive_kart(const Drive& drive) {
  constexpr float kLeastDriftSpeed = 8;
  if (drive.ground.share == 0) return;
  const VehicleSpec& spec = drive.spec;
  Car& car = drive.car;
  const Rolling rolling(drive);
  const bool drifting = car.input.holds(Input::kDrift) && rolling.speed > kLeastDriftSpeed;
  const float blend = spec.drift_blend_rate * kTickSeconds;
  car.handling.drift = clamp(car.handling.drift + (drifting ? blend : -blend), 0, 1);

  const Stats stats = while_drifting(spec, drive.stats, car.handling.drift);
  const float speed = sign(rolling.speed) * root(square(rolling.speed) + square(rolling.slide));
  car.body.velocity +=
      rolling.forward * (acceleration(drive, speed) * rolling.footing * kTickSeconds);
  corner(drive, rolling,
         -car.input.steer_amount() * grip_limited_turn(spec, stats, speed) *
             steering_effect(rolling.speed),
         mix(spec.slide_resistance, spec.drift_slide_resistance, car.handling.drift),
         stats.traction);
}

Input operate_kart(const VehicleSpec& spec, const Stats& stats, const Car& car, const Wish& wish) {
  const float speed = length(car.body.velocity);
  Input input;
  const float most_turn =
      grip_limited_turn(spec, while_drifting(spec, stats, car.handling.drift), speed);
  input.throttle = Input::axis(steer_for(input, wish, speed, most_turn) / stats.top_speed);
  // Just short of flat out, the kart brakes for its target speed.
  if (input.throttle == 127 && wish.speed < speed) --input.throttle;
  // With no throttle at all, it would only coast.
  if (input.throttle == 0 && speed > 1) input.throttle = -1;
  if (wish.slide) input.hold(Input::kDrift);
  return input;
}

}  // namespace

VehicleModel kart_model() {
  return {"kart", drive_kart, grip_limited_turn, operate_kart,
          "drag_rate steering_fade_speed driven_wheels"};
}

}  // namespace hookline
