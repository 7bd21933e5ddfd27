#include <catch2/catch.hpp>

#include "sim/ai/driver.hpp"
#include "support/rig.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

Rig on_oval(const std::vector<std::string>& vehicles) {
  Rig rig(vehicles);
  rig.track = build_circuit("oval", small_oval());
  rig.tuning.race.lost_time = 3;
  rig.options.mechanics_off = kItems | kGrapple | kAbilities;
  return rig;
}

}  // namespace

TEST_CASE("a hunter charges the nearest player in range, and otherwise waits") {
  Rig rig({"scout", "scout"});
  rig.track.mechanics = kHunters;
  rig.track.hunters.push_back({{0, 0, 300}, {}});
  rig.start();
  const auto input_with_players_at = [&](Vec3 first, Vec3 second) {
    rig.place(0, first);
    rig.place(1, second);
    rig.step();
    return rig.car(2).input;
  };
  CHECK(input_with_players_at({0, 0, 346}, {50, 0, 300}) == Input{});
  CHECK(input_with_players_at({5, 0, 330}, {-5, 0, 340}) == Input{Input::axis(-0.7F), 127});
  CHECK(input_with_players_at({5, 0, 340}, {-5, 0, 330}) == Input{Input::axis(0.7F), 127});
  CHECK(rig.run_until(6, [&] { return rig.count(EventKind::kRam) > 0; }));
}

TEST_CASE("a racer steers by its waypoint's sideways offset") {
  Rig rig;
  rig.options.entrants[0].difficulty = Difficulty::kHard;
  rig.start();
  const auto steering_from = [&](float offset) {
    rig.place(0, {offset, 0, 300}, {0, 0, 20});
    DriverMemory memory;
    return int{drive(*rig.setup, rig.state, 0, memory).steer};
  };
  CHECK(steering_from(0) == 0);
  CHECK(steering_from(0.5F) > 5);
  CHECK(steering_from(1) == Approx(2 * steering_from(0.5F)).margin(2));
  CHECK(steering_from(-1) == -steering_from(1));
}

TEST_CASE("a racer brakes for corners, drifts through them and keeps off the walls") {
  Rig rig = on_oval({"comet"});
  rig.start();
  rig.inputs[0] = kAutopilot;
  rig.run(8);
  float slowest = kMaxSpeed;
  float fastest = 0;
  float most_slip = 0;
  rig.run(20, [&] {
    slowest = lesser(slowest, rig.speed());
    fastest = greater(fastest, rig.speed());
    most_slip = greater(most_slip, rig.slip());
  });
  CHECK(fastest > 35);
  CHECK(slowest < 30);
  CHECK(most_slip > 10);
  CHECK(rig.count(EventKind::kCrash) == 0);
}

TEST_CASE("a racer overtakes a slow car without hitting it") {
  Rig rig({"scout", "scout"});
  rig.start();
  rig.place(0, {0, 0, 100}, {0, 0, 30});
  rig.place(1, {0, 0, 150}, {0, 0, 15});
  rig.inputs = {kAutopilot, {.throttle = 58}};
  rig.run(6);
  CHECK(rig.car(0).progress.place == 1);
  CHECK(rig.count(EventKind::kCrash) == 0);
}

TEST_CASE("a racer with its nose in a wall, or facing backwards, gets itself going") {
  Rig rig =
      on_oval({GENERATE(as<std::string>{}, "scout", "buggy", "drifter", "courier", "rocket")});
  rig.start();
  const RouteNode& node = rig.setup->route()[6];
  const Vec3 facing_way = GENERATE(true, false) ? node.left : -node.heading;
  rig.place(0, node.position + node.left * (node.edge.left - 1.9F), facing_way * 0.01F);
  rig.inputs[0] = kAutopilot;
  CHECK(rig.run_until(12, [&] { return rig.car().progress.distance > 80; }));
  CHECK(rig.car().progress.respawns == 0);
}

TEST_CASE("a racer that is boxed in asks for a respawn") {
  Rig rig;
  rig.add_wall({-4, 0, 304}, {4, 0, 304});
  for (const float x : {-1.2F, 1.2F}) rig.add_wall({x, 0, 280}, {x, 0, 304});
  rig.start();
  rig.place(0, {0, 0, 300});
  rig.inputs[0] = kAutopilot;
  CHECK(rig.run_until(12, [&] { return rig.car().progress.respawns == 1; }));
}

TEST_CASE("a player who gives a bot's inputs drives the same race, at any difficulty") {
  Rig bot = on_oval({"scout"});
  bot.options.entrants[0].difficulty = GENERATE(Difficulty::kEasy, Difficulty::kHard);
  Rig player = on_oval({"scout"});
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
