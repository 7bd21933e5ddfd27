// Races bots without a server, and records it for `hookline replay` and the window.
// Usage: example-record FILE [CONTENT FOLDER]

#include <cstdio>

#include "catalog/catalog.hpp"
#include "codec/race_codec.hpp"
#include "recording/recorder.hpp"
#include "sim/simulation.hpp"

using namespace hookline;

int main(int argc, char** argv) try {
  const Venue venue = Catalog({}, argc > 2 ? argv[2] : "").venue("meadow");
  RaceOptions options{.seed = 1};
  add_bots(options, 8, Difficulty::kNormal);
  const auto setup = std::make_shared<const Setup>(venue.course, options);

  Recorder recorder(argc > 1 ? argv[1] : "race.hlr", *setup, PackedCourse(setup->course).bytes);
  Simulation simulation(setup);
  RaceState state = starting_state(*setup);
  const std::vector<Input> inputs(setup->seat_count(), kAutopilot);
  while (!state.over()) {
    const std::span events = simulation.step(state, inputs);
    recorder.record(inputs, state, events);
  }
  recorder.finish(outcome_of(*setup, state));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
