#include <catch2/catch.hpp>
#include <set>

#include "base/named.hpp"
#include "sim/ai/driver.hpp"
#include "support/rig.hpp"
#include "toml/tuning_file.hpp"
#include "wire/car_record.hpp"

namespace hookline::test {
namespace {

// Seat 0 is a hard bot. Returns the last state of a race in which `slow` drives seat 1.
RaceState race_with(const std::function<Input(Input)>& slow) {
  const SetupPtr setup =
      setup_of(course_of(stage_track("touge")), {.cars = 2, .mechanics_off = kItems});
  Simulation simulation(setup);
  RaceState state = starting_state(*setup);
  for (DriverMemory memory; !state.over();) {
    simulation.step(state, std::array{kAutopilot, slow(drive(*setup, state, 1, memory))});
  }
  return state;
}

}  // namespace

TEST_CASE("the seed draws the grid", "[fair]") {
  const CoursePtr course = course_of(stage_track("meadow"));
  std::set<int> on_pole;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const RaceState grid = starting_state(*setup_of(course, {.cars = 4, .seed = seed}));
    on_pole.insert(grid.order.front());
    CHECK(length(grid.cars[grid.order.front()].body.position - course->track.grid[0].position) < 1);
  }
  CHECK(on_pole.size() == 4);
}

TEST_CASE("a car gains on its equal in the slipstream, and not beside it", "[fair]") {
  const float aside = GENERATE(0.0F, 30.0F);
  Rig rig({"scout", "scout"});
  rig.start();
  const Vec3 flat_out{0, 0, rig.vehicle("scout").top_speed};
  rig.place(0, {0, 0, 100}, flat_out);
  rig.place(1, {aside, 0, 75}, flat_out);
  rig.inputs = {kFlatOut, kFlatOut};
  rig.run(4);
  const float gained = 25 - (rig.body(0).position.z - rig.body(1).position.z);
  CHECK((aside == 0 ? gained > 5 : magnitude(gained) < 0.1F));
}

TEST_CASE("nobody waits over 30 s for a car that is getting nowhere", "[fair]") {
  const Input aimless = GENERATE(Input{}, Input{127, 60}, Input{0, -127});
  const RaceState last = race_with([&](Input /*wish*/) { return aimless; });
  REQUIRE(last.cars[0].finished());
  CHECK(last.clock.tick - last.cars[0].progress.finish_time / kSubticks <= 30 * kTickRate);

  Rig alone;
  alone.start();
  CHECK(alone.run_until(30, [&] { return alone.state.over(); }));
}

TEST_CASE("a slow beginner who keeps going gets to finish, and a crawler does not", "[fair]") {
  const auto [throttle, finishes] = GENERATE(table<std::int8_t, bool>({{26, true}, {12, false}}));
  const RaceState last = race_with([most = throttle](Input wish) {
    wish.throttle = std::min(wish.throttle, most);
    return wish;
  });
  CHECK(last.cars[1].finished() == finishes);
  const double winners_ticks = last.cars[0].progress.finish_time / double{kSubticks};
  CHECK((finishes ? last.clock.tick > 3 * winners_ticks : last.clock.tick < 2.1 * winners_ticks));
}

TEST_CASE("a car that goes the wrong way passes through the field", "[fair]") {
  Rig rig({"scout", "scout"});
  rig.start();
  rig.place(0, {0, 0, 100}, {0, 0, 25});
  rig.place(1, {0, 0, 120}, {0, 0, -25});
  rig.inputs = {kFlatOut, kFlatOut};
  rig.run(1);
  CHECK(rig.count(EventKind::kCrash) == 0);
  CHECK(rig.body(0).velocity.z > 24);
}

TEST_CASE("ballast strikes the first of those who are still racing", "[fair]") {
  Rig rig({"scout", "scout", "scout", "scout"});
  rig.start();
  rig.place(0, {0, 0, 1150}, {0, 0, 30});
  for (const std::size_t car : {1, 2, 3})
    rig.place(car, {0, 0, 500 - 100.0F * static_cast<float>(car)});
  rig.run(1);
  REQUIRE(rig.car(0).finished());
  rig.give(3, "ballast");
  rig.inputs[3].hold(Input::kItem);
  rig.step();
  REQUIRE(rig.count(EventKind::kPowerHit) == 1);
  CHECK(std::ranges::find(rig.events, EventKind::kPowerHit, &Event::kind)->car == 1);
}

TEST_CASE("a client never sees an ability as ready before it is", "[fair]") {
  Car car;
  Car seen;
  for (const float charge : {0.995F, 1.0F}) {
    car.powers.charge = charge;
    apply_record(record_of(car, 1, Detail::kOwn), Detail::kOwn, seen);
    CHECK((seen.powers.charge == 1) == (charge == 1));
  }
}

TEST_CASE("a crash is caused by the car that ran into the other") {
  const bool is_from_behind = GENERATE(false, true);
  Rig rig({"scout", "scout"});
  rig.start();
  rig.place(0, {0, 0, 100}, {0, 0, 20});
  // From the side it is also a little ahead.
  rig.place(1, is_from_behind ? Vec3{0, 0, 95} : Vec3{2.2F, 0, 100.5F},
            is_from_behind ? Vec3{0, 0, 32} : Vec3{-7, 0, 20});
  rig.inputs = {kFlatOut, kFlatOut};
  rig.run(0.6F);
  REQUIRE(rig.count(EventKind::kCause) == 2);
  for (const Event& event : rig.events) {
    if (event.kind == EventKind::kCause) CHECK(event.subject == 1);
  }
}

TEST_CASE("a course with the usual numbers has no key that the first release would refuse") {
  Tuning tuning = game_data().tuning;
  CHECK_THAT(tuning_texts(tuning).main,
             !Catch::Contains("slipstream") && !Catch::Contains("stalling"));
  tuning.slipstream.speed = 1.5F;
  CHECK(parse_tuning(tuning_texts(tuning).main, "text").slipstream.speed == 1.5F);
}

}  // namespace hookline::test
