#ifndef HOOKLINE_SERVER_BEAT_HPP
#define HOOKLINE_SERVER_BEAT_HPP

#include <algorithm>
#include <cmath>

#include "sim/input.hpp"

namespace hookline {

// When one race's ticks are due. Races are spread over the slots of a tick, so that none waits long
// for the others, and those in one slot share a wake-up.
class Beat {
 public:
  static constexpr int kSlots = 8;

  explicit Beat(int slot = 0) : slot_(slot) {}

  int slot() const { return slot_; }
  double due_at() const { return (next_ + static_cast<double>(slot_) / kSlots) / kTickRate; }
  void start(double now) { next_ = latest_by(now) + 1; }
  // After a longer stall, a race slows down instead of rushing on without its players.
  void advance(double now) {
    constexpr double kMostCatchUp = 5;
    const double latest = std::max(latest_by(now), now >= due_at() ? next_ : 0);
    next_ = std::clamp(next_ + 1, latest - kMostCatchUp, latest + 1);
  }

 private:
  double latest_by(double now) const {
    return std::floor(now * kTickRate - static_cast<double>(slot_) / kSlots);
  }

  int slot_;
  double next_ = 0;
};

}  // namespace hookline

#endif
