#ifndef HOOKLINE_RACE_SLOTS_HPP
#define HOOKLINE_RACE_SLOTS_HPP

#include <array>

#include "race/tick_schedule.hpp"

namespace hookline {

// Over half a millisecond of work. Less is not worth a wake-up of its own.
inline constexpr double kBatchWeight = 320;

// Of the races in each slot.
using SlotWeights = std::array<double, TickSchedule::kSlots>;

// Fills one slot after another up to a batch, each as far from the others as can be, and from then
// on takes the lightest.
inline int choose_slot(const SlotWeights& weights, double weight) {
  constexpr std::array<int, TickSchedule::kSlots> kFarthestApart{
      0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30,
      1, 17, 9, 25, 5, 21, 13, 29, 3, 19, 11, 27, 7, 23, 15, 31};
  return *std::ranges::min_element(
      kFarthestApart, {}, [&](int slot) { return std::max(weights[slot] + weight, kBatchWeight); });
}

}  // namespace hookline

#endif
