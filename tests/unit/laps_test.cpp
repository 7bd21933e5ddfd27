#include <catch2/catch.hpp>

#include "support/rig.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

Rig on_circuit(const std::vector<CentrePoint>& centre_line,
               const std::vector<std::string>& vehicles = {"scout"}) {
  Rig rig(vehicles);
  rig.track = build_circuit("circuit", centre_line);
  rig.tuning = game_data().tuning;
  rig.options.laps = 2;
  return rig;
}

}  // namespace

TEST_CASE("cars wait on the grid for the countdown, and then race their laps") {
  Rig rig = on_circuit(small_oval(), {"scout", "scout"});
  rig.start();
  rig.inputs = {kFlatOut, kAutopilot};
  const Vec3 slot = rig.body().position;
  rig.run(3);
  CHECK(length(rig.body().position - slot) < 0.01F);
  CHECK(rig.count(EventKind::kGo) == 0);
  rig.inputs[0] = kAutopilot;
  REQUIRE(rig.run_until(60, [&] { return rig.state.over(); }));
  CHECK(rig.count(EventKind::kGo) == 1);
  CHECK(rig.count(EventKind::kLap) == 2);
  CHECK(rig.count(EventKind::kFinish) == 2);
  const Result winner = outcome_of(*rig.setup, rig.state).results.front();
  CHECK(winner.laps == 2);
  CHECK(winner.best_lap_s < winner.time_s / 2);
}

TEST_CASE("reversing over the line gains nothing, and brings the wrong-way notice") {
  Rig rig = on_circuit(small_oval());
  rig.start();
  rig.run(3);
  for (int shuttle = 0; shuttle < 4; ++shuttle) {
    rig.inputs[0].throttle = 60;
    REQUIRE(rig.run_until(6, [&] { return rig.car().progress.distance > 8; }));
    rig.inputs[0].throttle = -127;
    REQUIRE(rig.run_until(6, [&] { return rig.car().progress.distance < -8; }));
  }
  CHECK(rig.car().progress.checkpoints == 1);
  CHECK(rig.count(EventKind::kLap) == 0);
  CHECK(rig.count(EventKind::kWrongWay) == 4);
}

TEST_CASE("a whole lap backwards loses a lap") {
  Rig rig = on_circuit(small_oval());
  rig.start();
  rig.run(3);
  const Route& route = rig.setup->route();
  for (std::size_t node = route.size() - 2; node > 1; --node) {
    rig.body().position = route[node].position + kUp * 0.6F;
    rig.step();
  }
  CHECK(rig.car().progress.distance == Approx(-route.lap_length()).margin(12));
  CHECK(rig.car().progress.checkpoints == 0);
}

TEST_CASE("cutting across to a later stretch gains nothing") {
  Rig rig = on_circuit(awkward_shapes().front().centre_line);
  rig.start();
  rig.run(3);
  rig.place(0, {150, 0, 0}, {20, 0, 0});
  rig.step();
  const Progress before = rig.car().progress;
  rig.body().position = {150, 0.6F, -10};  // over the wall, on the way back from the hairpin
  rig.body().orientation = facing({-1, 0, 0});
  rig.body().velocity = {-20, 0, 0};
  rig.inputs[0] = kFlatOut;
  REQUIRE(rig.run_until(20, [&] {
    REQUIRE(rig.car().progress.distance <= before.distance + 1);
    return rig.car().progress.respawns == 1;
  }));
  CHECK(rig.car().progress.checkpoints == before.checkpoints);
}

TEST_CASE("respawning never gains ground, and costs a stop") {
  Rig rig;
  rig.track = stage_track(GENERATE("desert", "mars", "glacier"));
  rig.tuning = game_data().tuning;
  rig.start();
  Random random{5};
  for (int trial = 0; trial < 25 && !rig.car().finished(); ++trial) {
    rig.inputs[0] = kAutopilot;
    rig.run(random.between(4, 14));
    const Progress before = rig.car().progress;
    rig.inputs[0] = holding(Input::kRespawn);
    rig.step();
    if (rig.car().progress.respawns == before.respawns) continue;
    rig.run(0.9F);
    CHECK(rig.car().progress.distance <= before.distance);
    CHECK(rig.speed() < 0.01F);
    CHECK(rig.car().wheels.grounded == 0b1111);
  }
  CHECK(rig.car().progress.respawns > 15);
}

TEST_CASE("a car that falls off the world comes back") {
  Rig rig;
  rig.start();
  rig.place(0, {180, 0, 300}, {30, 0, 0});
  rig.inputs[0] = kFlatOut;
  REQUIRE(rig.run_until(4, [&] { return rig.count(EventKind::kRespawn) == 1; }));
  CHECK(length(rig.body().position - Vec3{0, 0, 298}) < 5);
}

TEST_CASE("a line counts in the air and off the road, but not far from it") {
  const auto finishes_through = [](Vec3 where) {
    Rig rig;
    for (RoutePoint& point : rig.track.route) point.road = point.edge = point.lane = {-6, 6};
    rig.start();
    rig.place(0, where + Vec3{0, 0, 1150}, {0, 0, 30});
    rig.run(1);
    return rig.car().finished();
  };
  CHECK(finishes_through({0, 25, 0}));
  CHECK(finishes_through({18, 0, 0}));
  CHECK_FALSE(finishes_through({40, 0, 0}));
}

TEST_CASE("times are finer than a tick, and the order follows them") {
  Random random{6};
  Rig rig({"scout", "scout", "scout"});
  for (int trial = 0; trial < 20; ++trial) {
    rig.start();
    std::vector<float> gaps;
    for (std::size_t car = 0; car < 3; ++car) {
      gaps.push_back(random.between(5, 5.5F));
      rig.place(car, {5 * static_cast<float>(car), 0, 1160 - gaps.back()}, {0, 0, 33});
      rig.inputs[car] = kFlatOut;
    }
    REQUIRE(rig.run_until(1, [&] { return rig.state.over(); }));
    double before = 0;
    for (const Result& result : outcome_of(*rig.setup, rig.state).results) {
      CHECK(result.time_s == Approx(gaps[result.seat] / 33).margin(1e-4));
      CHECK(result.time_s >= std::exchange(before, result.time_s));
    }
  }
}

TEST_CASE("a race ends without a car that never finishes") {
  Rig rig({"scout", "scout"});
  rig.tuning.stalling.time = 1000;
  rig.start();
  rig.inputs[1] = kAutopilot;
  REQUIRE(rig.run_until(100, [&] { return rig.state.over(); }));
  const Outcome outcome = outcome_of(*rig.setup, rig.state);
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
