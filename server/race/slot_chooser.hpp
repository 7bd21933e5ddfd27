#ifndef HOOKLINE_RACE_SLOT_CHOOSER_HPP
#define HOOKLINE_RACE_SLOT_CHOOSER_HPP

#include <array>
#include <numeric>
#include <vector>

#include "race/tick_schedule.hpp"

namespace hookline {

// Fills one slot after another up to a batch, and then keeps the busiest wake-ups short.
class SlotChooser {
 public:
  SlotChooser(double batch_weight, std::uint32_t ticks_per_snapshot)
      : batch_weight_(batch_weight), ticks_per_snapshot_(ticks_per_snapshot) {
    weights_.fill(std::vector<double>(ticks_per_snapshot));
  }

  void add(const TickSchedule& beat, std::uint32_t next_tick, double weight) {
    in_phase_with(beat, next_tick) += weight;
  }

  // For a race that starts now, which is then added.
  int choose(std::uint32_t next_tick, double weight, double now) {
    constexpr std::array<int, TickSchedule::kSlots> kFarthestApart{0, 6,  3, 9, 1, 7,
                                                                   4, 10, 2, 8, 5, 11};
    constexpr double kTicksThatASnapshotCosts = 3;
    // A whole batch, with its snapshots spread over three ticks, would come to twice its weight.
    const int best = *std::ranges::min_element(kFarthestApart, {}, [&](int slot) {
      const double all = std::reduce(weights_[slot].begin(), weights_[slot].end());
      return std::max(
          all + kTicksThatASnapshotCosts * in_phase_with(TickSchedule(slot, now), next_tick),
          1.5 * batch_weight_);
    });
    add(TickSchedule(best, now), next_tick, weight);
    return best;
  }

 private:
  double& in_phase_with(const TickSchedule& beat, std::uint32_t next_tick) {
    return weights_[beat.slot()][beat.phase(next_tick, ticks_per_snapshot_)];
  }

  double batch_weight_;
  std::uint32_t ticks_per_snapshot_;
  std::array<std::vector<double>, TickSchedule::kSlots> weights_;  // by slot and phase
};

}  // namespace hookline

#endif
