#include "sim/results.hpp"

#include <algorithm>

#include "sim/modes/rules.hpp"

namespace hookline {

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
                  .respawns = car.progress.respawns};
    if (setup.rules->rate != nullptr) setup.rules->rate(setup, car, result);
    outcome.results.push_back(std::move(result));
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

void award_points(std::vector<CupStanding>& standings, const Outcome& outcome,
                  const std::vector<int>& points, std::span<const std::string> keys) {
  std::vector<CupStanding> updated;
  for (const Result& result : outcome.results) {
    const std::size_t index = updated.size();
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
