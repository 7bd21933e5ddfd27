#include <catch2/catch.hpp>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "math/trig.hpp"
#include "support/process.hpp"
#include "support/scenarios.hpp"

namespace hookline::test {

TEST_CASE("a state restored at every tick continues bit for bit, through every kind of event") {
  std::set<EventKind> kinds;
  std::set<std::uint16_t> powers;
  for (const Scenario& scenario : scenarios()) {
    Simulation simulation(scenario.setup);
    ScenarioInputs script(*scenario.setup);
    RaceState state = starting_state(*scenario.setup);
    while (state.clock.tick < Scenario::kTicks && !state.over()) {
      RaceState restored = restore_state(*scenario.setup, save_state(state));
      const std::span inputs = script.next();
      const std::span events = simulation.step(state, inputs);
      Simulation fresh(scenario.setup);
      if (!std::ranges::equal(fresh.step(restored, inputs), events) ||
          save_state(restored) != save_state(state)) {
        FAIL(scenario.name << " differs after tick " << state.clock.tick - 1);
      }
      for (const Event& event : events) {
        kinds.insert(event.kind);
        if (event.kind == EventKind::kPowerUsed) powers.insert(event.subject);
      }
    }
  }
  CHECK(kinds.size() == kEventKinds.size());
  CHECK(powers.size() == game_data().tuning.powers.size());
}

TEST_CASE("a state saved mid-collision, mid-swing or mid-grind continues in a new process") {
  const auto [index, moment] = GENERATE(table<std::size_t, EventKind>({{0, EventKind::kCrash},
                                                                       {3, EventKind::kRopeTension},
                                                                       {3, EventKind::kRam},
                                                                       {5, EventKind::kGrinding}}));
  const Scenario scenario = scenarios()[index];
  Simulation simulation(scenario.setup);
  ScenarioInputs script(*scenario.setup);
  RaceState state = starting_state(*scenario.setup);
  while (std::ranges::count(simulation.step(state, script.next()), moment, &Event::kind) == 0) {
    REQUIRE_FALSE(state.over());
  }
  const Scratch scratch;
  const Bytes saved = save_state(state);
  const std::string file = scratch.write("state", std::string(saved.begin(), saved.end()));
  CHECK(run({"hookline-hashes", "resume", scenario.name, file}).out ==
        text(run_to_end(scenario.setup, state)));
}

TEST_CASE("a state that does not fit is refused") {
  const SetupPtr setup = setup_of(course_of(stage_track("meadow")), {});
  RaceState state = starting_state(*setup);
  SECTION("size") { state.cars.pop_back(); }
  SECTION("number") { state.cars[3].body.velocity.x = NAN; }
  SECTION("index") { state.cars[3].rope.attached = 7; }
  SECTION("standings") { state.order[0] = state.order[1]; }
  CHECK_THROWS_AS(restore_state(*setup, save_state(state)), InputError);
}

TEST_CASE("the project's trigonometry is as accurate as a float allows") {
  Random random{8};
  for (int trial = 0; trial < 5000; ++trial) {
    const float x = random.between(-20, 20);
    const float y = random.between(-20, 20);
    REQUIRE(std::abs(sine(x) - std::sin(double{x})) < 1e-7);
    REQUIRE(std::abs(cosine(x) - std::cos(double{x})) < 1e-7);
    REQUIRE(std::abs(angle_of(y, x) - std::atan2(double{y}, double{x})) < 3e-7);
    REQUIRE(std::abs(arc_sine(x / 20) - std::asin(double{x / 20})) < 3e-7);
  }
}

}  // namespace hookline::test
