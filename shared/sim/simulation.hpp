#ifndef HOOKLINE_SIM_SIMULATION_HPP
#define HOOKLINE_SIM_SIMULATION_HPP

#include <memory>
#include <span>

#include "sim/events.hpp"
#include "sim/setup.hpp"
#include "sim/state.hpp"

namespace hookline {

struct Contact;

RaceState starting_state(const Setup& setup);

// Steps races of one setup. It holds only scratch space and caches: a new Simulation given the
// same state and inputs produces the same bits. Use one per thread.
class Simulation {
 public:
  explicit Simulation(std::shared_ptr<const Setup> setup);
  ~Simulation();
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;

  // Takes one input per seat. The events are valid until the next call. If the mode's script
  // fails, it throws ScriptError, and the race cannot go on.
  std::span<const Event> step(RaceState& state, std::span<const Input> inputs);
  // Steps only the given cars, as if the others were not there: first seats, with one input each,
  // and then hunters. The mode does not run, and boxes give nothing: only the server knows those.
  std::span<const Event> predict(RaceState& state, std::span<const std::uint8_t> cars,
                                 std::span<const Input> inputs);

  // Those of the last step, for tools that draw them; see sim/physics/contacts.hpp.
  std::span<const Contact> contacts() const;

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

// Runs a race with a bot in every seat, and calls `watch(inputs, state, events)` after each step.
template <class Watch>
RaceState race_bots(const std::shared_ptr<const Setup>& setup, Watch watch) {
  const std::vector<Input> inputs(setup->seat_count(), kAutopilot);
  Simulation simulation(setup);
  RaceState state = starting_state(*setup);
  while (!state.over()) {
    const std::span<const Event> events = simulation.step(state, inputs);
    watch(inputs, state, events);
  }
  return state;
}

}  // namespace hookline

#endif
