#ifndef HOOKLINE_LOBBY_ROOM_RULES_HPP
#define HOOKLINE_LOBBY_ROOM_RULES_HPP

#include "lobby/track_cache.hpp"
#include "lobby/unlocks.hpp"

namespace hookline {

struct RoomRules {
  std::string mode;
  std::string track;  // with neither a track nor a cup, the players vote
  const Cup* cup = nullptr;
  int laps = 0;
  int min_players = 1;
  int fill_to = 0;
  Difficulty difficulty = Difficulty::kNormal;
  bool opens_stages = false;
  int max_players = 0;  // fewer than the settings allow, if the track has a small grid
};

// The rules of the server's own room. Refuses bad settings, naming where they were given.
RoomRules rules_from(const Settings& settings, const TrackCache& tracks);

// Those rules with a player's wishes laid over them.
RoomRules rules_from(RoomRules rules, const fb::RoomRulesT& wishes, const Settings& settings,
                     const TrackCache& tracks);

// Throws the Refusal if the wishes begin with a stage that none of the players has unlocked.
void check_unlocked(const fb::RoomRulesT& wishes, const Session& session, const TrackCache& tracks,
                    const Unlocks& unlocks);

}  // namespace hookline

#endif
