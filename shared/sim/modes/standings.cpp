#include <utility>

#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

template <class Number>
int higher(Number a, Number b) {
  return (a > b ? 1 : 0) - (a < b ? 1 : 0);
}

// A time of 0 stands for none, which wraps round to the latest.
int earlier(std::uint32_t a, std::uint32_t b) { return higher(b - 1, a - 1); }

std::uint32_t time_home(const Car& car) { return car.is_out() ? 0 : car.progress.finish_time; }

int compare_values(const ModeOutline& outline, const RaceState& state, ModeOutline::Scope scope,
                   RankKey key, std::size_t a, std::size_t b) {
  const std::vector<Value>& values = state.mode.values;
  const Value& first = values[outline.slot_of(scope, a, key.variable)];
  const Value& second = values[outline.slot_of(scope, b, key.variable)];
  if (first.kind == Value::kNil || second.kind == Value::kNil) {
    return higher(first.kind != Value::kNil, second.kind != Value::kNil);
  }
  return higher(first.number, second.number) * (key.kind == RankKey::kLowest ? -1 : 1);
}

void rank_teams(const ModeOutline& outline, RaceState& state) {
  const auto is_ahead = [&](std::size_t a, std::size_t b) {
    for (const RankKey key : outline.team_ranking) {
      const int order = compare_values(outline, state, ModeOutline::kOfTeam, key, a, b);
      if (order != 0) return order > 0;
    }
    return false;
  };
  for (std::size_t team = 0; team < outline.teams.size(); ++team) {
    std::uint8_t& place = state.mode.team_places[team] = 1;
    for (std::size_t other = 0; other < outline.teams.size(); ++other) {
      if (is_ahead(other, team)) ++place;
    }
  }
}

}  // namespace

int compare_cars(const ModeOutline& outline, const RaceState& state, std::size_t a, std::size_t b) {
  const Car& first = state.cars[a];
  const Car& second = state.cars[b];
  for (const RankKey key : outline.ranking) {
    int order = 0;
    switch (key.kind) {
      case RankKey::kCourse:
        order = earlier(time_home(first), time_home(second));
        if (order == 0) order = higher(first.progress.distance, second.progress.distance);
        break;
      case RankKey::kSurvival:
        order = -earlier(first.is_out() ? first.progress.finish_time : 0,
                         second.is_out() ? second.progress.finish_time : 0);
        break;
      case RankKey::kFinished: order = higher(time_home(first) != 0, time_home(second) != 0); break;
      case RankKey::kBestLap:
        order = earlier(first.progress.best_lap, second.progress.best_lap);
        break;
      default: order = compare_values(outline, state, ModeOutline::kOfCar, key, a, b);
    }
    if (order != 0) return order;
  }
  return 0;
}

void Mode::rank(const Tick& tick) {
  RaceState& state = tick.state;
  // Insertion sort: last tick's order is nearly right, and it settles ties.
  std::vector<std::uint8_t>& order = state.order;
  for (std::size_t i = 1; i < order.size(); ++i) {
    for (std::size_t j = i;
         j > 0 && compare_cars(tick.setup.outline, state, order[j], order[j - 1]) > 0; --j) {
      std::swap(state.cars[order[j]].progress.place, state.cars[order[j - 1]].progress.place);
      std::swap(order[j], order[j - 1]);
    }
  }
  rank_teams(tick.setup.outline, state);
}

}  // namespace hookline
