#include <catch2/catch.hpp>

#include "network.hpp"
#include "recording/verify.hpp"

namespace hookline::test {
namespace {

// A split-screen pair and another player, with the pair into its second lap.
struct MidRace : Network {
  MidRace() {
    use_small_oval();
    settings.laps = 3;
    settings.min_players = 3;
    start();
    options = options_for({"Ann", "Bea"});
    pair = &add(options, Impairment{0.05});
    pair->client().join({});
    pair->client().set_ready(true);
    run(1);
    enter({"Cal"}).set_ready(true);
    REQUIRE(run_until(60, [&] { return laps_done() == 1; }));
  }

  int laps_done() const {
    const RaceView* race = pair->client().race();
    return race != nullptr && race->has_begun() ? race->setup().laps_done(race->latest().cars[0])
                                                : -1;
  }

  void check_one_seat_each() {
    REQUIRE(finish_race());
    const RaceResult& result = pair->client().inbox().results.back();
    CHECK(result.seats == std::vector<std::uint8_t>{0, 1});
    CHECK(result.end.outcome.results.size() == 3);
    CHECK(result.end.outcome.results.back().finished);
    CHECK(result.end.inputs_on_time > 2000);
    CHECK(pair->client().room()->players.size() == 3);
    CHECK(verify(Recording(reports[0].recording)).mismatch.empty());
  }

  ClientOptions options;
  Bot* pair = nullptr;
};

}  // namespace

TEST_CASE_METHOD(MidRace,
                 "a client that crashes gets its seats and laps back, and a bot drives meanwhile") {
  const float distance = pair->client().race()->latest().cars[0].progress.distance;
  pair->link()->impair({.loss = 1});
  remove(pair->client());
  const double away = GENERATE(3.0, 14.0);  // before and after the server gives the connection up
  run(away);
  pair = &add(options);
  pair->client().join({});
  REQUIRE(run_until(2, [&] { return laps_done() >= 1; }));
  CHECK(pair->client().welcome().resumed);
  CHECK(pair->client().race()->latest().cars[0].progress.distance > distance + 10 * away);
  check_one_seat_each();

  std::vector<SeatChange::Kind> changes;
  const Recording recording(reports[0].recording);
  for (std::size_t index = 0; index < recording.block_count(); ++index) {
    for (const SeatChange& change : recording.block(index).seat_changes) {
      if (change.seat == 0) changes.push_back(change.kind);
    }
  }
  CHECK(changes == std::vector{SeatChange::kJoined, SeatChange::kLeft, SeatChange::kJoined});
}

TEST_CASE_METHOD(MidRace, "a client whose port changes reconnects by itself, and misses no event") {
  pair->link()->change_port();
  REQUIRE(run_until(4, [&] { return pair->client().status() == Client::Status::kReconnecting; }));
  check_one_seat_each();
  CHECK(pair->client().reconnections() == 1);
  const auto& events = pair->client().inbox().race.events;
  CHECK(std::ranges::count(events, EventKind::kLap, &Event::kind) == 6);
  CHECK(std::ranges::count(events, EventKind::kFinish, &Event::kind) == 3);
}

TEST_CASE_METHOD(MidRace, "logging in again replaces the older connection, which is told so") {
  Client& older = pair->client();
  pair = &add(options);
  REQUIRE(run_until(2, [&] { return older.status() == Client::Status::kClosed; }));
  CHECK(older.ending().reason == fb::Reason::Replaced);
  remove(older);
  check_one_seat_each();
}

TEST_CASE_METHOD(MidRace, "another key with the same name gets no seat") {
  remove(pair->client());
  Client& impostor = enter({"Ann"});
  run(1);
  CHECK(impostor.race()->seats().empty());
  CHECK(impostor.room()->players.back()->name == "Ann (2)");
}

TEST_CASE_METHOD(MidRace, "a client that is cut off over the finish still gets the results") {
  REQUIRE(run_until(60, [&] { return laps_done() == 2; }));
  pair->link()->impair({.loss = 1});
  REQUIRE(run_until(50, [&] { return !reports.empty(); }));
  pair->link()->impair({});
  REQUIRE(run_until(10, [&] {
    return !pair->client().inbox().results.empty() && pair->client().room() != nullptr;
  }));
  CHECK(pair->client().inbox().results[0].end.outcome == reports[0].outcome);
}

TEST_CASE_METHOD(MidRace, "players who quit are rated last, however well their bots do") {
  pair->client().leave_room();
  remove(pair->client());
  REQUIRE(finish_race());
  const std::vector ratings = bots.front().client().inbox().results[0].end.ratings;
  REQUIRE(ratings.size() == 2);
  CHECK((ratings[0].seat == 0 && ratings[1].seat == 1 && ratings[0].after < 0));
  CHECK(ratings[0].after == ratings[1].after);
}

TEST_CASE_METHOD(MidRace, "a race that everyone leaves ends, with its recording kept") {
  for (Bot& bot : bots) bot.client().leave_room();
  REQUIRE(run_until(1, [&] { return !reports.empty(); }));
  CHECK_FALSE(reports[0].is_whole);
  CHECK(verify(Recording(reports[0].recording)).hash == reports[0].outcome.hash);
}

}  // namespace hookline::test
