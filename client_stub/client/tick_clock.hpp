#ifndef HOOKLINE_CLIENT_TICK_CLOCK_HPP
#define HOOKLINE_CLIENT_TICK_CLOCK_HPP

#include <array>
#include <cstddef>

#include "sim/input.hpp"

namespace hookline {

// A clock that reads in the server's ticks: local time plus an offset. The offset follows a
// quantile of recent measurements, gently, so that the clock runs smoothly through jitter.
class TickClock {
 public:
  explicit TickClock(double quantile) : quantile_(quantile) {}

  void measure(double offset, double margin);
  void advance(double now);

  bool is_set() const { return count_ > 0; }
  double offset() const { return offset_; }
  double at(double now) const { return now * kTickRate + offset_; }

 private:
  double quantile_;
  std::array<double, 64> window_{};
  std::size_t count_ = 0;
  double target_ = 0;
  double offset_ = 0;
  double advanced_at_ = 0;
};

}  // namespace hookline

#endif
