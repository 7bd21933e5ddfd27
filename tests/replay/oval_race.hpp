#ifndef HOOKLINE_TESTS_REPLAY_OVAL_RACE_HPP
#define HOOKLINE_TESTS_REPLAY_OVAL_RACE_HPP

// The recordings that the replay tools are tested on.

#include <catch2/catch.hpp>

#include "sim/ai/driver.hpp"
#include "support/process.hpp"
#include "support/recordings.hpp"
#include "support/shapes.hpp"

namespace hookline::test {

using Catch::Contains;

// Two laps of an oval, by a simulation that this one cannot follow: its hashes and keyframes are
// foreign, and so are its mode, its vehicles, its tuning's keys and one kind each of event and
// chunk.
inline constexpr const char* kOtherSimulation = HOOKLINE_FIXTURES "/other-simulation.hlr";

inline Finished replay(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"hookline", "replay"});
  return run(arguments);
}

// Three laps of an oval. Seat 1 is a person, who drives as a bot would and respawns once.
struct OvalRace {
  static constexpr std::uint32_t kRespawnTick = 1004;

  static SetupPtr oval(const Tuning& tuning = game_data().tuning, std::uint64_t seed = 1) {
    RaceOptions options =
        options_of({.cars = 4, .seed = seed, .laps = 3, .vehicles = {"scout", "flea"}});
    options.entrants[1].name = "=1+1";
    options.entrants[1].is_bot = false;
    options.entrants[2].name = "<b>x</b>";
    return std::make_shared<const Setup>(course_of(build_circuit("oval", small_oval()), tuning),
                                         options);
  }

  template <class Meddle>
  std::string record(const std::string& name, const SetupPtr& race, Meddle meddle) const {
    DriverMemory memory;
    record_race(scratch.path(name), race, [&](RaceState& state) {
      std::vector inputs(4, kAutopilot);
      inputs[1] = drive(*race, state, 1, memory);
      if (state.clock.tick == kRespawnTick) inputs[1].hold(Input::kRespawn);
      meddle(state, inputs);
      return inputs;
    });
    return scratch.path(name);
  }

  // As a machine would record it on which one bit goes wrong.
  std::string record_glitch(std::uint32_t tick) const {
    return record("glitch.hlr", setup, [&](RaceState& state, auto& /*inputs*/) {
      if (state.clock.tick == tick) state.cars[2].body.velocity.x += 0.5F;
    });
  }

  Scratch scratch;
  SetupPtr setup = oval();
  std::vector<RaceState> states;  // by the number of ticks
  std::string file = record(
      "race.hlr", setup, [this](RaceState& state, auto& /*inputs*/) { states.push_back(state); });
};

inline const Result& result_of(const Outcome& outcome, int seat) {
  return *std::ranges::find(outcome.results, seat, &Result::seat);
}

}  // namespace hookline::test

#endif
