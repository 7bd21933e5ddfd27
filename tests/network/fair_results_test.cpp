// What decides a result must be driving: not a hiccup, a stall or a trick.

#include <catch2/catch.hpp>

#include "analysis/report.hpp"
#include "network.hpp"
#include "persistence/data_folder.hpp"
#include "persistence/sql/boards.hpp"
#include "recording/verify.hpp"
#include "server/server.hpp"

namespace hookline::test {
namespace {

using Names = std::vector<std::string>;

void drive_slowly(Bot& bot) {
  bot.hands = [](Input input) {
    input.throttle = std::min<std::int8_t>(input.throttle, 70);
    return input;
  };
}

// Player 1 is the faster of two, over links of 100 ms.
struct Duel : Network {
  Duel() {
    use_small_oval();
    settings.resume = true;
    settings.laps = 2;
    start_with_bots(2, Impairment{0.1});
    drive_slowly(bots.back());
    REQUIRE(run_until(30, [&] { return race() != nullptr && race()->latest().clock.tick > 400; }));
  }

  RaceView* race() { return bots.front().client().race(); }
  const Car& leader() { return race()->present().cars[0]; }
  float metres_to_go() { return race()->setup().finish_distance() - leader().progress.distance; }
  void await_report() {
    REQUIRE(run_until(200, [&] { return !reports.empty(); }));
  }
  bool has_gained(const std::string& player) const {
    return std::stod(stored(player, "change")) > 2;
  }
  Table records_of(const std::string& player) const {
    Database database(DataFolder{settings.data}.database(""));
    return records(database, {.player = player});
  }
};

}  // namespace

TEST_CASE_METHOD(Duel, "a leader who freezes just before the line still wins", "[fair]") {
  REQUIRE(run_until(60, [&] { return metres_to_go() < 45; }));
  bots.front().link()->impair({.loss = 1});
  await_report();
  CHECK(stored("Player 1", "standing") == "drove");
  CHECK(has_gained("Player 1"));
}

TEST_CASE_METHOD(Duel, "so does one who leaves the instant that the client shows the finish",
                 "[fair]") {
  if (GENERATE(false, true)) bots.back().client().leave_room();
  REQUIRE(run_until(60, [&] { return leader().finished(); }));
  bots.front().client().leave_room();
  await_report();
  CHECK(stored("Player 1", "standing") == "drove");
  CHECK(stored("Player 1", "place") == "1");
  CHECK(records_of("Player 1").rows.size() == 1);
}

TEST_CASE_METHOD(Duel, "a short stall of the server or of its network costs nobody anything",
                 "[fair]") {
  const auto [is_network, seconds] =
      GENERATE(table<bool, double>({{false, 2}, {false, 5}, {false, 30}, {true, 2}, {true, 15}}));
  CAPTURE(is_network, seconds);
  is_server_stopped = !is_network;
  for (Bot& bot : bots) bot.link()->impair({.round_trip = 0.1, .loss = is_network ? 1.0 : 0.0});
  run(seconds);
  is_server_stopped = false;
  for (Bot& bot : bots) bot.link()->impair({0.1});
  REQUIRE(finish_race());
  for (const char* player : {"Player 1", "Player 2"}) {
    CHECK(stored(player, "standing") == "drove");
    CHECK(records_of(player).rows.size() == 1);
  }
  const Recording recording(reports[0].recording);
  CHECK(verify(recording).mismatch.empty());
  for (std::uint32_t tick = recording.go_tick(); tick < 900; tick += 10) {
    CHECK(std::ranges::count(recording.block_at(tick).inputs_at(tick), kAutopilot) == 0);
  }
}

TEST_CASE_METHOD(Duel, "one so long that the players give up leaves them unrated", "[fair]") {
  is_server_stopped = true;
  run(120);
  is_server_stopped = false;
  await_report();
  for (const char* player : {"Player 1", "Player 2"}) {
    CHECK(stored(player, "standing") == "excused");
    CHECK(stored(player, "change").empty());
  }
}

TEST_CASE_METHOD(Duel, "a loser cannot dodge a finished winner by staying away after a restart",
                 "[fair]") {
  REQUIRE(run_until(60, [&] { return race()->latest().cars[0].finished(); }));
  run(1.5);
  crash();
  bots.pop_back();
  if (GENERATE(false, true)) bots.clear();
  start();
  await_report();
  CHECK(has_gained("Player 1"));
  CHECK(stored("Player 2", "standing") == "cut_off");
  CHECK(stored("Player 2", "place") == "2");
}

TEST_CASE_METHOD(Duel, "nor by quitting while the race waits for its players") {
  REQUIRE(run_until(60, [&] { return race()->latest().cars[0].finished(); }));
  bots.front().client().leave_room();
  run(1);
  is_server_stopped = true;
  run(2);
  bots.back().client().leave_room();
  is_server_stopped = false;
  await_report();
  CHECK(stored("Player 1", "standing") == "drove");
  CHECK(stored("Player 2", "standing") == "absent");
}

TEST_CASE_METHOD(Duel, "a player who left is not shown as the winner", "[fair]") {
  bots.front().client().leave_room();
  await_report();
  const Recording recording(reports[0].recording);
  REQUIRE(recording.outcome().value().results.front().name == "Player 1");
  CHECK(reports[0].outcome.results.front().name == "Player 2");
  CHECK(stored("Player 2", "place") == "1");
  const std::string page = html_report(recording);
  CHECK(page.find("Player 2", page.find("<main>")) < page.find("Player 1", page.find("<main>")));
}

TEST_CASE_METHOD(Network, "no client is told what decides the items", "[fair]") {
  settings.track = "meadow";
  settings.seed = 0;
  start_with_bots(1);
  Client& client = bots.front().client();
  std::map<std::uint32_t, std::uint16_t> foreseen;
  Random known;
  each_step = [&] {
    const RaceView* race = client.race();
    if (race == nullptr) return;
    known = starting_state(race->setup()).clock.random;
    foreseen[race->present().clock.tick] = race->present().cars[0].powers.item;
  };
  REQUIRE(finish_race());
  const std::vector truth = every_state_of(reports[0]);
  CHECK(known.state != truth.front().clock.random.state);
  CHECK(verify(Recording(reports[0].recording)).mismatch.empty());
  int shown = 0;
  for (const auto& [tick, item] : foreseen) {
    if (item == kNoPower || tick >= truth.size()) continue;
    ++shown;
    CHECK(item == truth[tick].cars[0].powers.item);
  }
  CHECK(shown > 0);
}

TEST_CASE_METHOD(Network, "beating throwaway seats that quit earns nothing", "[fair]") {
  use_small_oval();
  start();
  fb::JoinRoomT request = room_request("farm");
  request.password = GENERATE("", "secret");
  request.rules->min_players = 5;
  enter({"Farmer"}, request).set_ready(true);
  Client& sofa = enter({"A", "B", "C", "D"}, request);
  sofa.set_ready(true);
  run(8);
  sofa.leave_room();
  REQUIRE(run_until(60, [&] { return !reports.empty(); }));
  CHECK(stored("Farmer", "change").empty());
}

TEST_CASE_METHOD(Network,
                 "friends have ratings from their first race, after those won among strangers",
                 "[fair]") {
  use_memory();
  use_small_oval();
  settings.min_players = 2;
  start();
  // The addresses are only names, as the network is in memory.
  const auto race_of = [&](const std::vector<std::pair<const char*, const char*>>& players) {
    for (const auto& [name, address] : players) {
      source = address;
      enter({name}).set_ready(true);
    }
    drive_slowly(bots.back());
    REQUIRE(finish_race());
    bots.clear();
  };
  race_of({{"Ann", "198.51.100.7"}, {"Bea", "198.51.100.7"}});
  CHECK(std::stod(stored("Ann", "change")) > 2);
  race_of({{"Cy", "198.51.100.8"},
           {"Di", "203.0.113.9"},
           {"Ed", "10.11.12.13"},
           {"Flo", "172.30.1.2"}});
  Database database(DataFolder{settings.data}.database(""));
  const Names board = column_of(leaderboards(database, {}), "name");
  CHECK(Names(board.begin() + 3, board.end()) == Names{"Flo", "Ann", "Bea"});
  CHECK(column_of(leaderboards(database, {.player = "Ann"}), "rank") == Names{"5"});
}

TEST_CASE_METHOD(Network, "records say what drove them, and whether their course is current",
                 "[fair]") {
  use_small_oval();
  const auto race_as = [&](const std::string& name) {
    start();
    enter({name}).set_ready(true);
    if (name == "Person") {
      bots.back().hands = [](Input input) { return Input{input.steer, input.throttle}; };
    }
    REQUIRE(finish_race());
    bots.clear();
    stop();
    crash();
  };
  race_as("Early");
  scratch.write("content/rules.toml", "race.countdown = 2.0\n");
  settings.content = {scratch.path("content")};
  race_as("Program");
  race_as("Person");
  settings.sync = "strict";
  race_as("Trainer");
  Database database(DataFolder{settings.data}.database(""));
  const Table board = records(database, {});
  CHECK(column_of(board, "name") == Names{"Person", "Program", "Trainer", "Early"});
  CHECK(column_of(board, "rank") == Names{"1", "1", "1", "1"});
  CHECK(column_of(board, "driver") == Names{"person", "program", "strict", "program"});
  CHECK(column_of(board, "status") == Names{"current", "current", "current", "outdated"});
}

TEST_CASE_METHOD(Network, "a connection has one vote, and a stage does not win twice running",
                 "[fair]") {
  settings.open_all_stages = true;
  step = 1.0 / 60;
  start();
  Client& sofa = enter({"A", "B", "C", "D"});
  for (const char* name : {"E", "F", "G"}) enter({name});
  for (const char* expected : {"desert", "meadow"}) {
    for (Bot& bot : bots) {
      if (&bot.client() != &sofa) bot.client().vote(0, "desert");
    }
    for (std::size_t player = 0; player < 4; ++player) sofa.vote(player, "meadow");
    for (Bot& bot : bots) bot.client().set_ready(true);
    REQUIRE(finish_race());
    CHECK(reports.back().setup->track().name == expected);
  }
}

}  // namespace hookline::test
