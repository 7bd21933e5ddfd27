// The commands that set one telling of a race beside another.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/batch_verify.hpp"
#include "analysis/branch.hpp"
#include "analysis/diff.hpp"
#include "analysis/vocabulary.hpp"
#include "gltf/gltf.hpp"
#include "output/exit_code.hpp"
#include "replay_command.hpp"
#include "results/results_report.hpp"
#include "system/worker_pool.hpp"

namespace hookline {
namespace {

using Sides = std::array<const char*, 2>;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json differences_json(const Differences& differences, const RaceOptions& options, Sides sides) {
  Json list = Json::array();
  for (const Difference& difference : differences) {
    list.push_back({{"source", difference.source},
                    {"tick", or_null(difference.tick)},
                    {"car", or_null(difference.car)},
                    {"name", difference.car ? Json(car_name(options, *difference.car)) : Json()},
                    {"field", difference.field},
                    {sides[0], difference.a},
                    {sides[1], difference.b}});
  }
  return list;
}

std::string place_text(const Difference& difference, const RaceOptions& options) {
  return text(difference.tick ? text("tick ", *difference.tick, ", ") : "",
              difference.car ? text("car ", *difference.car, " ",
                                    in_quotes(car_name(options, *difference.car)), ", ")
                             : "",
              printable(difference.field));
}

// A few of each source, so that a long list of poses does not hide the keyframe.
void print_differences(const Differences& differences, const RaceOptions& options, Sides sides) {
  constexpr std::ptrdiff_t kMostOfASource = 8;
  std::map<std::string_view, std::ptrdiff_t> seen;
  std::size_t left_out = 0;
  for (const Difference& difference : differences) {
    if (++seen[difference.source] > kMostOfASource) {
      ++left_out;
      continue;
    }
    fmt::print("  {:<8} {}: {} {}, {} {}\n", difference.source, place_text(difference, options),
               sides[0], printable(difference.a), sides[1], printable(difference.b));
  }
  if (left_out > 0) fmt::print("  and {} more, which --json lists\n", left_out);
}

// On standard error: a line that a terminal keeps rewriting, and otherwise one a second.
class ProgressLine {
 public:
  explicit ProgressLine(std::size_t files) : files_(files) {}

  void show(BatchProgress progress) {
    const auto now = std::chrono::steady_clock::now();
    if (!is_terminal_ && now - shown_at_ < std::chrono::seconds(1)) return;
    shown_at_ = now;
    clear();
    fmt::print(stderr, "Verifying: {:.0f}%, {} of {} files{}", 100 * progress.share, progress.files,
               files_, is_terminal_ ? "" : "\n");
    is_showing_ = is_terminal_;
  }
  void clear() {
    if (std::exchange(is_showing_, false)) fmt::print(stderr, "\r\x1b[K");
  }

 private:
  std::size_t files_;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_showing_ = false;
  std::chrono::steady_clock::time_point shown_at_ = std::chrono::steady_clock::now();
};

struct VerifyArguments {
  std::vector<std::filesystem::path> files;
  std::size_t threads = usable_cores();
  bool quiet = false;
  bool json = false;
};

int print_verdict(const FileVerdict& result, bool as_json) {
  constexpr Sides kSides{"recorded", "simulated"};
  if (result.failure) std::rethrow_exception(result.failure);
  const Verdict& verdict = result.verdict;
  const bool agrees = verdict.mismatch.empty();
  const std::string name = printable(result.file.string());
  if (as_json) {
    print_json({{"file", result.file.string()},
                {"verified", agrees},
                {"cut", result.is_cut},
                {"ticks", verdict.ticks},
                {"hash", hash_text(verdict.hash)},
                {"mismatch", agrees ? Json() : Json(verdict.mismatch)},
                {"cause", agrees ? Json() : Json(result.diagnosis.cause)},
                {"clues", differences_json(result.diagnosis.clues, result.options, kSides)}});
  } else if (agrees) {
    fmt::print("{}: verified, {} ticks, hash {}{}\n", name, verdict.ticks, hash_text(verdict.hash),
               result.is_cut ? "; the file is cut short there, before the race's end" : "");
  } else {
    fmt::print("{}: MISMATCH at tick {}: {}\n  {}\n", name, verdict.ticks, verdict.mismatch,
               printable(result.diagnosis.cause));
    print_differences(result.diagnosis.clues, result.options, kSides);
  }
  return agrees ? kExitSuccess : kExitFailure;
}

int verify_command(const VerifyArguments& arguments) {
  const std::vector files = recordings_among(arguments.files);
  ProgressLine line(files.size());
  std::vector<int> codes;
  const auto on_verdict = [&](const FileVerdict& result) {
    line.clear();
    codes.push_back(
        exit_code_of("hookline", [&] { return print_verdict(result, arguments.json); }));
  };
  const auto on_progress = [&](BatchProgress progress) {
    if (!arguments.quiet) line.show(progress);
  };
  verify_files(files, arguments.threads, {on_verdict, on_progress});
  line.clear();
  if (files.size() > 1 && !arguments.quiet) {
    fmt::print(stderr, "{} of {} files verify\n", std::ranges::count(codes, kExitSuccess),
               files.size());
  }
  return std::ranges::max(codes);
}

struct DiffArguments {
  std::filesystem::path a;
  std::filesystem::path b;
  bool json = false;
};

int diff_command(const DiffArguments& arguments) {
  const Recording a(arguments.a);
  const Recording b(arguments.b);
  const RaceDiff found = diff(a, b);
  const RaceOptions& options = a.options();
  const int code = found.is_empty() ? kExitSuccess : kExitFailure;
  if (arguments.json) {
    const Json race = differences_json(found.race, options, {"a", "b"});
    const auto first = [&](const char* key) { return race.empty() ? Json() : race[0][key]; };
    print_json({{"same", found.is_empty()},
                {"tick", or_null(found.tick)},
                {"car", first("car")},
                {"name", first("name")},
                {"field", first("field")},
                {"limit", found.limit.empty() ? Json() : Json(found.limit)},
                {"setup", differences_json(found.setup, options, {"a", "b"})},
                {"race", race}});
    return code;
  }
  if (found.tick) {
    fmt::print("The first difference is at {}\n", place_text(found.race.front(), options));
  } else {
    fmt::print("The races are the same in all {} ticks{}\n", a.ticks(),
               found.setup.empty() ? "" : ", but their setups differ");
  }
  if (!found.limit.empty()) {
    fmt::print("{}, so this is from what the files hold:\n", printable(found.limit));
  }
  print_differences(found.race, options, {"A", "B"});
  print_differences(found.setup, options, {"A", "B"});
  return code;
}

struct BranchArguments {
  std::filesystem::path file;
  std::uint32_t tick = 0;
  std::vector<std::filesystem::path> change_files;
  std::vector<std::string> settings;
  std::vector<std::string> inputs;
  std::vector<std::string> autopilots;
  std::filesystem::path record;
  bool json = false;
};

WhatIf what_if_from(const BranchArguments& arguments, const RaceOptions& options) {
  static constexpr Importers kHullsOnly{read_gltf};
  WhatIf what_if{.tick = arguments.tick, .record = arguments.record, .importers = &kHullsOnly};
  const auto add = [&](const std::string& toml, std::string_view flag, const std::string& given) {
    what_if.changes.push_back(TomlTable::parse(toml, text(flag, " ", in_quotes(given))));
  };
  for (const std::string& car : arguments.autopilots) {
    for (std::size_t seat = 0; seat < options.entrants.size(); ++seat) {
      if (car != "all" && seat != seat_named(options, car)) continue;
      add(text("input = [{seat = ", seat, ", autopilot = true}]"), "--autopilot", car);
    }
  }
  for (const std::filesystem::path& file : arguments.change_files) {
    what_if.changes.push_back(TomlTable::read(file));
  }
  for (const std::string& setting : arguments.settings) add(setting, "--set", setting);
  for (const std::string& input : arguments.inputs) {
    add(text("input = [{", input, "}]"), "--input", input);
  }
  return what_if;
}

void print_comparison(const BranchOutcomes& outcomes) {
  const auto time = [](const Result& result) {
    return result.finished ? time_text(result.time_s) : "unfinished";
  };
  const bool has_score = outcomes.branch.results.front().score.has_value();
  const auto row = [&](const auto& name, const auto& vehicle, const auto& places, const auto& times,
                       const auto& change, const auto& control, const auto& laps,
                       const auto& scores) {
    fmt::print("{:<24} {:<10} {:>8} {:>24} {:>8} {:>14} {:>20}{}\n", name, vehicle, places, times,
               change, control, laps, has_score ? fmt::format(" {:>20}", scores) : "");
  };
  const auto lap = [](const Result& result) {
    return result.best_lap_s > 0 ? time_text(result.best_lap_s) : "-";
  };
  const auto change = [](const Result& before, const Result& after) {
    return before.finished && after.finished ? fmt::format("{:+.3f}", after.time_s - before.time_s)
                                             : "-";
  };
  row("Name", "Vehicle", "Place", "Time", "Change", "Control", "Best lap", "Score");
  for (const Result& after : outcomes.branch.results) {
    const Result& before = *std::ranges::find(outcomes.original.results, after.seat, &Result::seat);
    const Result& control = *std::ranges::find(outcomes.control.results, after.seat, &Result::seat);
    row(printable(after.name), printable(after.vehicle),
        fmt::format("{} -> {}", before.place, after.place),
        fmt::format("{} -> {}", time(before), time(after)), change(before, after),
        fmt::format("{} ({})", change(before, control), control.place),
        fmt::format("{} -> {}", lap(before), lap(after)),
        fmt::format("{:.1f} -> {:.1f}", before.score.value_or(0), after.score.value_or(0)));
  }
}

int branch_command(const BranchArguments& arguments) {
  const Recording recording(arguments.file);
  const BranchOutcomes outcomes = branch(recording, what_if_from(arguments, recording.options()));
  if (arguments.json) {
    print_json({{"at", arguments.tick},
                {"parting_tick", or_null(outcomes.parting_tick)},
                {"blind_seats", outcomes.blind_seats},
                {"original", outcome_json(outcomes.original)},
                {"branch", outcome_json(outcomes.branch)},
                {"control", outcome_json(outcomes.control)}});
    return kExitSuccess;
  }
  fmt::print("Branched at tick {}; {}.\n", arguments.tick,
             outcomes.parting_tick ? text("the races part at tick ", *outcomes.parting_tick)
             : outcomes.original == outcomes.branch ? "the race stays the same"
                                                    : "the races part after the file's end");
  if (!recording.outcome()) {
    fmt::print("The file is cut short at tick {}, so bots finish both races.\n", recording.ticks());
  }
  print_comparison(outcomes);
  fmt::print(
      "Control is the change in time, and the place, in a run with no change but luck. A change of "
      "that size is noise.\n");
  for (const std::size_t seat : outcomes.blind_seats) {
    fmt::print("{} repeats recorded inputs, which cannot react; --autopilot {} lets a bot drive.\n",
               in_quotes(car_name(recording.options(), seat)), seat);
  }
  return kExitSuccess;
}

}  // namespace

void add_verify_command(Command replay) {
  Command command = replay.subcommand("verify", "Re-simulate recordings and compare every tick");
  VerifyArguments& arguments = command.runs(verify_command);
  command.option("FILE", arguments.files, "Recordings, or folders of them").required();
  command.number("-j,--threads", arguments.threads, 1, 256, "Threads to use");
  command.flag("--quiet", arguments.quiet, "Show no progress");
  add_json_flag(command, arguments.json);
}

void add_diff_command(Command replay) {
  Command command = replay.subcommand("diff", "Name the first tick, car and field that differ");
  DiffArguments& arguments = command.runs(diff_command);
  command.option("A", arguments.a, "A recording").required();
  command.option("B", arguments.b, "Another").required();
  add_json_flag(command, arguments.json);
}

void add_branch_command(Command replay) {
  Command command =
      replay.subcommand("branch", "What if? Race on from a tick with other tuning or inputs");
  BranchArguments& arguments = command.runs(branch_command);
  command.option("FILE", arguments.file, "A recording").required();
  command
      .number("--at", arguments.tick, 0, kMaxRecordedTicks, "The first tick to change (default: 0)")
      .shown_as("TICK");
  command.option("--set", arguments.settings, "Change the tuning, as in vehicle.scout.top_speed=40")
      .shown_as("KEY=VALUE");
  command.option("--input", arguments.inputs, "Change inputs, as in 'seat=0, to=700, steer=-0.5'")
      .shown_as("KEYS");
  command.option("--autopilot", arguments.autopilots, "Let a bot drive this car, or \"all\"")
      .shown_as("CAR");
  command.option("--changes", arguments.change_files, "A TOML file of tuning and [[input]] tables")
      .shown_as("PATH");
  command.option("--record", arguments.record, "Keep the branch as a recording");
  add_json_flag(command, arguments.json);
}

}  // namespace hookline
