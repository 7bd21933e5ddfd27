// How a room describes itself: to its members, to those who look for one, and to the host.

#include "lobby/room.hpp"

namespace hookline {

LiveTables::LiveTables()
    : rooms{{"room", "mode", "track", "state", "time_s", "players", "spectators", "entry"}},
      players{{"room", "name", "place", "lap", "key", "address"}} {}

void Room::describe(LiveTables& tables) const {
  constexpr std::array kPhases{"loading", "resuming", "resuming", "racing", "finished"};
  const Setup* setup = race_ ? race_->setup().get() : nullptr;
  Cell seconds;
  if (setup != nullptr) {
    seconds =
        (std::max(race_->state().clock.tick, setup->go_tick) - setup->go_tick) / double{kTickRate};
  }
  tables.rooms.rows.push_back(
      {name_, setup != nullptr ? setup->mode->name : rules_.mode,
       setup != nullptr ? setup->track().name
                        : std::filesystem::path(settled_track()).stem().string(),
       race_ ? kPhases.at(static_cast<std::size_t>(race_->phase())) : "waiting", seconds,
       count_players([](const Member& member) { return !member.is_spectator; }),
       count_players([](const Member& member) { return member.is_spectator; }),
       password_.empty() ? "open" : "password"});
  for (const Member& member : members_) {
    for (const Choice& choice : member.players) {
      Cell place;
      Cell lap;
      if (const auto seat = setup != nullptr ? race_->seat_of(choice.player->key) : std::nullopt) {
        const Car& car = race_->state().cars[*seat];
        place = int{car.progress.place};
        lap = std::min(setup->laps_done(car) + 1, setup->options.laps);
      }
      tables.players.rows.push_back({name_, choice.name, place, lap, hex_of(choice.player->key),
                                     member.guest->address.host_text()});
    }
  }
}

void Room::describe(fb::RoomSummaryT& summary) const {
  summary.name = name_;
  summary.mode = rules_.mode;
  summary.players = static_cast<std::uint8_t>(
      count_players([](const Member& member) { return !member.is_spectator; }));
  summary.max_players = static_cast<std::uint8_t>(rules_.max_players);
  summary.has_password = !password_.empty();
  summary.racing = race_ != nullptr;
}

void Room::announce(double now) {
  if (!has_news_ || now - announced_at_ < (race_ ? 2 : 0.1)) return;
  has_news_ = false;
  announced_at_ = now;
  const Bytes message = state_message();
  for (const Member& member : members_) member.guest->send(message);
}

Bytes Room::state_message() const {
  fb::RoomStateT state;
  state.name = name_;
  state.mode = rules_.mode;
  state.stage = std::filesystem::path(settled_track()).stem().string();
  state.laps = static_cast<std::uint8_t>(rules_.laps);
  state.min_players = static_cast<std::uint8_t>(rules_.min_players);
  state.fill_to = static_cast<std::uint8_t>(rules_.fill_to);
  state.racing = race_ != nullptr;
  for (const Member& member : members_) {
    for (const Choice& choice : member.players) {
      fb::RoomPlayerT& player = add_to(state.players);
      player.name = choice.name;
      player.identity.assign(choice.player->key.begin(), choice.player->key.end());
      player.vehicle = choice.vehicle;
      player.ability = choice.ability;
      player.vote = choice.vote;
      player.ready = member.is_ready;
      player.spectator = member.is_spectator;
      player.unlocked = static_cast<std::uint16_t>(tracks_.unlocked_for(*choice.player));
    }
  }
  if (rules_.cup != nullptr) {
    state.cup = rules_.cup->name;
    state.cup_races = static_cast<std::uint8_t>(rules_.cup->stages.size());
    state.cup_races_done = static_cast<std::uint8_t>(progress_.cup_races_done);
    for (const CupStanding& standing :
         std::span(progress_.cup_standings)
             .first(std::min(progress_.cup_standings.size(), 2 * kMaxSeats))) {
      fb::CupRowT& row = add_to(state.cup_standings);
      row.name = standing.name;
      row.points = standing.points;
    }
  }
  return encode(fb::Kind::RoomState, state);
}

}  // namespace hookline
