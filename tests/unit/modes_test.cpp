#include <catch2/catch.hpp>

#include "math/trig.hpp"
#include "sim/modes/rules.hpp"
#include "support/arena.hpp"

namespace hookline::test {
namespace {

// The zone runs from z = 200 to 1000.
Arena drift_arena() {
  Arena arena({"drifter"}, "drift");
  arena.track.checkpoints = {10, 50, 250, 290};
  arena.track.drift_zones = {{1, 2}};
  arena.vehicle("drifter").traction = 0.1F;  // so that a slide stays as the test sets it
  return arena;
}

// Holds the car in a slide along the route.
void slide(Arena& arena, float degrees, float speed, float metres) {
  const auto hold = [&] {
    arena.body().orientation = facing({sine(radians(degrees)), 0, cosine(radians(degrees))});
    arena.body().velocity = {0, 0, speed};
    arena.body().spin = {};
  };
  hold();
  arena.inputs[0].throttle = 1;
  arena.run(metres / speed, hold);
}

float score_of_slide(float from, float degrees, float speed) {
  Arena arena = drift_arena();
  arena.start();
  arena.place(0, {0, 0, from});
  slide(arena, degrees, speed, 60);
  return arena.car().tally.score;
}

}  // namespace

TEST_CASE("the star table holds for a delivery") {
  const auto [seconds, food, total, stars] =
      GENERATE(table<float, float, double, int>({{0, 35, 100, 5},
                                                 {24, 35, 87, 5},
                                                 {60, 35, 67.5, 4},
                                                 {60, 17.5, 50, 2},
                                                 {150, 35, 35, 2},
                                                 {90, 10, 26.25, 1},
                                                 {150, 0, 0, 0}}));
  const DeliveryRating rating = rate_delivery(game_data().tuning.delivery, seconds, food);
  CHECK(rating.total == Approx(total));
  CHECK(rating.stars == stars);

  Arena arena({"courier"}, "delivery");
  arena.start();
  arena.state.clock.tick = ticks_in(seconds);
  arena.car().tally.food = food;
  arena.place(0, {0, 0, 1159.999F}, {0, 0, 30});
  CHECK(outcome_of(*arena.setup, arena.state).results[0].stars == 0);
  arena.step();
  const Result result = outcome_of(*arena.setup, arena.state).results[0];
  CHECK(result.score.value_or(-1) == Approx(total).margin(0.001));
  CHECK(result.stars == stars);
}

TEST_CASE("a ram takes food once per hit, and smashing gives some back, within 0 to 35") {
  Arena arena({"courier"}, "delivery");
  arena.track.hunters.push_back({{0, 0, 310}, facing({0, 0, -1})});
  arena.track.destructibles = {{100, 0.8F, 300}, {100, 0.8F, 310}, {100, 0.8F, 320}};
  arena.start();
  const float& food = arena.car().tally.food;
  CHECK(food == 35);
  arena.place(0, {0, 0, 300});
  REQUIRE(arena.run_until(2, [&] { return food < 35; }));
  arena.run(0.6F);
  CHECK(length(arena.body(0).position - arena.body(1).position) < 3.3F);
  CHECK(food == 30);

  arena.place(0, {100, 0, 295}, {0, 0, 20});
  arena.run(0.4F);
  CHECK(food == 32.5F);
  arena.run(1);
  CHECK(arena.count(EventKind::kSmash) == 3);
  CHECK(food == 35);

  arena.car().tally.food = 2;
  arena.place(0, {0, 0, 300}, {0, 0, 20});
  arena.place(1, {0, 0, 305});
  arena.run(0.5F);
  CHECK(food == 0);
}

TEST_CASE("road crumbles once driven on, drops the next car, and grows back") {
  Arena arena({"scout", "scout"});
  arena.track.mechanics = GENERATE(0U, kCrumbling);
  arena.add_quad({-5, 5, 290}, {-5, 5, 310}, {5, 5, 310}, {5, 5, 290});
  arena.track.tile_count = 1;
  for (Triangle& triangle : std::span(arena.track.triangles).last(2)) triangle.tile = 0;
  arena.start();
  const auto holds_a_car = [&] {
    arena.place(1, {0, 5, 300});
    arena.run(0.5F);
    const bool holds = arena.body(1).position.y > 5;
    arena.place(1, {50, 0, 300});
    return holds;
  };
  arena.run(2);
  CHECK(holds_a_car());
  arena.run(0.5F);
  CHECK(holds_a_car() == (arena.track.mechanics == 0));
  arena.run(7);
  CHECK(holds_a_car());
}

TEST_CASE("drifting scores by slip angle and speed, inside a zone") {
  CHECK(score_of_slide(300, 30, 20) == Approx(60).epsilon(0.03));
  CHECK(score_of_slide(300, 15, 20) == Approx(30).epsilon(0.05));
  CHECK(score_of_slide(300, 30, 30) == Approx(90).epsilon(0.03));
  CHECK(score_of_slide(300, 5, 20) == 0);
  CHECK(score_of_slide(100, 30, 20) == 0);
  CHECK(score_of_slide(1010, 30, 20) == 0);
}

TEST_CASE("a streak multiplies the points until a crash or a spin") {
  Arena arena = drift_arena();
  arena.add_wall({-20, 0, 480}, {20, 0, 480});
  arena.start();
  arena.place(0, {0, 0, 300});
  slide(arena, 30, 20, 170);
  CHECK(arena.car().tally.score == Approx(80 + 2 * 80 + 3 * 10).epsilon(0.04));
  CHECK(arena.count(EventKind::kPoints) > 20);
  SECTION("crash") { arena.run(1); }
  SECTION("spin") { slide(arena, 100, 20, 1); }
  CHECK(arena.car().tally.streak < 0.1F);
  CHECK(arena.count(EventKind::kStreakLost) == 1);
}

TEST_CASE("circling on the spot scores nothing") {
  Arena arena = drift_arena();
  arena.tuning.vehicles = game_data().tuning.vehicles;
  arena.start();
  arena.place(0, {0, 0, 600});
  arena.inputs[0] = {127, 127};
  arena.run(25);
  const float after_first_circles = arena.car().tally.score;
  arena.run(30);
  CHECK(arena.slip() > 15);
  CHECK(arena.car().tally.score == Approx(after_first_circles).margin(0.5));
}

TEST_CASE("in drift mode the best score wins, if it finishes inside the time limit") {
  Arena arena({"drifter", "drifter", "drifter"}, "drift");
  arena.tuning.stalling.time = 1000;
  arena.start();
  for (std::size_t car = 0; car < 3; ++car) {
    arena.car(car).tally.score = 100 * static_cast<float>(car + 1);
  }
  arena.place(0, {0, 0, 1150}, {0, 0, 30});
  arena.place(1, {9, 0, 1100}, {0, 0, 30});
  arena.inputs[0] = arena.inputs[1] = kFlatOut;
  REQUIRE(arena.run_until(120, [&] { return arena.state.over(); }));
  const std::vector results = outcome_of(*arena.setup, arena.state).results;
  CHECK((results[0].seat == 1 && results[0].score == 200));
  CHECK((results[2].seat == 2 && results[2].score == 0));
  CHECK(results[2].time_s == Approx(90 * 1.196).margin(0.1));
}

TEST_CASE("a rocket's attack knocks near riders back, and then has to cool down") {
  Arena arena({"rocket", "rocket", "rocket"}, "rocket");
  arena.start();
  for (std::size_t car = 0; car < 3; ++car) {
    arena.place(car, {3 * static_cast<float>(car), 0, 100}, {0, 0, 20});
  }
  arena.inputs[0].hold(Input::kAttack);
  arena.run(0.25F);
  CHECK(arena.body(1).position.x > 4.5F);
  CHECK(arena.count(EventKind::kKnockback) == 1);
  CHECK(arena.car(0).tally.score == 1);
  arena.run(4, [&] { arena.inputs[0].buttons ^= Input::kAttack; });
  CHECK(arena.count(EventKind::kAttack) == 2);
}

TEST_CASE("a vehicle, a stage or a mode can each switch a mechanic on") {
  Arena arena;
  const int source = GENERATE(0, 1, 2, 3);
  if (source == 1) arena.vehicle("scout").mechanics |= kJumping;
  if (source == 2) arena.track.mechanics |= kJumping;
  if (source == 3) arena.tuning.modes.front().mechanics |= kJumping;
  arena.start();
  arena.step();
  arena.inputs[0].hold(Input::kJump);
  arena.run(0.3F);
  CHECK((arena.car().wheels.grounded == 0) == (source != 0));
}

TEST_CASE("feedback follows its data file and the event's strength") {
  const Feedback& feedback = game_data().feedback;
  for (const EventKind kind : {EventKind::kLanding, EventKind::kRam, EventKind::kBoost,
                               EventKind::kGrinding, EventKind::kRopeTension, EventKind::kPoints}) {
    const Cue weak = feedback.cue_for({.kind = kind, .strength = 0.1F});
    const Cue strong = feedback.cue_for({.kind = kind, .strength = 1});
    CHECK_FALSE(strong.sound.empty());
    CHECK(weak.volume < strong.volume);
    CHECK(weak.low_rumble + weak.high_rumble < strong.low_rumble + strong.high_rumble);
  }
  const auto landing_from = [](float height) {
    Arena arena;
    arena.start();
    arena.place(0, {0, height, 300});
    arena.run(2);
    return arena.events.back().strength;
  };
  CHECK(landing_from(4) == Approx(2 * landing_from(1)).epsilon(0.15));
}

}  // namespace hookline::test
