#ifndef HOOKLINE_LOBBY_UNLOCKS_HPP
#define HOOKLINE_LOBBY_UNLOCKS_HPP

#include "lobby/session.hpp"
#include "toml/game_data.hpp"

namespace hookline {

// Which stages are open to whom: finishing one opens the next.
class Unlocks {
 public:
  Unlocks(const std::vector<Stage>& stages, bool all_are_open)
      : stages_(&stages), all_are_open_(all_are_open) {}

  Unlocks opened(bool all) const { return {*stages_, all || all_are_open_}; }
  // The stages whose unlock_order is at most this are open to the player.
  int level_of(const Player& player) const;
  bool is_open_to(const Player& player, const Stage& stage) const {
    return stage.unlock_order <= level_of(player);
  }

 private:
  const std::vector<Stage>* stages_;
  bool all_are_open_;
};

}  // namespace hookline

#endif
