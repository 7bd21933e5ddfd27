#include "results/results_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace hookline {

std::string results_table(const Outcome& outcome) {
  const auto some = [&](auto field) {
    return std::ranges::any_of(outcome.results,
                               [&](const Result& result) { return (result.*field).has_value(); });
  };
  const bool has_score = some(&Result::score);
  const bool has_stars = some(&Result::stars);
  const auto row = [&](const auto& place, const auto& name, const auto& vehicle, const auto& time,
                       const auto& lap, const auto& respawns, const auto& score,
                       const auto& stars) {
    return fmt::format("{:>5}  {:<24} {:<10} {:>14} {:>9} {:>8}{}{}\n", place, name, vehicle, time,
                       lap, respawns, has_score ? fmt::format(" {:>8}", score) : "",
                       has_stars ? fmt::format("  {}", stars) : "");
  };
  std::string table =
      row("Place", "Name", "Vehicle", "Time", "Best lap", "Respawns", "Score", "Stars");
  for (const Result& result : outcome.results) {
    table += row(
        result.place, text(printable(result.name), result.has_left ? " (left)" : ""),
        printable(result.vehicle), result.finished ? time_text(result.time_s) : "did not finish",
        result.best_lap_s > 0 ? time_text(result.best_lap_s) : "-", result.respawns,
        fmt::format("{:.1f}", result.score.value_or(0)), stars_text(result.stars.value_or(0)));
  }
  return table + fmt::format("{} ticks, hash {}\n", outcome.ticks, hash_text(outcome.hash));
}

std::string cup_table(const std::vector<CupStanding>& standings) {
  std::string table = fmt::format("{:>5}  {:<24} {:>6}\n", "Cup", "Name", "Points");
  int place = 0;
  for (const CupStanding& standing : standings) {
    table +=
        fmt::format("{:>5}  {:<24} {:>6}\n", ++place, printable(standing.name), standing.points);
  }
  return table;
}

Json outcome_json(const Outcome& outcome) {
  Json results = Json::array();
  for (const Result& result : outcome.results) {
    Json row{{"place", result.place},
             {"name", result.name},
             {"finished", result.finished},
             {"time_s", result.time_s},
             {"respawns", result.respawns},
             {"seat", result.seat},
             {"vehicle", result.vehicle},
             {"laps", result.laps},
             {"best_lap_s", result.best_lap_s > 0 ? Json(result.best_lap_s) : Json()}};
    if (result.has_left) row["left"] = true;
    if (result.stars) row["stars"] = *result.stars;
    if (result.score) row["score"] = *result.score;
    results.push_back(std::move(row));
  }
  return {
      {"ticks", outcome.ticks}, {"hash", hash_text(outcome.hash)}, {"results", std::move(results)}};
}

Json cup_json(const std::vector<CupStanding>& standings) {
  Json rows = Json::array();
  for (const CupStanding& standing : standings) {
    rows.push_back(
        {{"place", rows.size() + 1}, {"name", standing.name}, {"points", standing.points}});
  }
  return rows;
}

}  // namespace hookline
