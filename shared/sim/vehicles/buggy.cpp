// Every wheel grips and drives on its own, at its own place and along its own heading.

#include <bit>

#include "math/trig.hpp"
#include "sim/vehicles/suspension.hpp"
#include "sim/vehicles/tyres.hpp"

namespace hookline {
namespace {

// The rear holds on for longer than the front, so that it runs wide instead of spinning.
constexpr float kRearGrip = 1.35F;

std::uint32_t driven_wheels(const VehicleSpec& spec) {
  if (spec.driven_wheels != 0) return spec.driven_wheels;
  std::uint32_t front = 0;
  for (std::size_t i = 0; i < spec.suspension.wheels.size(); ++i) {
    if (spec.suspension.wheels[i].z > 0) front |= 1U << i;
  }
  return front;
}

// Full lock at a walk; at speed, a little more than the tyres can use.
float steering_lock(const Drive& drive, float speed) {
  const float wheelbase = 1.5F * drive.vehicle.chassis.half_size.z;
  const float usable = 1.5F * wheelbase * drive.stats.traction / greater(square(speed), 1);
  return lesser(radians(drive.spec.steering_lock), usable) *
         lesser(drive.stats.steering / drive.spec.steering, 1);
}

void drive_buggy(const Drive& drive) {
  const VehicleSpec& spec = drive.spec;
  Car& car = drive.car;
  const Vec3 velocity = drive.basis.to_local(car.body.velocity);
  const float yaw = dot(car.body.spin, drive.basis.up);
  const float angle = car.input.steer_amount() * steering_lock(drive, velocity.z);
  car.wheels.steering_angle = angle;
  if (car.wheels.grounded == 0) return;

  const auto wheel_count = static_cast<float>(spec.suspension.wheels.size());
  const std::uint32_t driven = driven_wheels(spec);
  const float throttle = car.input.throttle_amount();
  const float limit = drive.stats.top_speed * (throttle < 0 ? spec.reverse_share : 1);
  float thrust = 0;                         // of each driven wheel
  float slowing = -velocity.z * spec.drag;  // of all wheels together
  if (throttle * velocity.z < 0) {
    slowing = throttle * spec.braking;
  } else if (throttle != 0 && magnitude(velocity.z) < limit) {
    thrust = throttle * drive.stats.acceleration /
             static_cast<float>(std::max(std::popcount(driven), 1));
    slowing = 0;
  }

  const Vec3 steered{-sine(angle), 0, cosine(angle)};
  Vec3 impulse;
  Vec3 moment;
  for (std::size_t i = 0; i < spec.suspension.wheels.size(); ++i) {
    if ((car.wheels.grounded >> i & 1U) == 0) continue;
    const Vec3 mount = spec.suspension.wheels[i];
    const bool is_front = mount.z > 0;
    const Vec3 heading = is_front ? steered : Vec3{0, 0, 1};
    const Vec3 left = cross(kUp, heading);
    const float slide = dot(velocity + cross(kUp * yaw, mount), left);
    const float grip = clamp_size(slide * spec.slide_resistance, drive.stats.traction) *
                       (is_front ? 1 : kRearGrip);
    const float push = slowing / wheel_count + ((driven >> i & 1U) != 0 ? thrust : 0);
    const Vec3 wheel_impulse = (heading * push - left * (grip / wheel_count)) * kTickSeconds;
    impulse += wheel_impulse;
    moment += cross(mount, wheel_impulse);
  }
  push_at(car.body, drive.basis, drive.vehicle.chassis, impulse, moment);
}

Input operate_buggy(const VehicleSpec& spec, const Stats& stats, const Car& car, const Wish& wish) {
  const float speed = length(car.body.velocity);
  Wish corrected = wish;
  corrected.turn += (wish.turn - car.body.spin.y) * 0.5F;
  Input input;
  const float wanted = steer_for(input, corrected, speed, grip_limited_turn(spec, stats, speed));
  input.throttle = Input::axis(wanted < 0 ? -1 : wanted - speed);
  return input;
}

}  // namespace

VehicleModel buggy_model() {
  return {"buggy", drive_buggy, grip_limited_turn, operate_buggy,
          "drag_rate steering_fade_speed drift_slide_resistance drift_traction drift_blend_rate"};
}

}  // namespace hookline
