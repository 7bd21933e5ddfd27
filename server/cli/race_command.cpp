#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/named.hpp"
#include "catalog/catalog.hpp"
#include "codec/race_codec.hpp"
#include "commands.hpp"
#include "recording/recorder.hpp"
#include "report/exit_code.hpp"
#include "report/results_report.hpp"
#include "sim/simulation.hpp"

namespace hookline {
namespace {

RaceOptions options_from(const RaceArguments& arguments) {
  RaceOptions options{.mode = arguments.mode, .laps = arguments.laps, .seed = arguments.seed};
  add_bots(options, arguments.bots,
           static_cast<Difficulty>(index_named(kDifficulties, arguments.difficulty, "difficulty")));
  for (std::size_t seat = 0; seat < arguments.bots && !arguments.vehicles.empty(); ++seat) {
    options.entrants[seat].vehicle = arguments.vehicles[seat % arguments.vehicles.size()];
  }
  for (const std::string& name : arguments.without) {
    options.mechanics_off |= kMechanics[index_named(kMechanics, name, "mechanic")].bit;
  }
  return options;
}

std::shared_ptr<const Setup> set_up(const Catalog& catalog, const std::string& track,
                                    RaceOptions options) {
  const Venue venue = catalog.venue(track);
  options.mode = venue.mode_for(options.mode);
  return std::make_shared<const Setup>(venue.course, std::move(options));
}

Outcome run_race(const std::shared_ptr<const Setup>& setup, const std::filesystem::path& record) {
  std::optional<Recorder> recorder;
  if (!record.empty()) recorder.emplace(record, *setup, PackedCourse(setup->course).bytes);
  Outcome outcome =
      outcome_of(*setup, race_bots(setup, [&](auto inputs, const RaceState& state, auto events) {
        if (recorder) recorder->record(inputs, state, events);
      }));
  if (recorder) recorder->finish(outcome);
  return outcome;
}

void print_race(const Setup& setup, const Outcome& outcome) {
  fmt::print("{} on {}, {} lap(s), seed {}\n{}", setup.mode->name, printable(setup.track().name),
             setup.options.laps, setup.options.seed, results_table(outcome));
}

void run_cup(const Catalog& catalog, const CommonArguments& common,
             const RaceArguments& arguments) {
  const Cup& cup = catalog.data().cups[index_named(catalog.data().cups, arguments.cup, "cup")];
  RaceOptions options = options_from(arguments);
  std::vector<CupStanding> standings;
  Json races = Json::array();
  std::vector<std::shared_ptr<const Setup>> setups;
  for (const std::string& stage : cup.stages) {
    setups.push_back(set_up(catalog, stage, options));
    // One mode throughout, and everyone keeps their vehicle.
    options.mode = setups.back()->options.mode;
    options.entrants = setups.back()->options.entrants;
    ++options.seed;
  }
  for (const auto& setup : setups) {
    std::filesystem::path record = arguments.record;
    if (!record.empty()) {
      record.replace_filename(
          text(record.stem().string(), "-", races.size() + 1, record.extension().string()));
    }
    const Outcome outcome = run_race(setup, record);
    award_points(standings, outcome, cup.points);
    races.push_back(outcome_json(outcome));
    races.back()["track"] = setup->track().name;
    if (!common.json) print_race(*setup, outcome);
  }
  if (common.json) {
    print_json({{"cup", cup.name}, {"standings", cup_json(standings)}, {"races", races}});
  } else {
    fmt::print("{}", cup_table(standings));
  }
}

}  // namespace

int race_command(const CommonArguments& common, const RaceArguments& arguments) {
  const Catalog catalog(common.content);
  if (!arguments.cup.empty()) {
    run_cup(catalog, common, arguments);
    return kExitSuccess;
  }
  const auto setup = set_up(catalog, arguments.track, options_from(arguments));
  const Outcome outcome = run_race(setup, arguments.record);
  if (common.json) {
    print_json(outcome_json(outcome));
  } else {
    print_race(*setup, outcome);
  }
  return kExitSuccess;
}

}  // namespace hookline
