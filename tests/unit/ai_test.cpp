#include <catch2/catch.hpp>

#include "sim/ai/driver.hpp"
#include "support/arena.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

Arena on_oval(const std::vector<std::string>& vehicles) {
  Arena arena(vehicles);
  arena.track = build_circuit("oval", small_oval());
  arena.tuning.race.lost_time = 3;
  arena.options.mechanics_off = kItems | kGrapple | kAbilities;
  return arena;
}

}  // namespace

TEST_CASE("a hunter charges the nearest player in range, and otherwise waits") {
  Arena arena({"scout", "scout"});
  arena.track.mechanics = kHunters;
  arena.track.hunters.push_back({{0, 0, 300}, {}});
  arena.start();
  const auto input_with_players_at = [&](Vec3 first, Vec3 second) {
    arena.place(0, first);
    arena.place(1, second);
    arena.step();
    return arena.car(2).input;
  };
  CHECK(input_with_players_at({0, 0, 346}, {50, 0, 300}) == Input{});
  CHECK(input_with_players_at({5, 0, 330}, {-5, 0, 340}) == Input{Input::axis(-0.7F), 127});
  CHECK(input_with_players_at({5, 0, 340}, {-5, 0, 330}) == Input{Input::axis(0.7F), 127});
  CHECK(arena.run_until(6, [&] { return arena.count(EventKind::kRam) > 0; }));
}

TEST_CASE("a racer steers by its waypoint's sideways offset") {
  Arena arena;
  arena.options.entrants[0].difficulty = Difficulty::kHard;
  arena.start();
  const auto steering_from = [&](float offset) {
    arena.place(0, {offset, 0, 300}, {0, 0, 20});
    DriverMemory memory;
    return int{drive(*arena.setup, arena.state, 0, memory).steer};
  };
  CHECK(steering_from(0) == 0);
  CHECK(steering_from(0.5F) > 5);
  CHECK(steering_from(1) == Approx(2 * steering_from(0.5F)).margin(2));
  CHECK(steering_from(-1) == -steering_from(1));
}

TEST_CASE("a racer brakes for corners, drifts through them and keeps off the walls") {
  Arena arena = on_oval({"comet"});
  arena.start();
  arena.inputs[0] = kAutopilot;
  arena.run(8);
  float slowest = kMaxSpeed;
  float fastest = 0;
  float most_slip = 0;
  arena.run(20, [&] {
    slowest = lesser(slowest, arena.speed());
    fastest = greater(fastest, arena.speed());
    most_slip = greater(most_slip, arena.slip());
  });
  CHECK(fastest > 35);
  CHECK(slowest < 30);
  CHECK(most_slip > 10);
  CHECK(arena.count(EventKind::kCrash) == 0);
}

TEST_CASE("a racer overtakes a slow car without hitting it") {
  Arena arena({"scout", "scout"});
  arena.start();
  arena.place(0, {0, 0, 100}, {0, 0, 30});
  arena.place(1, {0, 0, 150}, {0, 0, 15});
  arena.inputs = {kAutopilot, {.throttle = 58}};
  arena.run(6);
  CHECK(arena.car(0).progress.place == 1);
  CHECK(arena.count(EventKind::kCrash) == 0);
}

TEST_CASE("a racer with its nose in a wall, or facing backwards, gets itself going") {
  Arena arena =
      on_oval({GENERATE(as<std::string>{}, "scout", "buggy", "drifter", "courier", "rocket")});
  arena.start();
  const RouteNode& node = arena.setup->route()[6];
  const Vec3 facing_way = GENERATE(true, false) ? node.left : -node.heading;
  arena.place(0, node.position + node.left * (node.edge.left - 1.9F), facing_way * 0.01F);
  arena.inputs[0] = kAutopilot;
  CHECK(arena.run_until(12, [&] { return arena.car().progress.distance > 80; }));
  CHECK(arena.car().progress.respawns == 0);
}

TEST_CASE("a racer that is boxed in asks for a respawn") {
  Arena arena;
  arena.add_wall({-4, 0, 304}, {4, 0, 304});
  for (const float x : {-1.2F, 1.2F}) arena.add_wall({x, 0, 280}, {x, 0, 304});
  arena.start();
  arena.place(0, {0, 0, 300});
  arena.inputs[0] = kAutopilot;
  CHECK(arena.run_until(12, [&] { return arena.car().progress.respawns == 1; }));
}

TEST_CASE("a player who gives a bot's inputs drives the same race, at any difficulty") {
  Arena bot = on_oval({"scout"});
  bot.options.entrants[0].difficulty = GENERATE(Difficulty::kEasy, Difficulty::kHard);
  Arena player = on_oval({"scout"});
  bot.start();
  player.start();
  bot.inputs[0] = kAutopilot;
  bot.run(15, [&] {
    player.inputs[0] = bot.car().input;
    player.step();
  });
  CHECK(bot.car().progress.distance > 250);
  CHECK(player.body().position == bot.body().position);
}

}  // namespace hookline::test
