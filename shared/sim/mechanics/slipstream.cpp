// A car at speed leaves a wake: a wedge behind it, along its line of travel, that fades with
// distance and toward its edges. A follower's draft eases toward the strongest wake that it is in,
// and eases off again outside, which leaves the speed to pull out and pass.

#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

constexpr std::uint32_t kTicksBetweenDrafts = 4;  // it changes slowly, and the search is dear

float wake_of(const Tuning::Slipstream& slipstream, const Body& leader, const Body& follower) {
  constexpr float kLeastSpeed = 12;
  constexpr float kCarLength = 2;
  const float speed = length(leader.velocity);
  if (speed < kLeastSpeed || dot(leader.velocity, follower.velocity) < speed * kLeastSpeed)
    return 0;
  const Vec3 apart = leader.position - follower.position;
  const float behind = dot(apart, leader.velocity) / speed;
  if (behind < kCarLength) return 0;
  const float depth = behind / slipstream.range;
  const float half_width = slipstream.width * (0.5F + depth);
  const float aside2 = (length2(apart) - square(behind)) / square(half_width);
  return greater(1 - square(depth), 0) * greater(1 - aside2, 0);
}

}  // namespace

void draft(const Tick& tick) {
  if (!tick.setup.outline.has_slipstream || tick.now() % kTicksBetweenDrafts != 0) return;
  const Tuning::Slipstream& slipstream = tick.tuning.slipstream;
  for (const Actor& actor : tick.seats) {
    Car& car = *actor.car;
    float wake = 0;
    // Not only the actors, as a wake reaches further than a client simulates.
    for (const Car& other : tick.state.cars) {
      if (length2(other.body.position - actor.start) < square(slipstream.range) &&
          !other.is_ghost() && !car.is_ghost()) {
        wake = greater(wake, wake_of(slipstream, other.body, car.body));
      }
    }
    float& level = car.handling.draft;
    level = mix(level, wake, easing(slipstream.rate * kTicksBetweenDrafts));
    if (level < 0.01F && wake == 0) level = 0;
  }
}

}  // namespace hookline
