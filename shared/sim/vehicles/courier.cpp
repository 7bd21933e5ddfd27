// Always accelerating, without brakes, and steering worse the faster it goes.

#include "sim/vehicles/tyres.hpp"

namespace hookline {
namespace {

float courier_turn_rate(const VehicleSpec& spec, const Stats& stats, float speed) {
  return stats.steering / (1 + square(speed / spec.steering_fade_speed));
}

void drive_courier(const Drive& drive) {
  if (drive.ground.share == 0) return;
  const Rolling rolling(drive);
  const float shortfall = (drive.stats.top_speed - rolling.speed) * kTickRate;
  const float thrust =
      clamp(shortfall, -magnitude(rolling.speed) * drive.spec.drag, drive.stats.acceleration);
  drive.car.body.velocity += rolling.forward * (thrust * rolling.footing * kTickSeconds);
  corner(
      drive, rolling,
      -drive.car.input.steer_amount() * courier_turn_rate(drive.spec, drive.stats, rolling.speed),
      drive.spec.slide_resistance, drive.stats.traction);
}

Input operate_courier(const VehicleSpec& spec, const Stats& stats, const Car& car,
                      const Wish& wish) {
  return {.steer =
              Input::axis(-wish.turn / courier_turn_rate(spec, stats, length(car.body.velocity)))};
}

}  // namespace

VehicleModel courier_model() {
  return {"courier", drive_courier, courier_turn_rate, operate_courier,
          "reverse_share drag_rate drift_slide_resistance drift_traction drift_blend_rate "
          "driven_wheels"};
}

}  // namespace hookline
