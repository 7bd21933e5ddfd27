#include <catch2/catch.hpp>

#include "support/arena.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

Arena on_circuit(const std::vector<CentrePoint>& centre_line,
                 const std::vector<std::string>& vehicles = {"scout"}) {
  Arena arena(vehicles);
  arena.track = build_circuit("circuit", centre_line);
  arena.tuning = game_data().tuning;
  arena.options.laps = 2;
  return arena;
}

}  // namespace

TEST_CASE("cars wait on the grid for the countdown, and then race their laps") {
  Arena arena = on_circuit(small_oval(), {"scout", "scout"});
  arena.start();
  arena.inputs = {kFlatOut, kAutopilot};
  const Vec3 slot = arena.body().position;
  arena.run(3);
  CHECK(length(arena.body().position - slot) < 0.01F);
  CHECK(arena.count(EventKind::kGo) == 0);
  arena.inputs[0] = kAutopilot;
  REQUIRE(arena.run_until(60, [&] { return arena.state.over(); }));
  CHECK(arena.count(EventKind::kGo) == 1);
  CHECK(arena.count(EventKind::kLap) == 2);
  CHECK(arena.count(EventKind::kFinish) == 2);
  const Result winner = outcome_of(*arena.setup, arena.state).results.front();
  CHECK(winner.laps == 2);
  CHECK(winner.best_lap_s < winner.time_s / 2);
}

TEST_CASE("reversing over the line gains nothing, and brings the wrong-way notice") {
  Arena arena = on_circuit(small_oval());
  arena.start();
  arena.run(3);
  for (int shuttle = 0; shuttle < 4; ++shuttle) {
    arena.inputs[0].throttle = 60;
    REQUIRE(arena.run_until(6, [&] { return arena.car().progress.distance > 8; }));
    arena.inputs[0].throttle = -127;
    REQUIRE(arena.run_until(6, [&] { return arena.car().progress.distance < -8; }));
  }
  CHECK(arena.car().progress.checkpoints == 1);
  CHECK(arena.count(EventKind::kLap) == 0);
  CHECK(arena.count(EventKind::kWrongWay) == 4);
}

TEST_CASE("a whole lap backwards loses a lap") {
  Arena arena = on_circuit(small_oval());
  arena.start();
  arena.run(3);
  const Route& route = arena.setup->route();
  for (std::size_t node = route.size() - 2; node > 1; --node) {
    arena.body().position = route[node].position + kUp * 0.6F;
    arena.step();
  }
  CHECK(arena.car().progress.distance == Approx(-route.lap_length()).margin(12));
  CHECK(arena.car().progress.checkpoints == 0);
}

TEST_CASE("cutting across to a later stretch gains nothing") {
  Arena arena = on_circuit(awkward_shapes().front().centre_line);
  arena.start();
  arena.run(3);
  arena.place(0, {150, 0, 0}, {20, 0, 0});
  arena.step();
  const Progress before = arena.car().progress;
  arena.body().position = {150, 0.6F, -10};  // over the wall, on the way back from the hairpin
  arena.body().orientation = facing({-1, 0, 0});
  arena.body().velocity = {-20, 0, 0};
  arena.inputs[0] = kFlatOut;
  REQUIRE(arena.run_until(20, [&] {
    REQUIRE(arena.car().progress.distance <= before.distance + 1);
    return arena.car().progress.respawns == 1;
  }));
  CHECK(arena.car().progress.checkpoints == before.checkpoints);
}

TEST_CASE("respawning never gains ground, and costs a stop") {
  Arena arena;
  arena.track = stage_track(GENERATE("desert", "mars", "glacier"));
  arena.tuning = game_data().tuning;
  arena.start();
  Random random{5};
  for (int trial = 0; trial < 25 && !arena.car().finished(); ++trial) {
    arena.inputs[0] = kAutopilot;
    arena.run(random.between(4, 14));
    const Progress before = arena.car().progress;
    arena.inputs[0] = holding(Input::kRespawn);
    arena.step();
    if (arena.car().progress.respawns == before.respawns) continue;
    arena.run(0.9F);
    CHECK(arena.car().progress.distance <= before.distance);
    CHECK(arena.speed() < 0.01F);
    CHECK(arena.car().wheels.grounded == 0b1111);
  }
  CHECK(arena.car().progress.respawns > 15);
}

TEST_CASE("a car that falls off the world comes back") {
  Arena arena;
  arena.start();
  arena.place(0, {180, 0, 300}, {30, 0, 0});
  arena.inputs[0] = kFlatOut;
  REQUIRE(arena.run_until(4, [&] { return arena.count(EventKind::kRespawn) == 1; }));
  CHECK(length(arena.body().position - Vec3{0, 0, 298}) < 5);
}

TEST_CASE("a line counts in the air and off the road, but not far from it") {
  const auto finishes_through = [](Vec3 where) {
    Arena arena;
    for (RoutePoint& point : arena.track.route) point.road = point.edge = point.lane = {-6, 6};
    arena.start();
    arena.place(0, where + Vec3{0, 0, 1150}, {0, 0, 30});
    arena.run(1);
    return arena.car().finished();
  };
  CHECK(finishes_through({0, 25, 0}));
  CHECK(finishes_through({18, 0, 0}));
  CHECK_FALSE(finishes_through({40, 0, 0}));
}

TEST_CASE("times are finer than a tick, and the order follows them") {
  Random random{6};
  Arena arena({"scout", "scout", "scout"});
  for (int trial = 0; trial < 20; ++trial) {
    arena.start();
    std::vector<float> gaps;
    for (std::size_t car = 0; car < 3; ++car) {
      gaps.push_back(random.between(5, 5.5F));
      arena.place(car, {5 * static_cast<float>(car), 0, 1160 - gaps.back()}, {0, 0, 33});
      arena.inputs[car] = kFlatOut;
    }
    REQUIRE(arena.run_until(1, [&] { return arena.state.over(); }));
    double before = 0;
    for (const Result& result : outcome_of(*arena.setup, arena.state).results) {
      CHECK(result.time_s == Approx(gaps[result.seat] / 33).margin(1e-4));
      CHECK(result.time_s >= std::exchange(before, result.time_s));
    }
  }
}

TEST_CASE("a race ends without a car that never finishes") {
  Arena arena({"scout", "scout"});
  arena.tuning.stalling.time = 1000;
  arena.start();
  arena.inputs[1] = kAutopilot;
  REQUIRE(arena.run_until(100, [&] { return arena.state.over(); }));
  const Outcome outcome = outcome_of(*arena.setup, arena.state);
  CHECK(outcome.results[0].seat == 1);
  CHECK_FALSE(outcome.results[1].finished);
  CHECK(outcome.results[1].time_s == Approx(outcome.results[0].time_s + 60).margin(0.05));
}

TEST_CASE("a cup adds up points by place, and gives none for not finishing") {
  std::vector<CupStanding> standings;
  const auto race = [&](const char* first, const char* second, bool second_finished) {
    award_points(
        standings,
        {0, 0, {{.name = first, .finished = true}, {.name = second, .finished = second_finished}}},
        {10, 6});
  };
  race("a", "b", true);
  race("b", "a", true);
  CHECK(standings[0].name == "b");
  race("a", "c", false);
  REQUIRE(standings.size() == 3);
  CHECK((standings[0].name == "a" && standings[0].points == 26));
  CHECK(standings[1].points == 16);
  CHECK(standings[2].points == 0);
}

}  // namespace hookline::test
