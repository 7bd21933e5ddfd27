#include "results/results_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace hookline {

std::string result_time_text(const Result& result) {
  return result.finished ? text(result.is_out ? "out " : "", time_text(result.time_s))
                         : "did not finish";
}

std::string result_remarks(const Result& result) {
  return text(result.team.empty() ? "" : text(" (", result.team, ")"),
              result.has_left ? " (left)" : "");
}

std::string teams_text(const Outcome& outcome) {
  if (outcome.teams.empty()) return "";
  std::vector<std::string> scores;
  for (const TeamResult& team : outcome.teams) {
    scores.push_back(text(team.name, team.score ? text(" ", *team.score) : ""));
  }
  const bool is_draw = outcome.teams.size() > 1 && outcome.teams[1].place == 1;
  return text(is_draw ? "A draw" : outcome.teams.front().name + " wins", ": ", names_of(scores));
}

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
    table +=
        row(result.place, printable(result.name + result_remarks(result)),
            printable(result.vehicle), result_time_text(result),
            result.best_lap_s > 0 ? time_text(result.best_lap_s) : "-", result.respawns,
            fmt::format("{:.1f}", result.score.value_or(0)), stars_text(result.stars.value_or(0)));
  }
  if (!outcome.teams.empty()) table += printable(teams_text(outcome)) + "\n";
  if (!outcome.failure.empty())
    table += text("Unrated, as the script failed: ", printable(outcome.failure), "\n");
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
    if (result.is_out) row["out"] = true;
    if (!result.team.empty()) row["team"] = result.team;
    if (result.rank != 0) row["rank"] = result.rank;
    if (result.stars) row["stars"] = *result.stars;
    if (result.score) row["score"] = *result.score;
    results.push_back(std::move(row));
  }
  Json json{
      {"ticks", outcome.ticks}, {"hash", hash_text(outcome.hash)}, {"results", std::move(results)}};
  for (const TeamResult& team : outcome.teams) {
    json["teams"].push_back({{"place", team.place},
                             {"name", team.name},
                             {"score", team.score ? Json(*team.score) : Json()}});
  }
  if (!outcome.failure.empty()) json["failure"] = outcome.failure;
  return json;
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
