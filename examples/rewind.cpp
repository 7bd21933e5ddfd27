// Steps a race without a server, saves it half a minute in, and runs on from there twice more.
// Usage: example-rewind [STAGE or FILE]

#include <cinttypes>
#include <cstdio>

#include "catalog/catalog.hpp"
#include "sim/results.hpp"
#include "sim/simulation.hpp"

using namespace hookline;

namespace {

// Bots drive every seat, except that the first brakes for the first `braking_ticks`.
Outcome finish(const std::shared_ptr<const Setup>& setup, RaceState state, int braking_ticks = 0) {
  Simulation simulation(setup);
  std::vector<Input> inputs(setup->seat_count(), kAutopilot);
  for (int tick = 0; !state.over(); ++tick) {
    inputs[0] = tick < braking_ticks ? Input{.throttle = -127} : kAutopilot;
    simulation.step(state, inputs);
  }
  return outcome_of(*setup, state);
}

void print(const char* label, const Outcome& outcome) {
  for (const Result& result : outcome.results) {
    if (result.seat != 0) continue;
    std::printf("%s: hash %016" PRIx64 ", %s in place %d after %.3f s\n", label, outcome.hash,
                result.name.c_str(), result.place, result.time_s);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const Venue venue = Catalog().venue(argc > 1 ? argv[1] : "meadow");
  RaceOptions options{.mode = venue.modes.front(), .seed = 1};
  add_bots(options, 8, Difficulty::kNormal);
  const auto setup = std::make_shared<const Setup>(venue.course, options);

  Simulation simulation(setup);
  RaceState state = starting_state(*setup);
  const std::vector<Input> inputs(setup->seat_count(), kAutopilot);
  while (state.clock.tick < 30 * kTickRate && !state.over()) simulation.step(state, inputs);
  const Bytes saved = save_state(state);

  const Outcome straight_on = finish(setup, state);
  const Outcome restored = finish(setup, restore_state(*setup, saved));
  print("straight on", straight_on);
  print("restored", restored);
  print("restored, and braking for 3 s",
        finish(setup, restore_state(*setup, saved), 3 * kTickRate));
  return restored == straight_on ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
