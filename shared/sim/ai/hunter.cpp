#include "sim/ai/hunter.hpp"

namespace hookline {

Input hunt(const Tick& tick, const Actor& hunter) {
  const Tuning::Hunters& tuning = tick.tuning.hunters;
  const Actor* prey = nullptr;
  tick.nearby.each_within(hunter.start, tuning.detection_range, [&](const Actor& other) {
    if (tick.is_seat(other) && (prey == nullptr || length2(other.start - hunter.start) <
                                                       length2(prey->start - hunter.start))) {
      prey = &other;
    }
  });
  if (prey == nullptr) return {};
  const Vec3 toward = prey->start - hunter.start;
  const Vec3 feeler = hunter.basis.left * tuning.feeler;
  const bool left_is_closer = length2(toward - feeler) < length2(toward + feeler);
  return {.steer = Input::axis(left_is_closer ? -tuning.steering : tuning.steering),
          .throttle = 127};
}

bool sleeps(const Tick& tick, const Actor& hunter) {
  constexpr std::uint32_t kTicksBetweenChecks = 16;  // that the ground is still there
  constexpr float kRest = 0.02F;
  const Car& car = *hunter.car;
  return car.input.throttle == 0 && car.wheels.grounded != 0 &&
         (tick.now() + hunter.index) % kTicksBetweenChecks != 0 &&
         length2(car.body.velocity) + length2(car.body.spin) < square(kRest);
}

}  // namespace hookline
