#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/named.hpp"
#include "catalog/catalog.hpp"
#include "codec/race_codec.hpp"
#include "commands.hpp"
#include "output/exit_code.hpp"
#include "recording/recorder.hpp"
#include "results/results_report.hpp"
#include "sim/script_error.hpp"
#include "sim/simulation.hpp"
#include "track_flags.hpp"

namespace hookline {
namespace {

struct RaceArguments {
  std::string track;
  std::string cup;
  std::string mode;
  std::string difficulty = "normal";
  std::vector<std::string> vehicles;
  std::vector<std::string> without;
  std::size_t bots = 8;
  int laps = 0;
  float scale = 1;
  std::uint64_t seed = 1;
  std::filesystem::path record;
  std::vector<std::filesystem::path> content;
  bool messages = false;
  bool json = false;
};

RaceOptions options_from(const RaceArguments& arguments) {
  RaceOptions options{.mode = arguments.mode, .laps = arguments.laps, .seed = arguments.seed};
  add_bots(options, arguments.bots,
           static_cast<Difficulty>(index_named(kDifficulties, arguments.difficulty, "difficulty")));
  for (std::size_t seat = 0; seat < arguments.bots && !arguments.vehicles.empty(); ++seat) {
    options.entrants[seat].vehicle = arguments.vehicles[seat % arguments.vehicles.size()];
  }
  options.mechanics_off = mechanics_named(arguments.without);
  return options;
}

std::shared_ptr<const Setup> set_up(const Catalog& catalog, const std::string& track, float scale,
                                    RaceOptions options) {
  const Venue venue = catalog.venue(track, scale);
  options.mode = venue.mode_for(options.mode);
  return std::make_shared<const Setup>(venue.course, std::move(options));
}

void print_messages(const Setup& setup, const RaceState& state) {
  for (const Notice& notice : state.mode.notices) {
    if (notice.tick + 1 != state.clock.tick) continue;
    fmt::print(
        stderr, "{:>9}  {}{}\n",
        time_text((std::max(notice.tick, setup.go_tick) - setup.go_tick) / double{kTickRate}),
        notice.car == kNoCar ? "" : text("To ", setup.options.entrants[notice.car].name, ": "),
        printable(notice.words()));
  }
}

Outcome run_race(const std::shared_ptr<const Setup>& setup, const std::filesystem::path& record,
                 bool says_messages = false) {
  std::optional<Recorder> recorder;
  if (!record.empty()) recorder.emplace(record, *setup, PackedCourse(setup->course).bytes);
  const std::vector inputs(setup->seat_count(), kAutopilot);
  Simulation simulation(setup);
  RaceState state = starting_state(*setup);
  std::string failure;
  try {
    while (!state.over()) {
      const std::span events = simulation.step(state, inputs);
      if (recorder) recorder->record(inputs, state, events);
      if (says_messages) print_messages(*setup, state);
    }
  } catch (const ScriptError& error) {
    failure = error.what();
    fmt::print(stderr, "hookline: in tick {}: {}\n", state.clock.tick, failure);
  }
  Outcome outcome = outcome_of(*setup, state);
  outcome.failure = failure;
  if (recorder) recorder->finish(outcome);
  return outcome;
}

void print_race(const Setup& setup, const Outcome& outcome) {
  fmt::print("{} on {}, {}seed {}\n{}", setup.mode->name, printable(setup.track().name),
             setup.outline.has_finish() ? text(setup.options.laps, " lap(s), ") : "",
             setup.options.seed, results_table(outcome));
}

// Runs the mode's qualifying session, if it has one, and returns the race with its grid.
std::shared_ptr<const Setup> after_qualifying(const std::shared_ptr<const Setup>& race,
                                              bool is_quiet) {
  if (race->mode->qualifying.empty()) return race;
  RaceOptions options = race->options;
  options.mode = race->mode->qualifying;
  options.laps = 0;
  const auto session = std::make_shared<const Setup>(race->course, options);
  const Outcome outcome = run_race(session, {});
  if (!outcome.failure.empty()) throw std::runtime_error("the qualifying has failed");
  if (!is_quiet) print_race(*session, outcome);
  options = race->options;
  options.grid = cup_grid(qualifying_order(outcome), options);
  return std::make_shared<const Setup>(race->course, options);
}

void run_cup(const Catalog& catalog, const RaceArguments& arguments) {
  const Cup& cup = catalog.data().cups[index_named(catalog.data().cups, arguments.cup, "cup")];
  RaceOptions options = options_from(arguments);
  std::vector<CupStanding> standings;
  Json races = Json::array();
  std::vector<std::shared_ptr<const Setup>> setups;
  for (const std::string& stage : cup.stages) {
    setups.push_back(set_up(catalog, stage, arguments.scale, options));
    // One mode throughout, and everyone keeps their vehicle.
    options.mode = setups.back()->options.mode;
    options.entrants = setups.back()->options.entrants;
    ++options.seed;
  }
  for (const auto& planned : setups) {
    options = planned->options;
    options.grid = cup_grid(standings, options);
    const auto setup =
        after_qualifying(std::make_shared<const Setup>(planned->course, options), arguments.json);
    std::filesystem::path record = arguments.record;
    if (!record.empty()) {
      record.replace_filename(
          text(record.stem().string(), "-", races.size() + 1, record.extension().string()));
    }
    const Outcome outcome = run_race(setup, record, arguments.messages);
    if (!outcome.failure.empty()) throw std::runtime_error("the cup cannot go on");
    award_points(standings, outcome, cup.points);
    races.push_back(outcome_json(outcome));
    races.back()["track"] = setup->track().name;
    if (!arguments.json) print_race(*setup, outcome);
  }
  if (arguments.json) {
    print_json({{"cup", cup.name}, {"standings", cup_json(standings)}, {"races", races}});
  } else {
    fmt::print("{}", cup_table(standings));
  }
}

int race_command(const RaceArguments& arguments) {
  if (arguments.track.empty() && arguments.cup.empty()) refuse("give --track or --cup");
  const Catalog catalog(arguments.content);
  if (!arguments.cup.empty()) {
    run_cup(catalog, arguments);
    return kExitSuccess;
  }
  const auto setup = after_qualifying(
      set_up(catalog, arguments.track, arguments.scale, options_from(arguments)), arguments.json);
  const Outcome outcome = run_race(setup, arguments.record, arguments.messages);
  if (arguments.json) {
    print_json(outcome_json(outcome));
  } else {
    print_race(*setup, outcome);
  }
  return outcome.failure.empty() ? kExitSuccess : kExitFailure;
}

}  // namespace

void add_race_command(Command hookline) {
  Command race = hookline.subcommand("race", "Race bots offline, as fast as possible");
  RaceArguments& arguments = race.runs(race_command);
  const Flag track = race.option("--track", arguments.track, kTrackHelp);
  race.option("--cup", arguments.cup, "A cup's name").excludes(track);
  race.option("--mode", arguments.mode, "The mode (default: the stage's first)");
  race.number("--bots", arguments.bots, 1, kMaxSeats, "The number of bots");
  race.number("--laps", arguments.laps, 1, kMaxLaps, "The number of laps (default: the mode's)");
  race.number("--seed", arguments.seed, 0, UINT64_MAX, "The race's seed");
  race.option("--difficulty", arguments.difficulty, "easy, normal or hard");
  race.option("--vehicle", arguments.vehicles, "Vehicles for the bots to take in turn")
      .comma_separated();
  race.option("--without", arguments.without, "Mechanics to switch off, such as items")
      .comma_separated();
  race.option("--record", arguments.record, "Record to this file; a cup adds each race's number");
  race.flag("--messages", arguments.messages, "Print what the mode says, on standard error");
  add_scale_flag(race, arguments.scale);
  add_content_flag(race, arguments.content);
  add_json_flag(race, arguments.json);
}

}  // namespace hookline
