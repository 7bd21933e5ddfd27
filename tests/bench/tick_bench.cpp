// The cost of a whole race tick (bots, physics, rules and hash) beside stock Bullet's, in one run.

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <sstream>

#include "base/error.hpp"
#include "catalog/centre_line_csv.hpp"
#include "cli/command.hpp"
#include "sim/script_error.hpp"
#include "support/process.hpp"
#include "support/rig.hpp"
#include "support/runaway_scripts.hpp"
#include "support/shapes.hpp"
#include "system/files.hpp"

namespace hookline::test {
namespace {

constexpr int kRounds = 5;
constexpr std::size_t kCars = 16;
constexpr std::uint32_t kTicks = 3 * 60 * kTickRate;

struct Case {
  std::string name;
  CoursePtr course;
  Field field;
  std::vector<double> costs;
};

double stock_cost(const std::vector<CentrePoint>& centre_line) {
  std::string rows;
  for (const CentrePoint& point : centre_line) {
    rows += text(point.x, " ", point.y, " ", point.right_width, " ", point.left_width, "\n");
  }
  double cost = 0;
  double metres = 0;
  std::istringstream(run({"hookline-bench-stock", text(kCars), text(kTicks)}, rows).out) >> cost >>
      metres;
  if (metres < 1000) throw std::runtime_error("the stock cars did not get round the circuit");
  return cost;
}

// In microseconds per tick and car, hunters included, from the countdown to the first finisher.
double own_cost(const Case& bench, int round) {
  Field field = bench.field;
  field.seed = round + 1;
  const SetupPtr setup = setup_of(bench.course, field);
  const std::vector inputs(setup->seat_count(), kAutopilot);
  Simulation simulation(setup);
  RaceState state = starting_state(*setup);
  std::uint64_t hashes = 0;
  const std::clock_t start = std::clock();
  while (state.clock.tick < kTicks && !state.over() &&
         !state.cars[state.order.front()].finished()) {
    simulation.step(state, inputs);
    hashes ^= hash_of(state);
  }
  const double microseconds = static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC;
  if (hashes == 0) throw std::runtime_error("the race did not run");
  return microseconds / static_cast<double>(state.clock.tick * state.cars.size());
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// How long a tick lasts in which a script runs away.
void print_stopping_times() {
  double longest = 0;
  for (const auto& [code, cause] : runaway_scripts()) {
    Rig rig;
    rig.use_script(text("function on.tick() ", code, " end"));
    rig.start();
    const std::clock_t start = std::clock();
    try {
      rig.step();
    } catch (const ScriptError&) {
      longest = std::max(longest, static_cast<double>(std::clock() - start) * 1e3 / CLOCKS_PER_SEC);
      continue;
    }
    throw std::runtime_error(text("this was not stopped: ", code));
  }
  fmt::print("The slowest of {} runaway scripts was stopped in {:.2f} ms\n",
             runaway_scripts().size(), longest);
}

struct TickBenchArguments {
  std::filesystem::path circuit;
  std::string only;
};

int run_benchmark(const TickBenchArguments& arguments) {
  const std::vector centre_line =
      arguments.circuit.empty()
          ? grand_prix()
          : parse_centre_line(read_text_file(arguments.circuit), arguments.circuit);
  const CoursePtr circuit = course_of(build_circuit("circuit", centre_line));
  const CoursePtr fine = course_of(finely_meshed(circuit->track, 1'000'000));
  const auto field = [](const char* mode, std::size_t cars = kCars) {
    return Field{mode, cars, Difficulty::kNormal};
  };
  std::vector<Case> cases{{"race, circuit, items", circuit, field("race")},
                          {"race, circuit, no items", circuit, field("race")},
                          {"race, circuit, buggies", circuit, field("race")},
                          {"race, circuit, 64 cars", circuit, field("race", kMaxSeats)},
                          {"race, 1M triangles", fine, field("race")},
                          {"race, 1M tri., buggies", fine, field("race")}};
  for (const char* mode : {"team_race", "time_trial", "elimination"}) {
    cases.push_back({text(mode, ", circuit"), circuit, field(mode)});
  }
  cases[1].field.mechanics_off = kItems | kAbilities;
  cases[2].field.vehicles = cases[5].field.vehicles = {"buggy"};
  for (const Stage& stage : game_data().stages) {
    cases.push_back({text(stage.modes.front(), ", ", stage.name), course_of(stage.build()),
                     field(stage.modes.front().c_str())});
  }
  std::erase_if(cases, [&](const Case& bench) {
    return bench.name.find(arguments.only) == std::string::npos;
  });
  std::vector<double> stock;
  for (int round = 0; round < kRounds; ++round) {
    stock.push_back(stock_cost(centre_line));
    for (Case& bench : cases) bench.costs.push_back(own_cost(bench, round));
  }
  fmt::print("{:<26} {:>15} {:>13}\n{:<26} {:>15.3f}\n", "", "µs per car-tick", "times faster",
             "stock Bullet, circuit", median(stock));
  for (const Case& bench : cases) {
    fmt::print("{:<26} {:>15.3f} {:>13.1f}\n", bench.name, median(bench.costs),
               median(stock) / median(bench.costs));
  }
  if (arguments.only.empty()) print_stopping_times();
  return 0;
}

}  // namespace
}  // namespace hookline::test

int main(int argc, char** argv) {
  using namespace hookline;
  return run_program(
      "hookline-bench", "Measures a race's tick beside stock Bullet's", argc, argv,
      [](Command bench) {
        auto& arguments = bench.runs(test::run_benchmark);
        bench.option("CIRCUIT", arguments.circuit, "A centre line in CSV (default: a made-up one)");
        bench.option("--only", arguments.only, "Only the cases with this in their names");
      });
}
