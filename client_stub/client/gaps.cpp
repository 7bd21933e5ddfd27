#include "client/gaps.hpp"

#include <algorithm>

namespace hookline {

void Gaps::note(const RaceState& state) {
  constexpr float kMetresBetween = 2;
  float farthest = -kMaxCoordinate;
  for (const std::uint8_t seat : state.order)
    farthest = greater(farthest, state.cars[seat].progress.distance);
  if (front_.empty() || farthest > front_.back().distance + kMetresBetween) {
    front_.push_back({farthest, state.clock.tick});
  } else if (front_.size() == 1) {
    front_.back().tick = state.clock.tick;
  }
}

double Gaps::behind_leader(const RaceState& state, std::size_t seat) const {
  const Car& car = state.cars[seat];
  const Car& leader = state.cars[state.order.front()];
  if (car.finished() && leader.finished()) {
    return std::max(car.progress.finish_time - double(leader.progress.finish_time), 0.0) /
           (kSubticks * kTickRate);
  }
  const auto passed =
      std::ranges::lower_bound(front_, car.progress.distance, {}, &Passing::distance);
  return passed == front_.end() || passed->tick > state.clock.tick
             ? 0
             : double(state.clock.tick - passed->tick) / kTickRate;
}

}  // namespace hookline
