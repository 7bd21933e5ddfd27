#include "lobby/overview.hpp"

#include "lobby/room_directory.hpp"
#include "lobby/sessions.hpp"

namespace hookline {
namespace {

const char* state_of(LiveRace::Phase phase) {
  switch (phase) {
    case LiveRace::Phase::kLoading:
    case LiveRace::Phase::kStarting: return "loading";
    case LiveRace::Phase::kRegrouping:
    case LiveRace::Phase::kCountingDown: return "resuming";
    case LiveRace::Phase::kPaused: return "paused";
    case LiveRace::Phase::kRunning: return "racing";
    case LiveRace::Phase::kConcluded: break;
  }
  return "finished";
}

std::vector<RacerOverview> standings_of(const Room& room, const LiveRace& race) {
  std::set<std::size_t> attended;
  for (const Room::Member& member : room.members()) {
    for (const Room::Choice& choice : member.players) {
      if (const auto seat = race.seat_of(choice.player->key)) attended.insert(*seat);
    }
  }
  const Setup& setup = *race.setup();
  std::vector<RacerOverview> standings;
  for (const std::uint8_t seat : race.state().order) {
    const Entrant& entrant = setup.options.entrants[seat];
    const Car& car = race.state().cars[seat];
    std::string remark = setup.options.laps > 1 && setup.outline.has_finish()
                             ? text("lap ", setup.laps_done(car) + 1)
                             : "";
    if (!entrant.is_bot && !attended.contains(seat)) remark = "away";
    if (car.finished()) remark = car.is_out() ? "out" : "finished";
    standings.push_back({entrant.name, remark});
  }
  return standings;
}

RoomOverview overview_of(const Room& room) {
  RoomOverview overview{.name = room.name(),
                        .mode = room.rules().mode,
                        .track = std::filesystem::path(room.settled_track()).stem(),
                        .players = room.count_players(false),
                        .spectators = room.count_players(true),
                        .has_password = room.has_password(),
                        .is_public = room.is_public()};
  if (const LiveRace* race = room.race()) {
    const Setup& setup = *race->setup();
    overview.mode = setup.mode->name;
    overview.track = setup.track().name;
    overview.state = state_of(race->phase());
    overview.standings = standings_of(room, *race);
    overview.seconds =
        (std::max(race->state().clock.tick, setup.go_tick) - setup.go_tick) / double{kTickRate};
  }
  return overview;
}

PlayerOverview overview_of(const Room& room, const Room::Choice& choice, Address address) {
  PlayerOverview overview{room.name(), choice.name, choice.player->key, address};
  const LiveRace* race = room.race();
  if (const auto seat = race != nullptr ? race->seat_of(overview.key) : std::nullopt) {
    const Car& car = race->state().cars[*seat];
    overview.place = car.progress.place;
    overview.lap = std::min(race->setup()->laps_done(car) + 1, race->setup()->options.laps);
  }
  return overview;
}

}  // namespace

void Overview::hide_private_rooms() {
  std::set<std::optional<std::string>> hidden;
  for (const RoomOverview& room : rooms) {
    if (!room.is_public) hidden.insert(room.name);
  }
  std::erase_if(rooms, [](const RoomOverview& room) { return !room.is_public; });
  std::erase_if(players,
                [&](const PlayerOverview& player) { return hidden.contains(player.room); });
}

Overview overview_of(const RoomDirectory& rooms, const Sessions& sessions) {
  Overview overview;
  for (const Room* room : rooms.all()) {
    overview.rooms.push_back(overview_of(*room));
    for (const Room::Member& member : room->members()) {
      for (const Room::Choice& choice : member.players) {
        overview.players.push_back(overview_of(*room, choice, member.session->address()));
      }
    }
  }
  for (const Session* session : sessions.all()) {
    if (session->room != nullptr) continue;
    for (const Player& player : session->players) {
      overview.players.push_back({std::nullopt, player.name, player.key, session->address()});
    }
  }
  return overview;
}

}  // namespace hookline
