#include "sim/vehicles/tyres.hpp"

#include "math/trig.hpp"

namespace hookline {

void corner(const Drive& drive, const Rolling& rolling, float turn, float slide_resistance,
            float traction) {
  constexpr float kAlignRate = 5;
  constexpr float kYawRate = 20;
  constexpr float kMostSlip = 0.75F;
  constexpr float kCrawl = 4;
  Body& body = drive.car.body;
  const float resistance = clamp_size(rolling.slide * slide_resistance, traction);
  body.velocity -= rolling.left * (resistance * rolling.footing * kTickSeconds);

  const float pace = greater(magnitude(rolling.speed), kCrawl);
  const float slip = clamp_size(rolling.slide * sign(rolling.speed) / pace, 1.2F);
  const float wanted_slip =
      clamp_size(-turn / slide_resistance, kMostSlip) * magnitude(rolling.speed) / pace;
  yaw_toward(body, drive.ground.normal, turn + drive.rope_turn + kAlignRate * (slip - wanted_slip),
             easing(kYawRate) * rolling.footing);
  drive.car.wheels.steering_angle =
      drive.car.input.steer_amount() * radians(drive.spec.steering_lock);
}

float grip_limited_turn(const VehicleSpec& spec, const Stats& stats, float speed) {
  // A steering debuff has to be felt at speed too, where traction sets the limit.
  const float share = lesser(stats.steering / spec.steering, 1);
  return lesser(stats.steering, share * stats.traction / greater(magnitude(speed), 1));
}

float steer_for(Input& input, const Wish& wish, float speed, float most_turn) {
  constexpr float kTolerance = 1.15F;
  constexpr float kSlowest = 7;
  const float steer = -wish.turn / most_turn;
  input.steer = Input::axis(wish.speed < 0 ? -steer : steer);
  if (magnitude(steer) < kTolerance) return wish.speed;
  return lesser(wish.speed, greater(speed * kTolerance / magnitude(steer), kSlowest));
}

}  // namespace hookline
