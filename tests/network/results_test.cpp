// What a race leaves in the database, in real time and across restarts.

#include <catch2/catch.hpp>
#include <fstream>

#include "network.hpp"
#include "persistence/data_folder.hpp"
#include "persistence/sql/boards.hpp"
#include "recording/verify.hpp"
#include "server/server.hpp"

namespace hookline::test {
namespace {

// Two players, over a link of 100 ms, a few seconds into a race of two laps.
struct Restartable : Network {
  Restartable() {
    use_small_oval();
    settings.resume = true;
    settings.laps = 2;
    start_with_bots(2, Impairment{0.1});
    REQUIRE(run_until(30, [&] { return tick() > 500; }));
  }

  std::uint32_t tick() {
    const RaceView* race = first().race();
    return race != nullptr ? race->latest().clock.tick : 0;
  }
  Client& first() { return bots.front().client(); }
  void restart() {
    crash();
    run(2);
    start();
  }
  std::filesystem::path recording() const {
    return *std::filesystem::directory_iterator(DataFolder{settings.data}.recordings());
  }
};

}  // namespace

TEST_CASE_METHOD(Restartable,
                 "a resumed race waits for its players, counts down, and misses no input") {
  restart();
  REQUIRE(run_until(
      10, [&] { return first().race() != nullptr && first().race()->countdown(now) > 0; }));
  const std::uint32_t held_at = tick();
  CHECK(held_at == 480);
  run(2.7);
  CHECK(tick() == held_at);
  REQUIRE(finish_race());
  for (Bot& bot : bots) {
    CHECK(bot.client().inbox().results.at(0).end.inputs_missed == 0);
    CHECK(std::ranges::count(bot.client().inbox().race.events, EventKind::kFinish, &Event::kind) ==
          2);
  }
  CHECK(stored("Player 1", "standing") == "drove");
  CHECK(verify(Recording(recording())).hash == reports.at(0).outcome.hash);
}

TEST_CASE_METHOD(Restartable, "a player whom the crash drove away is not rated") {
  crash();
  bots.pop_back();
  start();
  run(settings.resume_time - 1);
  CHECK(tick() == 0);
  REQUIRE(finish_race());
  CHECK(stored("Player 1", "standing") == "drove");
  CHECK(stored("Player 2", "standing") == "excused");
  CHECK(stored("Player 2", "rating").empty());
}

TEST_CASE_METHOD(Restartable, "one who quit before the crash is still rated last") {
  bots.back().client().leave_room();
  run(2);
  bots.pop_back();
  restart();
  REQUIRE(finish_race(45));
  CHECK(stored("Player 2", "standing") == "absent");
  CHECK(stored("Player 2", "change").starts_with('-'));
}

TEST_CASE_METHOD(Restartable,
                 "a race that cannot go on is closed unrated, and its recording is kept") {
  crash();
  const std::string cause = GENERATE("damage", "nobody returns");
  if (cause == "damage") {
    std::fstream(recording()).seekp(-40, std::ios::end) << "damage";
  } else {
    bots.clear();
  }
  const std::string before = contents_of(recording());
  start();
  run(settings.rejoin_time + 2);
  CHECK(contents_of(recording()) == before);
  Database database(DataFolder{settings.data}.database(""));
  CHECK(database.texts("ending", "from races") == std::vector<std::string>{"interrupted"});
  CHECK(leaderboards(database, {}).rows.empty());
  for (Bot& bot : bots) CHECK(bot.client().room() != nullptr);
}

TEST_CASE_METHOD(
    Restartable,
    "a short absence costs the win and the record, and one to the end costs the race") {
  const double away = GENERATE(5.0, 100.0);
  bots.back().link()->impair({.loss = 1});
  run_until(away, [&] { return !reports.empty(); });
  bots.back().link()->impair({});
  REQUIRE(run_until(60, [&] { return !reports.empty(); }));
  CHECK(stored("Player 2", "standing") == (away < 10 ? "rejoined" : "absent"));
  Database database(DataFolder{settings.data}.database(""));
  CHECK(records(database, {.player = "Player 2"}).rows.empty());
}

TEST_CASE_METHOD(Restartable, "the last player to disconnect is as absent as the first") {
  bots.pop_back();
  run(2);
  bots.clear();
  REQUIRE(run_until(settings.rejoin_time + 15, [&] { return !reports.empty(); }));
  for (const char* player : {"Player 1", "Player 2"}) CHECK(stored(player, "standing") == "absent");
}

TEST_CASE_METHOD(Restartable, "leaving together spares nobody") {
  for (Bot& bot : bots) bot.client().leave_room();
  REQUIRE(run_until(2, [&] { return !reports.empty(); }));
  restart();
  run(1);
  for (const char* player : {"Player 1", "Player 2"}) {
    CHECK(stored(player, "change").starts_with('-'));
  }
  CHECK(server().status().races_running == 0);
}

TEST_CASE_METHOD(Network,
                 "a private room comes back with its password and its cup, and unlocks last") {
  settings.resume = true;
  start();
  fb::JoinRoomT request = room_request("Ours");
  request.password = "sesame";
  request.rules->cup = "grand";
  Client& owner = enter({"Ann"}, request);
  owner.set_ready(true);
  REQUIRE(finish_race());
  owner.set_ready(true);
  run(8);
  crash();
  start();
  REQUIRE(finish_race());
  run(1);
  CHECK(owner.room()->cup_races_done == 2);
  CHECK(owner.room()->players[0]->unlocked == 3);
  CHECK(enter({"Bea"}, room_request("ours")).inbox().refusals.at(0).reason ==
        fb::Reason::WrongPassword);
  CHECK(contents_of(reports.back().recording).find("sesame") == std::string::npos);
}

}  // namespace hookline::test
