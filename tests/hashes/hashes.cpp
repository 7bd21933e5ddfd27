// Runs the scenarios with nothing but the simulation, so that it builds for any compiler and
// target.
//   hookline-hashes                        prints each scenario's hash, as expected.txt holds them
//   hookline-hashes check FILE             compares them with that file
//   hookline-hashes resume SCENARIO FILE   continues from a saved state, and prints the hash

#include <iostream>

#include "base/named.hpp"
#include "support/scenarios.hpp"
#include "support/scratch.hpp"

namespace hookline::test {
namespace {

int run(const std::vector<std::string>& arguments) {
  const std::vector all = scenarios();
  if (arguments.size() == 3 && arguments[0] == "resume") {
    const SetupPtr& setup = all[index_named(all, arguments[1], "scenario")].setup;
    const std::string saved = contents_of(arguments[2]);
    std::cout << run_to_end(setup, restore_state(*setup, bytes_of(std::span(saved))));
    return 0;
  }
  std::string hashes = text("simulation version ", kSimulationVersion, "\n");
  for (const Scenario& scenario : all) {
    hashes +=
        text(scenario.name, " ", run_to_end(scenario.setup, starting_state(*scenario.setup)), "\n");
  }
  std::cout << hashes;
  if (arguments.empty() || hashes == contents_of(arguments.back())) return 0;
  std::cout << "These differ from " << arguments.back()
            << "; docs/development.md says what to do.\n";
  return 1;
}

}  // namespace
}  // namespace hookline::test

int main(int argc, char** argv) { return hookline::test::run({argv + 1, argv + argc}); }
