#ifndef HOOKLINE_LOBBY_VOTE_HPP
#define HOOKLINE_LOBBY_VOTE_HPP

#include "lobby/track_cache.hpp"
#include "lobby/unlocks.hpp"
#include "math/random.hpp"

namespace hookline {

// How a room without a track or a cup chooses its next stage.
class StageVote {
 public:
  StageVote(const TrackCache& tracks, const Unlocks& unlocks, std::string mode)
      : tracks_(tracks), unlocks_(unlocks), mode_(std::move(mode)) {}

  // Throws the Refusal if the player cannot vote for that stage.
  void check(const Player& voter, const std::string& stage) const;
  // For each player of the race. An empty name abstains. A connection has one vote, which its
  // players share.
  void count(const Player& voter, const std::string& stage, std::size_t players_on_connection);
  // The most votes win; then the most players, and then chance. The last stage is raced again only
  // if every player asks for it. With no other votes, the stages that are open to every player take
  // turns.
  std::string winner(Random random, const std::string& last_stage) const;

 private:
  std::string next_in_turn(const std::string& last_stage) const;

  const TrackCache& tracks_;
  Unlocks unlocks_;
  std::string mode_;
  std::map<std::string, int> votes_;  // abstentions are under the empty name
  int common_level_ = std::numeric_limits<int>::max();
};

}  // namespace hookline

#endif
