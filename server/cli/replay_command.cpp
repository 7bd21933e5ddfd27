#include "replay_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/laps.hpp"
#include "analysis/report.hpp"
#include "output/exit_code.hpp"
#include "results/results_report.hpp"
#include "system/files.hpp"

namespace hookline {
namespace {

struct InfoArguments {
  std::vector<std::filesystem::path> files;
  bool json = false;
};

int show_info(const Recording& recording, bool as_json) {
  const Outcome outcome = outcome_or_standings(recording);
  const RaceOptions& options = recording.options();
  const std::string track = recording.track().name;
  if (as_json) {
    Json info = outcome_json(outcome);
    info.update({{"file", recording.origin()},
                 {"cut", !recording.outcome()},
                 {"track", track},
                 {"mode", options.mode},
                 {"laps", options.laps},
                 {"seed", options.seed},
                 {"started", started_text(recording)},
                 {"simulation_version", recording.simulation_version()},
                 {"bytes", recording.size_in_bytes()}});
    print_json(info);
    return kExitSuccess;
  }
  fmt::print("{}: {} on {}, {}seed {}\nStarted {}, simulation version {}, {} bytes\n",
             printable(recording.origin()), printable(options.mode), printable(track),
             recording.outline().has_finish() ? text(options.laps, " lap(s), ") : "", options.seed,
             started_text(recording), recording.simulation_version(), recording.size_in_bytes());
  if (!recording.outcome()) {
    fmt::print("The file is cut short at tick {}; these are the standings there.\n",
               recording.ticks());
  }
  fmt::print("{}", results_table(outcome));
  return kExitSuccess;
}

// One bad file does not keep the others from being looked at.
int info_command(const InfoArguments& arguments) {
  int worst = kExitSuccess;
  for (const std::filesystem::path& file : recordings_among(arguments.files)) {
    worst = std::max(worst, exit_code_of("hookline", [&] {
                       return show_info(Recording(file), arguments.json);
                     }));
  }
  return worst;
}

}  // namespace

std::vector<std::filesystem::path> recordings_among(
    const std::vector<std::filesystem::path>& paths) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& path : paths) {
    if (std::error_code shows_later; !is_directory(path, shows_later)) {
      files.push_back(path);
      continue;
    }
    const auto before = std::ssize(files);
    std::copy_if(std::filesystem::recursive_directory_iterator(path), {}, std::back_inserter(files),
                 [](const std::filesystem::path& file) { return extension_of(file) == ".hlr"; });
    if (std::ssize(files) == before) {
      refuse(path.string(), ": there is no .hlr file in this folder");
    }
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

void add_replay_commands(Command hookline) {
  Command replay = hookline.subcommand("replay", "Work with recordings");
  Command info = replay.subcommand("info", "Show recordings' setups and results");
  InfoArguments& arguments = info.runs(info_command);
  info.option("FILE", arguments.files, "Recordings, or folders of them").required();
  add_json_flag(info, arguments.json);
  add_verify_command(replay);
  add_diff_command(replay);
  add_export_command(replay);
  add_report_command(replay);
  add_branch_command(replay);
}

}  // namespace hookline
