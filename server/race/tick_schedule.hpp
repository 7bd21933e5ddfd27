#ifndef HOOKLINE_RACE_TICK_SCHEDULE_HPP
#define HOOKLINE_RACE_TICK_SCHEDULE_HPP

// A race's tick t belongs to the time origin + t / 60. Nobody sees the ticks between two snapshots,
// so a race wakes once for each snapshot, and steps through all of them with warm caches. The time
// from one snapshot to the next is cut into slots, and a race's origin is chosen so that its
// wake-ups fall in its slot. That spreads the races out, and lets those in one slot wake together.

#include <algorithm>
#include <cmath>

#include "sim/input.hpp"

namespace hookline {

class TickSchedule {
 public:
  static constexpr int kSlots = 32;

  TickSchedule(std::uint32_t ticks_per_snapshot, int slot)
      : ticks_per_snapshot_(ticks_per_snapshot), slot_(slot) {}

  int slot() const { return slot_; }
  std::uint32_t ticks_per_snapshot() const { return ticks_per_snapshot_; }
  std::uint32_t snapshot_after(std::uint32_t tick) const {
    return (tick / ticks_per_snapshot_ + 1) * ticks_per_snapshot_;
  }
  double time_of(std::uint32_t tick) const { return origin_ + tick / double{kTickRate}; }
  // Where a race that is at `tick` would be by then, if it stepped each tick at its own time.
  std::uint32_t tick_at(double time, std::uint32_t tick) const {
    return static_cast<std::uint32_t>(
        std::clamp<double>((time - origin_) * kTickRate, tick, snapshot_after(tick) - 1));
  }

  // Gives a tick the first time from `earliest` on that keeps the slot.
  void place(std::uint32_t tick, double earliest) {
    const double period = ticks_per_snapshot_ / double{kTickRate};
    const double phase = slot_ / double{kSlots};
    origin_ = (std::ceil((earliest - tick / double{kTickRate}) / period - phase) + phase) * period;
  }

  // For a tick that is only reached now. After a long stall, a race slows down instead of rushing
  // on without its players.
  void slip(std::uint32_t tick, double now) {
    constexpr double kMostCatchUp = 5.0 / kTickRate;
    if (now - time_of(tick) > kMostCatchUp) place(tick, now - kMostCatchUp);
  }

 private:
  std::uint32_t ticks_per_snapshot_;
  int slot_;
  double origin_ = 0;
};

}  // namespace hookline

#endif
