#include "lobby/unlocks.hpp"

namespace hookline {

// The stages are sorted by their order, and any one of an order opens the next.
int Unlocks::level_of(const Player& player) const {
  constexpr int kEveryStage = 0xFFFF;
  if (all_are_open_) return kEveryStage;
  int open = 0;
  bool is_passed = true;
  for (const Stage& stage : *stages_) {
    if (stage.unlock_order > open) {
      if (!is_passed) return open;
      open = stage.unlock_order;
      is_passed = false;
    }
    if (stage.unlock_order == open && player.finished_tracks.contains(stage.name)) is_passed = true;
  }
  return is_passed ? kEveryStage : open;
}

}  // namespace hookline
