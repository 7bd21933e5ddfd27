#ifndef HOOKLINE_SUPPORT_SCENARIOS_HPP
#define HOOKLINE_SUPPORT_SCENARIOS_HPP

// Long, eventful races that between them cover every mode, vehicle model and mechanic.

#include "support/races.hpp"

namespace hookline::test {

struct Scenario {
  static constexpr std::uint32_t kTicks = 100 * kTickRate;

  std::string name;
  SetupPtr setup;
};

std::vector<Scenario> scenarios();

// A scenario's inputs: half of the seats are bots, and the rest keep snatching the wheel.
class ScenarioInputs {
 public:
  // Ready to give the inputs of `tick`.
  explicit ScenarioInputs(const Setup& setup, std::uint32_t tick = 0);

  std::span<const Input> next();

 private:
  Monkey monkey_;
  std::vector<Input> inputs_;
};

// Steps from `state` to the scenario's end, and returns a hash of every state and event on the way.
std::uint64_t run_to_end(const SetupPtr& setup, RaceState state);

}  // namespace hookline::test

#endif
