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

void award_points(std::vector<CupStanding>& standings, const Outcome& outcome,
                  const std::vector<int>& points) {
  std::vector<CupStanding> updated;
  for (const Result& result : outcome.results) {
    const std::size_t index = updated.size();
    CupStanding standing{result.name, result.finished && index < points.size() ? points[index] : 0};
    if (const auto before = std::ranges::find(standings, result.name, &CupStanding::name);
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
