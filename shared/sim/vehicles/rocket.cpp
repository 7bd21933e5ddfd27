// Always at speed, toward a direction that is given relative to the camera.

#include "math/trig.hpp"
#include "sim/vehicles/tyres.hpp"

namespace hookline {
namespace {

constexpr float kYawUnit = 2 * kPi / 65536;

Vec3 turned_left(Vec3 heading, float angle) {
  return heading * cosine(angle) + cross(kUp, heading) * sine(angle);
}

void drive_rocket(const Drive& drive) {
  constexpr float kNearlyOpposite = -0.999F;
  Car& car = drive.car;
  const Vec3 heading = unit(flat(drive.basis.forward));
  Vec3 eased = heading;
  if (car.input.steer != 0 || car.input.throttle != 0) {
    const Vec3 stick = unit(Vec3{-car.input.steer_amount(), 0, car.input.throttle_amount()});
    const Vec3 wanted = turned_left(stick, static_cast<float>(car.input.camera_yaw) * kYawUnit);
    // Easing straight toward the opposite direction would never turn at all.
    if (dot(heading, wanted) < kNearlyOpposite) eased = turned_left(heading, radians(1));
    eased = unit(mix(eased, wanted, easing(drive.stats.steering)), eased);
  }
  yaw_toward(car.body, kUp, cross(heading, eased).y * kTickRate, 1);
  if (car.handling.stun_ticks != 0) return;

  const Vec3 up = drive.ground.normal;
  const Vec3 shortfall =
      unit(across(eased, up), eased) * drive.stats.top_speed - across(car.body.velocity, up);
  car.body.velocity += clamp_size(shortfall, drive.stats.acceleration * kTickSeconds);
}

float rocket_turn_rate(const VehicleSpec& /*spec*/, const Stats& stats, float speed) {
  return lesser(stats.steering / 2, stats.acceleration / greater(speed, 1));
}

Input operate_rocket(const VehicleSpec& /*spec*/, const Stats& /*stats*/, const Car& /*car*/,
                     const Wish& wish) {
  const int yaw = nearest_int(angle_of(wish.direction.x, wish.direction.z) / kYawUnit);
  return {.throttle = 127, .camera_yaw = static_cast<std::uint16_t>(yaw)};
}

}  // namespace

VehicleModel rocket_model() {
  return {"rocket", drive_rocket, rocket_turn_rate, operate_rocket,
          "reverse_share slide_resistance drag drag_rate drift_slide_resistance drift_traction "
          "drift_blend_rate steering_fade_speed steering_lock driven_wheels"};
}

}  // namespace hookline
