#include "lobby/room_messages.hpp"

namespace hookline {

Bytes room_state_message(const Room& room, double now) {
  fb::RoomStateT state;
  state.name = room.name();
  state.mode = room.rules().mode;
  state.stage = std::filesystem::path(room.settled_track()).stem().string();
  state.laps = static_cast<std::uint8_t>(room.rules().laps);
  state.min_players = static_cast<std::uint8_t>(room.rules().min_players);
  state.fill_to = static_cast<std::uint8_t>(room.rules().fill_to);
  state.racing = room.race() != nullptr;
  state.difficulty = kDifficulties.at(static_cast<std::size_t>(room.rules().difficulty)).name;
  state.open_stages = room.rules().opens_stages;
  state.is_public = room.is_public();
  if (const std::optional start = room.starts_at()) {
    state.starts_in_ms = static_cast<std::uint32_t>(1000 * std::max(*start - now, 0.0));
  }
  state.gathering = room.is_gathering();
  state.held = room.is_held();
  state.paused_by = room.paused_by();
  state.qualifying = room.next_qualifying();
  const Unlocks unlocks = room.unlocks();
  const Room::Member* owner = room.owner();
  for (const Room::Member& member : room.members()) {
    const auto [votes, needed] = room.moderation().is_voted_against(*member.session)
                                     ? room.kick_votes(member)
                                     : std::pair(0, 0);
    for (const Room::Choice& choice : member.players) {
      fb::RoomPlayerT& player = add_to(state.players);
      player.name = choice.name;
      player.identity.assign(choice.player->key.begin(), choice.player->key.end());
      player.vehicle = choice.vehicle;
      player.ability = choice.ability;
      player.vote = choice.vote;
      player.colour = choice.colour;
      player.owner = &member == owner;
      player.muted = room.moderation().is_muted(*member.session);
      player.kick_votes = static_cast<std::uint8_t>(votes);
      player.kick_votes_needed = static_cast<std::uint8_t>(needed);
      player.ready = member.is_ready;
      player.spectator = member.is_spectator;
      player.unlocked = static_cast<std::uint16_t>(unlocks.level_of(*choice.player));
    }
  }
  if (const std::optional<CupRun>& run = room.cup()) {
    state.cup = run->cup().name;
    state.cup_races = static_cast<std::uint8_t>(run->cup().stages.size());
    state.cup_races_done = static_cast<std::uint8_t>(run->races_done());
    for (const CupStanding& standing :
         std::span(run->standings()).first(std::min(run->standings().size(), 2 * kMaxSeats))) {
      fb::CupRowT& row = add_to(state.cup_standings);
      row.name = standing.name;
      row.points = standing.points;
    }
  }
  return encode(fb::Kind::RoomState, state);
}

Bytes room_list_message(std::span<Room* const> rooms, std::span<const RoomListing> elsewhere) {
  constexpr std::size_t kMostListed = 400;
  fb::RoomListT list;
  for (const Room* room : rooms) {
    fb::RoomSummaryT& summary = add_to(list.rooms);
    summary.name = room->name();
    summary.mode = room->rules().mode;
    summary.players = static_cast<std::uint8_t>(room->count_players(false));
    summary.max_players = static_cast<std::uint8_t>(room->rules().max_players);
    summary.has_password = room->has_password();
    summary.racing = room->race() != nullptr;
  }
  for (const RoomListing& room : elsewhere) {
    if (list.rooms.size() >= kMostListed) break;
    fb::RoomSummaryT& summary = add_to(list.rooms);
    summary.name = room.name;
    summary.mode = room.mode;
    summary.players = static_cast<std::uint8_t>(room.players);
    summary.max_players = static_cast<std::uint8_t>(room.max_players);
    summary.has_password = room.has_password;
    summary.racing = room.race != 0;
  }
  return encode(fb::Kind::RoomList, list);
}

}  // namespace hookline
