#include <catch2/catch.hpp>

#include "math/trig.hpp"
#include "sim/modes/rules.hpp"
#include "support/rig.hpp"

namespace hookline::test {
namespace {

// The zone runs from z = 200 to 1000.
Rig drift_rig() {
  Rig rig({"drifter"}, "drift");
  rig.track.checkpoints = {10, 50, 250, 290};
  rig.track.drift_zones = {{1, 2}};
  rig.vehicle("drifter").traction = 0.1F;  // so that a slide stays as the test sets it
  return rig;
}

// Holds the car in a slide along the route.
void slide(Rig& rig, float degrees, float speed, float metres) {
  const auto hold = [&] {
    rig.body().orientation = facing({sine(radians(degrees)), 0, cosine(radians(degrees))});
    rig.body().velocity = {0, 0, speed};
    rig.body().spin = {};
  };
  hold();
  rig.inputs[0].throttle = 1;
  rig.run(metres / speed, hold);
}

double score_of_slide(float from, float degrees, float speed) {
  Rig rig = drift_rig();
  rig.start();
  rig.place(0, {0, 0, from});
  slide(rig, degrees, speed, 60);
  return rig.value("score");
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
  Rig rig({"courier"}, "delivery");
  rig.start();
  rig.state.clock.tick = ticks_in(seconds);
  rig.value("food") = food;
  rig.place(0, {0, 0, 1159.999F}, {0, 0, 30});
  CHECK(outcome_of(*rig.setup, rig.state).results[0].stars == 0);
  rig.step();
  const Result result = outcome_of(*rig.setup, rig.state).results[0];
  CHECK(result.score.value_or(-1) == Approx(total).margin(0.001));
  CHECK(result.stars == stars);
}

TEST_CASE("scores that are shown alike get the same stars") {
  std::map<long, int> stars_by_tenths;
  for (int step = 0; step < 30; ++step) {
    Rig rig({"courier"}, "delivery");
    rig.start();
    rig.state.clock.tick = ticks_in(24);
    rig.value("food") = 31.2F + 0.01F * static_cast<float>(step);
    rig.place(0, {0, 0, 1159.999F}, {0, 0, 30});
    rig.step();
    const Result result = outcome_of(*rig.setup, rig.state).results[0];
    const int stars = result.stars.value();
    CHECK(stars_by_tenths.emplace(std::lround(10 * result.score.value()), stars).first->second ==
          stars);
  }
  CHECK((stars_by_tenths.at(833) == 4 && stars_by_tenths.at(834) == 5));
}

TEST_CASE("no place on the grid points a courier at an obstacle") {
  for (const char* stage : {"ruins", "souk"}) {
    const CoursePtr course = course_of(stage_track(stage));
    const SetupPtr setup = setup_of(course, {"delivery", course->track.grid.size()});
    Simulation simulation(setup);
    RaceState state = starting_state(*setup);
    while (state.clock.tick < setup->go_tick + 5 * kTickRate) {
      simulation.step(state, std::vector<Input>(setup->seat_count()));
      for (std::size_t seat = 0; seat < setup->seat_count(); ++seat) {
        if (state.clock.tick > setup->go_tick + kTickRate &&
            length(state.cars[seat].body.velocity) < 3)
          FAIL(stage << ": seat " << seat << " is stopped at tick " << state.clock.tick);
      }
    }
    CHECK(state.cars[state.order.back()].progress.distance > 0);
  }
}

TEST_CASE("a ram takes food once per hit, and smashing gives some back, within 0 to 35") {
  Rig rig({"courier"}, "delivery");
  rig.track.hunters.push_back({{0, 0, 310}, facing({0, 0, -1})});
  rig.track.destructibles = {{100, 0.8F, 300}, {100, 0.8F, 310}, {100, 0.8F, 320}};
  rig.start();
  const double& food = rig.value("food");
  CHECK(food == 35);
  rig.place(0, {0, 0, 300});
  REQUIRE(rig.run_until(2, [&] { return food < 35; }));
  rig.run(0.6F);
  CHECK(length(rig.body(0).position - rig.body(1).position) < 3.3F);
  CHECK(food == 30);

  rig.place(0, {100, 0, 295}, {0, 0, 20});
  rig.run(0.4F);
  CHECK(food == 32.5F);
  rig.run(1);
  CHECK(rig.count(EventKind::kSmash) == 3);
  CHECK(food == 35);

  rig.value("food") = 2;
  rig.place(0, {0, 0, 300}, {0, 0, 20});
  rig.place(1, {0, 0, 305});
  rig.run(0.5F);
  CHECK(food == 0);
}

TEST_CASE("road crumbles once driven on, drops the next car, and grows back") {
  Rig rig({"scout", "scout"});
  rig.track.mechanics = GENERATE(0U, kCrumbling);
  rig.add_quad({-5, 5, 290}, {-5, 5, 310}, {5, 5, 310}, {5, 5, 290});
  rig.track.tile_count = 1;
  for (Triangle& triangle : std::span(rig.track.triangles).last(2)) triangle.tile = 0;
  rig.start();
  const auto holds_a_car = [&] {
    rig.place(1, {0, 5, 300});
    rig.run(0.5F);
    const bool holds = rig.body(1).position.y > 5;
    rig.place(1, {50, 0, 300});
    return holds;
  };
  rig.run(2);
  CHECK(holds_a_car());
  rig.run(0.5F);
  CHECK(holds_a_car() == (rig.track.mechanics == 0));
  rig.run(7);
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
  Rig rig = drift_rig();
  rig.add_wall({-20, 0, 480}, {20, 0, 480});
  rig.start();
  rig.place(0, {0, 0, 300});
  slide(rig, 30, 20, 170);
  CHECK(rig.value("score") == Approx(80 + 2 * 80 + 3 * 10).epsilon(0.04));
  CHECK(rig.count(EventKind::kPoints) > 20);
  SECTION("crash") { rig.run(1); }
  SECTION("spin") { slide(rig, 100, 20, 1); }
  CHECK(rig.value("streak") < 0.1F);
  CHECK(rig.count(EventKind::kStreakLost) == 1);
}

TEST_CASE("circling on the spot scores nothing") {
  Rig rig = drift_rig();
  rig.tuning.vehicles = game_data().tuning.vehicles;
  rig.start();
  rig.place(0, {0, 0, 600});
  rig.inputs[0] = {127, 127};
  rig.run(25);
  const double after_first_circles = rig.value("score");
  rig.run(30);
  CHECK(rig.slip() > 15);
  CHECK(rig.value("score") == Approx(after_first_circles).margin(0.5));
}

TEST_CASE("in drift mode the best score wins, if it finishes inside the time limit") {
  Rig rig({"drifter", "drifter", "drifter"}, "drift");
  rig.tuning.stalling.time = 1000;
  rig.start();
  for (std::size_t car = 0; car < 3; ++car) {
    rig.value("score", car) = 100 * static_cast<double>(car + 1);
  }
  rig.place(0, {0, 0, 1150}, {0, 0, 30});
  rig.place(1, {9, 0, 1100}, {0, 0, 30});
  rig.inputs[0] = rig.inputs[1] = kFlatOut;
  REQUIRE(rig.run_until(120, [&] { return rig.state.over(); }));
  const std::vector results = outcome_of(*rig.setup, rig.state).results;
  CHECK((results[0].seat == 1 && results[0].score == 200));
  CHECK((results[2].seat == 2 && results[2].score == 0));
  CHECK(results[2].time_s == Approx(90 * 1.196).margin(0.1));
}

TEST_CASE("a rocket's attack knocks near riders back, and then has to cool down") {
  Rig rig({"rocket", "rocket", "rocket"}, "rocket");
  rig.start();
  for (std::size_t car = 0; car < 3; ++car) {
    rig.place(car, {3 * static_cast<float>(car), 0, 100}, {0, 0, 20});
  }
  rig.inputs[0].hold(Input::kAttack);
  rig.run(0.25F);
  CHECK(rig.body(1).position.x > 4.5F);
  CHECK(rig.count(EventKind::kKnockback) == 1);
  CHECK(rig.value("score", 0) == 1);
  rig.run(4, [&] { rig.inputs[0].buttons ^= Input::kAttack; });
  CHECK(rig.count(EventKind::kAttack) == 2);
}

TEST_CASE("a vehicle, a stage or a mode can each switch a mechanic on") {
  Rig rig;
  const int source = GENERATE(0, 1, 2, 3);
  if (source == 1) rig.vehicle("scout").mechanics |= kJumping;
  if (source == 2) rig.track.mechanics |= kJumping;
  if (source == 3) rig.tuning.modes.front().mechanics |= kJumping;
  rig.start();
  rig.step();
  rig.inputs[0].hold(Input::kJump);
  rig.run(0.3F);
  CHECK((rig.car().wheels.grounded == 0) == (source != 0));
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
    Rig rig;
    rig.start();
    rig.place(0, {0, height, 300});
    rig.run(2);
    return rig.events.back().strength;
  };
  CHECK(landing_from(4) == Approx(2 * landing_from(1)).epsilon(0.15));
}

}  // namespace hookline::test
