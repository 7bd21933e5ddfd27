#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/named.hpp"
#include "catalog/catalog.hpp"
#include "commands.hpp"
#include "output/exit_code.hpp"
#include "output/table.hpp"
#include "system/worker_pool.hpp"
#include "toml/toml_table.hpp"
#include "track_flags.hpp"
#include "training/balance.hpp"

namespace hookline {
namespace {

struct BalanceArguments {
  std::string track;
  std::string mode;
  std::string difficulty = "hard";
  std::vector<std::string> vehicles;
  std::vector<std::string> without;
  std::vector<std::string> settings;
  std::size_t races = 480;
  std::size_t bots = 0;
  std::size_t threads = 0;
  int laps = 0;
  float scale = 1;
  std::uint64_t seed = 1;
  std::vector<std::filesystem::path> content;
  bool json = false;
};

BalancePlan plan_from(const BalanceArguments& arguments, const Venue& venue) {
  constexpr std::size_t kLeastField = 8;
  constexpr std::size_t kLargestField = 16;
  const Tuning& tuning = *venue.course->tuning;
  BalancePlan plan{{.mode = venue.mode_for(arguments.mode),
                    .laps = arguments.laps,
                    .seed = arguments.seed,
                    .mechanics_off = mechanics_named(arguments.without)},
                   {},
                   arguments.races};
  for (const std::string& name : arguments.vehicles) {
    index_named(tuning.vehicles, name, "vehicle");
    if (std::ranges::count(plan.vehicles, name) == 0) plan.vehicles.push_back(name);
  }
  if (plan.vehicles.empty()) {
    for (const VehicleSpec* vehicle :
         vehicles_for(tuning, tuning.modes[index_named(tuning.modes, plan.race.mode, "mode")])) {
      plan.vehicles.push_back(vehicle->name);
    }
  }
  if (plan.vehicles.empty())
    refuse("the mode ", plan.race.mode, " offers no vehicle; give some with --vehicle");
  // The same number of each, where that is possible.
  const std::size_t kinds = plan.vehicles.size();
  const std::size_t usual = std::min(
      {(kLeastField + kinds - 1) / kinds * kinds, kLargestField, venue.course->track.grid.size()});
  add_bots(plan.race, arguments.bots != 0 ? arguments.bots : usual,
           static_cast<Difficulty>(index_named(kDifficulties, arguments.difficulty, "difficulty")));
  return plan;
}

// What is not known is null.
Json estimate_json(const Estimate& estimate) {
  if (estimate.samples == 0) return nullptr;
  return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

Json showings_json(const std::vector<Showing>& showings, const char* what,
                   bool are_changes = false) {
  Json rows = Json::array();
  for (const Showing& showing : showings) {
    Json row{{what, showing.name},
             {"starts", showing.starts},
             {"finishes", showing.finishes},
             {"win_rate", estimate_json(showing.win_rate)},
             {"place", estimate_json(showing.place)},
             {"time_s", estimate_json(showing.time_s)}};
    if (what == std::string_view("slot")) row[what] = rows.size() + 1;
    if (are_changes) row["changed"] = showing.has_changed();
    rows.push_back(std::move(row));
  }
  return rows;
}

void print_showings(const std::vector<Showing>& showings, const char* what,
                    bool are_changes = false) {
  const auto in_words = [&](const Estimate& estimate, double unit) -> std::string {
    const auto number = [&](double value) {
      return fmt::format(fmt::runtime(are_changes ? "{:+.2f}" : "{:.2f}"), value * unit);
    };
    if (estimate.samples == 0) return "-";
    if (std::isinf(estimate.high)) return number(estimate.value);
    return text(number(estimate.value), " (", number(estimate.low), " to ", number(estimate.high),
                ")", are_changes && estimate.excludes_zero() ? " *" : "");
  };
  Table table{{what, "starts", "wins,_%", "place", "time,_seconds"}};
  for (const Showing& showing : showings) {
    table.rows.push_back({showing.name, static_cast<long long>(showing.starts),
                          in_words(showing.win_rate, 100), in_words(showing.place, 1),
                          in_words(showing.time_s, 1)});
  }
  fmt::print("\n{}", table_text(table));
}

int balance_command(const BalanceArguments& arguments) {
  const Catalog catalog(arguments.content);
  std::vector<TomlTable> changes;
  for (const std::string& setting : arguments.settings)
    changes.push_back(TomlTable::parse(setting, text("--set ", in_quotes(setting))));
  const Catalog changed = catalog.with(changes);
  const Venue venue = catalog.venue(arguments.track, arguments.scale);
  const BalancePlan plan = plan_from(arguments, venue);
  const std::size_t threads = arguments.threads != 0 ? arguments.threads : usable_cores();
  std::optional<BalanceTrial> after;
  if (!changes.empty())
    after.emplace(changed.venue(arguments.track, arguments.scale).course, plan, threads);
  const BalanceTrial trial(venue.course, plan, threads);
  const std::vector differences = after ? after->changes_from(trial) : std::vector<Showing>{};
  std::vector<std::string> moved;
  for (const Showing& difference : differences) {
    if (difference.has_changed()) moved.push_back(difference.name);
  }

  if (arguments.json) {
    Json json{{"track", venue.course->track.name},
              {"mode", plan.race.mode},
              {"races", plan.races},
              {"cars", plan.race.entrants.size()},
              {"vehicles", showings_json(trial.by_vehicle(), "vehicle")},
              {"grid", showings_json(trial.by_slot(), "slot")}};
    if (after) {
      json.update({{"set", arguments.settings},
                   {"changed", !moved.empty()},
                   {"vehicles_after", showings_json(after->by_vehicle(), "vehicle")},
                   {"changes", showings_json(differences, "vehicle", true)}});
    }
    print_json(json);
    return kExitSuccess;
  }
  fmt::print("{} on {}: {} races of {} {} bots, with 95% confidence intervals\n", plan.race.mode,
             printable(venue.course->track.name), plan.races, plan.race.entrants.size(),
             arguments.difficulty);
  print_showings(trial.by_vehicle(), "vehicle");
  if (!after) {
    print_showings(trial.by_slot(), "slot");
    return kExitSuccess;
  }
  fmt::print("\nThe same races with {}, less those above. A * marks more than chance.\n",
             printable(names_of(arguments.settings)));
  print_showings(differences, "vehicle", true);
  fmt::print("\n{}\n",
             moved.empty()
                 ? "No change was found."
                 : text("It has changed how these do: ", printable(names_of(moved)), "."));
  return kExitSuccess;
}

}  // namespace

void add_balance_command(Command hookline) {
  Command balance =
      hookline.subcommand("balance", "Find which vehicles and slots win, and what a change does");
  BalanceArguments& arguments = balance.runs(balance_command);
  balance.option("--track", arguments.track, kTrackHelp).required();
  balance.number("--races", arguments.races, 1, 1'000'000, "The number of races, for each tuning");
  balance
      .option("--set", arguments.settings,
              "Compare with this tuning, as in vehicle.scout.top_speed=34")
      .shown_as("KEY=VALUE");
  balance.option("--mode", arguments.mode, "The mode (default: the stage's first)");
  balance.option("--vehicle", arguments.vehicles, "The vehicles to compare (default: the mode's)")
      .comma_separated();
  balance.number("--bots", arguments.bots, 1, kMaxSeats,
                 "Cars in a race (default: 8 to 16, with as many of each vehicle)");
  balance.number("--laps", arguments.laps, 1, kMaxLaps, "The number of laps (default: the mode's)");
  balance.option("--difficulty", arguments.difficulty, "easy, normal or hard (default: hard)");
  balance.option("--without", arguments.without, "Mechanics to switch off, such as items")
      .comma_separated();
  balance.number("--seed", arguments.seed, 0, UINT64_MAX, "Decides all of the races");
  balance.number("--threads", arguments.threads, 1, 256, "Threads (default: one per core)");
  add_scale_flag(balance, arguments.scale);
  add_content_flag(balance, arguments.content);
  add_json_flag(balance, arguments.json);
}

}  // namespace hookline
