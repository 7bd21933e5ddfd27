#include <fmt/chrono.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "commands.hpp"
#include "recording/verify.hpp"
#include "report/exit_code.hpp"
#include "report/results_report.hpp"

namespace hookline {
namespace {

struct ReplayArguments {
  std::vector<std::filesystem::path> files;
  bool json = false;
};

// One bad file does not keep the others from being looked at.
template <class Look>
int for_each_recording(const std::vector<std::filesystem::path>& files, Look look) {
  int worst = kExitSuccess;
  for (const std::filesystem::path& file : files) {
    worst = std::max(worst, exit_code_of("hookline", [&] { return look(Recording(file)); }));
  }
  return worst;
}

// For a file that was cut short, the standings at the cut.
Outcome outcome_or_standings(const Recording& recording) {
  if (const auto& outcome = recording.outcome()) return *outcome;
  if (recording.simulation_version() != kSimulationVersion) return {recording.ticks()};
  const auto setup = recording.setup();
  return outcome_of(*setup, recording.state_at(setup, recording.ticks()));
}

int replay_verify_command(const ReplayArguments& arguments) {
  return for_each_recording(arguments.files, [&](const Recording& recording) {
    const Verdict verdict = verify(recording);
    const bool agrees = verdict.mismatch.empty();
    const std::string name = printable(recording.origin());
    if (arguments.json) {
      print_json({{"file", recording.origin()},
                  {"verified", agrees},
                  {"cut", !recording.outcome()},
                  {"ticks", verdict.ticks},
                  {"hash", hash_text(verdict.hash)},
                  {"mismatch", agrees ? Json() : Json(verdict.mismatch)}});
    } else if (!agrees) {
      fmt::print("{}: MISMATCH at tick {}: {}\n", name, verdict.ticks, verdict.mismatch);
    } else {
      fmt::print("{}: verified, {} ticks, hash {}{}\n", name, verdict.ticks,
                 hash_text(verdict.hash),
                 recording.outcome() ? "" : "; the file is cut short there, before the race's end");
    }
    return agrees ? kExitSuccess : kExitFailure;
  });
}

int replay_info_command(const ReplayArguments& arguments) {
  return for_each_recording(arguments.files, [&](const Recording& recording) {
    const Outcome outcome = outcome_or_standings(recording);
    const RaceOptions& options = recording.options();
    const std::string track = recording.track().name;
    const std::string started = fmt::format(
        "{:%FT%TZ}", fmt::gmtime(std::clamp<std::int64_t>(recording.started(), 0, 1LL << 36)));
    if (arguments.json) {
      Json info = outcome_json(outcome);
      info.update({{"file", recording.origin()},
                   {"cut", !recording.outcome()},
                   {"track", track},
                   {"mode", options.mode},
                   {"laps", options.laps},
                   {"seed", options.seed},
                   {"started", started},
                   {"simulation_version", recording.simulation_version()},
                   {"bytes", recording.size_in_bytes()}});
      print_json(info);
      return kExitSuccess;
    }
    fmt::print("{}: {} on {}, {} lap(s), seed {}\nStarted {}, simulation version {}, {} bytes\n",
               printable(recording.origin()), printable(options.mode), printable(track),
               options.laps, options.seed, started, recording.simulation_version(),
               recording.size_in_bytes());
    if (!recording.outcome()) {
      fmt::print("The file is cut short at tick {}; these are the standings there.\n",
                 recording.ticks());
    }
    fmt::print("{}", results_table(outcome));
    return kExitSuccess;
  });
}

}  // namespace

void add_replay_commands(Command hookline) {
  Command replay = hookline.subcommand("replay", "Work with recordings");
  const auto add = [&](const char* name, const char* help, int (*run)(const ReplayArguments&)) {
    Command command = replay.subcommand(name, help);
    ReplayArguments& arguments = command.runs(run);
    command.option("FILE", arguments.files, "Recordings").required();
    add_json_flag(command, arguments.json);
  };
  add("verify", "Re-simulate recordings and compare every tick", replay_verify_command);
  add("info", "Show a recording's setup and results", replay_info_command);
}

}  // namespace hookline
