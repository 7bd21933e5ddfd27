#include "sim/results.hpp"

#include <algorithm>

#include "sim/modes/rules.hpp"

namespace hookline {

namespace {

// Sets each result's rank, if there are ties.
void rank_ties(const Setup& setup, const RaceState& state, std::vector<Result>& results) {
  bool has_tie = false;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const bool is_tie =
        i > 0 && compare_cars(setup.outline, state, results[i - 1].seat, results[i].seat) == 0;
    results[i].rank = is_tie ? results[i - 1].rank : results[i].place;
    has_tie = has_tie || is_tie;
  }
  for (Result& result : results) result.rank *= has_tie ? 1 : 0;
}

void order_by_team(const Setup& setup, const RaceState& state, Outcome& outcome) {
  const ModeOutline& outline = setup.outline;
  for (std::size_t team = 0; team < outline.teams.size(); ++team) {
    const Value score = outline.team_ranking.empty()
                            ? Value{0, Value::kNil}
                            : state.mode.values[outline.slot_of(ModeOutline::kOfTeam, team,
                                                                outline.team_ranking[0].variable)];
    outcome.teams.push_back(
        {state.mode.team_places[team], outline.teams[team].name,
         score.kind == Value::kNumber ? std::optional(score.number) : std::nullopt});
  }
  for (Result& result : outcome.results) {
    const TeamResult& team = outcome.teams.at(state.cars[result.seat].status.team);
    result.team = team.name;
    result.rank = team.place;
  }
  std::ranges::stable_sort(outcome.teams, {}, &TeamResult::place);
  std::ranges::stable_sort(outcome.results, {}, &Result::rank);
  for (int place = 0; Result & result : outcome.results) result.place = ++place;
}

}  // namespace

Outcome outcome_of(const Setup& setup, const RaceState& state) {
  const auto seconds = [](std::uint32_t subticks) {
    return subticks / (double{kSubticks} * kTickRate);
  };
  const std::uint32_t raced =
      (std::max(state.clock.tick, setup.go_tick) - setup.go_tick) * kSubticks;
  Outcome outcome{state.clock.tick, hash_of(state)};
  for (const std::uint8_t seat : state.order) {
    const Car& car = state.cars[seat];
    const Entrant& entrant = setup.options.entrants[seat];
    Result result{.place = car.progress.place,
                  .seat = seat,
                  .name = entrant.name,
                  .vehicle = entrant.vehicle,
                  .finished = car.finished(),
                  .time_s = seconds(car.finished() ? car.progress.finish_time : raced),
                  .best_lap_s = seconds(car.progress.best_lap),
                  .laps = setup.laps_done(car),
                  .respawns = car.progress.respawns,
                  .score = setup.car_value(state, seat, "score"),
                  .is_out = car.is_out()};
    if (const std::optional stars = setup.car_value(state, seat, "stars")) {
      result.stars = static_cast<int>(std::clamp(*stars, 0.0, 5.0));
    }
    if (setup.rules->rate != nullptr) setup.rules->rate(setup, state, result);
    outcome.results.push_back(std::move(result));
  }
  if (setup.outline.teams.empty()) {
    rank_ties(setup, state, outcome.results);
  } else {
    order_by_team(setup, state, outcome);
  }
  return outcome;
}

namespace {

std::string key_in(std::span<const std::string> keys, std::size_t seat) {
  return seat < keys.size() ? keys[seat] : std::string();
}

auto find_standing(const std::vector<CupStanding>& standings, const std::string& name,
                   const std::string& key) {
  return std::ranges::find_if(standings, [&](const CupStanding& standing) {
    return standing.key.empty() ? standing.name == name : standing.key == key;
  });
}

}  // namespace

std::vector<std::uint8_t> cup_grid(const std::vector<CupStanding>& standings,
                                   const RaceOptions& options, std::span<const std::string> keys) {
  std::vector<int> points;
  for (const Entrant& entrant : options.entrants) {
    const auto found = find_standing(standings, entrant.name, key_in(keys, points.size()));
    points.push_back(found != standings.end() ? found->points : 0);
  }
  return draw_grid(points, options.seed);
}

// Those ahead get fewer points, and all get fewer than a newcomer's none.
std::vector<CupStanding> qualifying_order(const Outcome& outcome,
                                          std::span<const std::string> keys) {
  std::vector<CupStanding> order;
  for (const Result& result : outcome.results) {
    order.push_back({result.name, result.place - 1 - int{kMaxSeats}, key_in(keys, result.seat)});
  }
  return order;
}

void award_points(std::vector<CupStanding>& standings, const Outcome& outcome,
                  const std::vector<int>& points, std::span<const std::string> keys) {
  std::vector<CupStanding> updated;
  for (const Result& result : outcome.results) {
    const std::size_t index =
        result.team.empty() && result.rank != 0 ? result.rank - 1 : updated.size();
    const bool scores = result.finished && !result.has_left && index < points.size();
    CupStanding standing{result.name, scores ? points[index] : 0, key_in(keys, result.seat)};
    if (const auto before = find_standing(standings, standing.name, standing.key);
        before != standings.end()) {
      standing.points += before->points;
      standings.erase(before);
    }
    updated.push_back(std::move(standing));
  }
  standings.insert(standings.begin(), updated.begin(), updated.end());
  std::ranges::stable_sort(standings, std::greater{}, &CupStanding::points);
}

}  // namespace hookline
