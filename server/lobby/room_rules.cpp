#include "lobby/room_rules.hpp"

#include "base/named.hpp"

namespace hookline {
namespace {

Difficulty difficulty_named(const std::string& name) {
  return static_cast<Difficulty>(index_named(kDifficulties, name, "difficulty"));
}

const Cup& cup_named(const TrackCache& tracks, const std::string& name) {
  const auto& cups = tracks.catalog().data().cups;
  return cups[index_named(cups, name, "cup")];
}

// Fills in a missing mode, and refuses one that the room's stages do not suit.
void settle_mode(RoomRules& rules, const TrackCache& tracks) {
  if (!rules.track.empty()) rules.mode = tracks.get(rules.track).venue.mode_for(rules.mode);
  if (rules.cup != nullptr) {
    for (const std::string& stage : rules.cup->stages) {
      rules.mode = tracks.get(stage).venue.mode_for(rules.mode);
    }
  }
  const Catalog& catalog = tracks.catalog();
  if (rules.mode.empty()) rules.mode = catalog.tuning().modes.front().name;
  const ModeSpec& mode =
      catalog.tuning().modes[index_named(catalog.tuning().modes, rules.mode, "mode")];
  if (vehicles_for(catalog.tuning(), mode).empty()) {
    refuse("the mode ", rules.mode, " offers no vehicle");
  }
  if (rules.track.empty() && std::ranges::none_of(catalog.data().stages, [&](const Stage& stage) {
        return tracks.suits(stage, rules.mode);
      })) {
    refuse("no stage is built for the mode ", rules.mode);
  }
}

void settle_player_count(RoomRules& rules, const Settings& settings, const TrackCache& tracks) {
  int& room = rules.max_players = settings.max_players;
  if (!rules.track.empty()) {
    room = std::min(room, static_cast<int>(tracks.get(rules.track).grid_size()));
  }
  if (rules.min_players > room) {
    refuse("a race cannot wait for ", rules.min_players, " players, as there is room for ", room);
  }
}

}  // namespace

RoomRules rules_from(const Settings& settings, const TrackCache& tracks) {
  RoomRules rules{
      settings.mode,
      settings.track,
      nullptr,
      settings.laps,
      settings.min_players,
      settings.fill_to,
      settings.blaming("difficulty", [&] { return difficulty_named(settings.difficulty); })};
  if (!settings.cup.empty()) {
    settings.blaming("cup", [&] {
      if (!settings.track.empty()) refuse("a room has a cup or a track, not both");
      rules.cup = &cup_named(tracks, settings.cup);
    });
  }
  settings.blaming("mode", [&] { settle_mode(rules, tracks); });
  settings.blaming("min_players", [&] { settle_player_count(rules, settings, tracks); });
  return rules;
}

void check_unlocked(const fb::RoomRulesT& wishes, const Session& session, const TrackCache& tracks,
                    const Unlocks& unlocks) {
  if (wishes.open_stages || (wishes.stage.empty() && wishes.cup.empty())) return;
  const Stage& first = tracks.stage_named(
      wishes.cup.empty() ? wishes.stage : cup_named(tracks, wishes.cup).stages.front());
  if (std::ranges::none_of(session.players, [&](const Player& player) {
        return unlocks.is_open_to(player, first);
      })) {
    throw Refusal(fb::Reason::Locked);
  }
}

RoomRules rules_from(RoomRules rules, const fb::RoomRulesT& wishes, const Settings& settings,
                     const TrackCache& tracks) {
  if (!wishes.mode.empty() || !wishes.stage.empty() || !wishes.cup.empty()) {
    if (!wishes.stage.empty() && !wishes.cup.empty()) {
      refuse("a room has a cup or a stage, not both");
    }
    rules.mode = wishes.mode;
    rules.track = wishes.stage.empty() ? "" : tracks.stage_named(wishes.stage).name;
    rules.cup = wishes.cup.empty() ? nullptr : &cup_named(tracks, wishes.cup);
    settle_mode(rules, tracks);
  }
  if (wishes.laps > kMaxLaps || wishes.fill_to.value_or(0) > kMaxSeats) {
    refuse("a race has at most ", kMaxLaps, " laps and ", kMaxSeats, " cars");
  }
  rules.opens_stages = wishes.open_stages;
  if (wishes.laps != 0) rules.laps = wishes.laps;
  if (wishes.min_players != 0) rules.min_players = wishes.min_players;
  if (wishes.fill_to) rules.fill_to = *wishes.fill_to;
  if (!wishes.difficulty.empty()) rules.difficulty = difficulty_named(wishes.difficulty);
  settle_player_count(rules, settings, tracks);
  return rules;
}

}  // namespace hookline
