#include "client/tick_clock.hpp"

#include <algorithm>
#include <cmath>

namespace hookline {

void TickClock::measure(double offset, double margin) {
  window_[count_++ % window_.size()] = offset;
  const std::size_t size = std::min(count_, window_.size());
  std::array sorted = window_;
  double* const chosen = sorted.data() + std::lround(quantile_ * static_cast<double>(size - 1));
  std::nth_element(sorted.data(), chosen, sorted.data() + size);
  target_ = *chosen + margin;
  if (count_ == 1) offset_ = target_;
}

void TickClock::advance(double now) {
  constexpr double kJumpAt = 12;  // ticks
  constexpr double kMostDrift = 0.06;
  const double most = (now - advanced_at_) * kTickRate * kMostDrift;
  const double error = target_ - offset_;
  offset_ += std::abs(error) > kJumpAt ? error : std::clamp(error, -most, most);
  advanced_at_ = now;
}

}  // namespace hookline
