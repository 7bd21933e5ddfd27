// How large recordings are, and how fast they seek and verify.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "math/trig.hpp"
#include "output/exit_code.hpp"
#include "recording/playback.hpp"
#include "sim/ai/driver.hpp"
#include "support/process.hpp"
#include "support/recordings.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

constexpr double kTicksPerMinute = 60 * kTickRate;

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double middle(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void record_bots(const std::string& file, const SetupPtr& setup) {
  record_race(file, setup,
              [&](const RaceState& state) { return std::vector(state.order.size(), kAutopilot); });
}

// The costliest players to record: both axes tremble in every tick, and the camera follows the car.
void record_gamepads(const std::string& file, const SetupPtr& setup) {
  std::vector<DriverMemory> memories(setup->seat_count());
  Random random{1};
  const auto shaken = [&](std::int8_t axis) {
    return Input::axis(static_cast<float>(axis) / 132 + random.between(-0.03F, 0.03F));
  };
  record_race(file, setup, [&](const RaceState& state) {
    std::vector<Input> inputs;
    for (std::size_t seat = 0; seat < memories.size(); ++seat) {
      Input input = drive(*setup, state, static_cast<std::uint8_t>(seat), memories[seat]);
      input.steer = shaken(input.steer);
      input.throttle = shaken(input.throttle);
      if (const Vec3 nose = basis_of(state.cars[seat].body.orientation).forward;
          input.camera_yaw == 0) {
        input.camera_yaw =
            static_cast<std::uint16_t>(nearest_int(angle_of(nose.x, nose.z) * (32768 / kPi)));
      }
      inputs.push_back(input);
    }
    return inputs;
  });
}

// Beyond the track and tuning. Hunters take room too, but do not count as cars.
double kilobytes_per_car_minute(const std::string& file) {
  const Recording recording(file);
  return static_cast<double>(recording.size_in_bytes() - recording.chunks()[1].payload.size()) /
         1000 / static_cast<double>(recording.options().entrants.size()) /
         (recording.ticks() / kTicksPerMinute);
}

void measure_sizes(const std::string& file, const CoursePtr& circuit) {
  fmt::print("{:<36} {:>6} {:>9}\n", "kB per car-minute, 16 cars", "bots", "gamepads");
  const auto measure = [&](const CoursePtr& course, const std::string& mode) {
    const SetupPtr setup = setup_of(course, {mode, 16, Difficulty::kNormal});
    record_bots(file, setup);
    const double bots = kilobytes_per_car_minute(file);
    record_gamepads(file, setup);
    fmt::print("{:<36} {:>6.1f} {:>9.1f}\n", text(mode, ", ", course->track.name), bots,
               kilobytes_per_car_minute(file));
  };
  measure(circuit, "race");
  for (const Stage& stage : game_data().stages) {
    measure(course_of(stage.build()), stage.modes.front());
  }
}

void measure_seeks(const std::string& file, const CoursePtr& circuit) {
  record_gamepads(file, setup_of(circuit, {"race", 16, Difficulty::kNormal, 1, 14}));
  std::optional<Recording> recording;
  std::optional<Resimulation> race;
  const double opening = seconds_for([&] { race.emplace(recording.emplace(file)); });
  // The last tick before each keyframe is the farthest from the one before.
  std::vector<double> farthest;
  for (const std::uint32_t keyframe : recording->keyframe_ticks()) {
    std::vector<double> tries(3);
    for (double& seconds : tries) seconds = seconds_for([&] { race->seek(keyframe - 1); });
    farthest.push_back(middle(tries));
  }
  fmt::print(
      "\n{:.1f} minutes of 16 cars open in {:.1f} ms. Seeking to the tick before a keyframe takes "
      "{:.1f} ms, and {:.1f} ms for the slowest of {}\n",
      recording->ticks() / kTicksPerMinute, 1000 * opening, 1000 * middle(farthest),
      1000 * std::ranges::max(farthest), farthest.size());
}

// The whole command, from its start to its exit.
void measure_verifying(std::string_view what, const std::vector<std::string>& files) {
  double raced = 0;
  for (const std::string& file : files) raced += Recording(file).ticks() / double{kTickRate};
  std::array<std::vector<double>, 2> seconds;
  for (std::size_t round = 0; round < 5 * seconds.size(); ++round) {
    std::vector<std::string> command{"hookline", "replay", "verify", "--threads",
                                     text(round % 2 + 1)};
    command.insert(command.end(), files.begin(), files.end());
    seconds[round % 2].push_back(seconds_for([&] {
      if (run(command).code != 0) throw std::runtime_error("a recording does not verify");
    }));
  }
  fmt::print("{:<36} {:>9.0f} {:>10.0f} {:>6.2f}\n", what, raced / middle(seconds[0]),
             raced / middle(seconds[1]), middle(seconds[0]) / middle(seconds[1]));
}

void run_replay_benchmark() {
  const Scratch scratch;
  const CoursePtr circuit = course_of(build_circuit("circuit", grand_prix()));
  const std::string file = scratch.path("race.hlr");
  measure_sizes(file, circuit);
  measure_seeks(file, circuit);

  fmt::print("\n{:<36} {:>9} {:>10} {:>6}\n", "Verifying 8 cars, times real time", "1 thread",
             "2 threads", "ratio");
  constexpr int kSeeds = 4;
  std::vector<std::string> files;
  for (const Stage& stage : game_data().stages) {
    const CoursePtr course = course_of(stage.build());
    for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
      record_gamepads(files.emplace_back(scratch.path(text(stage.name, seed, ".hlr"))),
                      setup_of(course, {stage.modes.front(), 8, Difficulty::kNormal, seed}));
    }
    const std::size_t hunters = Recording(files.back()).cars().size() - 8;
    measure_verifying(
        text(kSeeds, " on ", stage.name, hunters > 0 ? text(", with ", hunters, " hunters") : ""),
        {files.end() - kSeeds, files.end()});
  }
  measure_verifying(text("all ", files.size(), " of those"), files);
  record_bots(file, setup_of(circuit, {"race", 8, Difficulty::kNormal, 1, 26}));
  measure_verifying(
      fmt::format("one race of {:.0f} minutes", Recording(file).ticks() / kTicksPerMinute), {file});
}

}  // namespace
}  // namespace hookline::test

int main() {
  return hookline::exit_code_of("hookline-bench-replay", [] {
    hookline::test::run_replay_benchmark();
    return hookline::kExitSuccess;
  });
}
