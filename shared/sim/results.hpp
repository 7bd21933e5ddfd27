#ifndef HOOKLINE_SIM_RESULTS_HPP
#define HOOKLINE_SIM_RESULTS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hookline {

struct Setup;
struct RaceState;

struct Result {
  int place = 0;
  int seat = 0;
  std::string name;
  std::string vehicle;
  bool finished = false;
  double time_s = 0;      // for a car that did not finish, for how long it raced
  double best_lap_s = 0;  // 0 without a whole lap
  int laps = 0;
  int respawns = 0;
  std::optional<int> stars;
  std::optional<double> score;

  friend bool operator==(const Result&, const Result&) = default;
};

// How a race ended, or how it stands.
struct Outcome {
  std::uint32_t ticks = 0;
  std::uint64_t hash = 0;
  std::vector<Result> results;  // by place

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

Outcome outcome_of(const Setup& setup, const RaceState& state);

struct CupStanding {
  std::string name;
  int points = 0;
};

// Adds a race to a cup, in which `points` go to the finishers by place. The standings stay sorted,
// with ties going to the better place in this race.
void award_points(std::vector<CupStanding>& standings, const Outcome& outcome,
                  const std::vector<int>& points);

}  // namespace hookline

#endif
