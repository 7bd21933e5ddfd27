#ifndef HOOKLINE_SERVER_BEAT_HPP
#define HOOKLINE_SERVER_BEAT_HPP

#include <algorithm>
#include <cmath>

namespace hookline {

// When one race is due to be stepped. Races are spread over the slots of their period, so that none
// waits long for the others, and those in one slot share a wake-up.
class Beat {
 public:
  static constexpr int kSlots = 24;

  // It is first due at its slot's next time.
  Beat(double period, int slot, double now)
      : period_(period), slot_(slot), next_(latest_by(now) + 1) {}

  int slot() const { return slot_; }
  double due_at() const { return (next_ + static_cast<double>(slot_) / kSlots) * period_; }
  // After a longer stall, a race slows down instead of rushing on without its players.
  void advance(double now) {
    constexpr double kMostCatchUp = 0.1;  // seconds
    next_ = std::max(next_ + 1, latest_by(now - kMostCatchUp) + 1);
  }

 private:
  double latest_by(double now) const {
    return std::floor(now / period_ - static_cast<double>(slot_) / kSlots);
  }

  double period_;
  int slot_;
  double next_;
};

}  // namespace hookline

#endif
