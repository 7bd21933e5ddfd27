#ifndef HOOKLINE_RACE_TICK_SCHEDULE_HPP
#define HOOKLINE_RACE_TICK_SCHEDULE_HPP

#include <algorithm>
#include <cmath>

#include "sim/input.hpp"

namespace hookline {

// When one race's ticks are due. Races are spread over the slots of a tick, so that none waits long
// for the others, and those in one slot share a wake-up.
class TickSchedule {
 public:
  static constexpr int kSlots = 12;

  // It is first due at its slot's next time.
  TickSchedule(int slot, double now) : slot_(slot), next_(latest_by(now) + 1) {}

  int slot() const { return slot_; }
  // Races in a slot for which this is the same send their snapshots together.
  std::uint32_t phase(std::uint32_t next_tick, std::uint32_t ticks_per_snapshot) const {
    const auto beat = static_cast<std::uint64_t>(next_);
    return static_cast<std::uint32_t>((beat + ticks_per_snapshot - next_tick % ticks_per_snapshot) %
                                      ticks_per_snapshot);
  }
  double due_at() const {
    return (next_ + held_ + static_cast<double>(slot_) / kSlots) / kTickRate;
  }
  // After a longer stall, a race slows down instead of rushing on without its players.
  void advance(double now) {
    constexpr double kMostCatchUp = 5;
    next_ = std::max(next_ + held_ + 1, latest_by(now) - kMostCatchUp);
    held_ = 0;
  }

  // The next `ticks` are not due until the one after them is.
  void hold(std::uint32_t ticks) { held_ = ticks; }
  std::uint32_t held() const { return held_; }
  // How many of those had had their own time by then.
  std::uint32_t held_before(double time) const {
    return static_cast<std::uint32_t>(std::clamp<double>(latest_by(time) - next_ + 1, 0, held_));
  }

 private:
  double latest_by(double now) const {
    return std::floor(now * kTickRate - static_cast<double>(slot_) / kSlots);
  }

  int slot_;
  double next_;
  std::uint32_t held_ = 0;
};

}  // namespace hookline

#endif
