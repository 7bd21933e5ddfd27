#ifndef HOOKLINE_SIM_RESULTS_HPP
#define HOOKLINE_SIM_RESULTS_HPP

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hookline {

struct Setup;
struct RaceOptions;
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
  bool has_left = false;  // its player did not earn it, so it comes after all who did
  bool is_out = false;    // it finished by being eliminated, at `time_s`
  std::string team;
  int rank = 0;  // for ratings: the same throughout a team or a tie; 0 where there is neither

  friend bool operator==(const Result&, const Result&) = default;
};

struct TeamResult {
  int place = 0;  // the same for a tie
  std::string name;
  std::optional<double> score;

  friend bool operator==(const TeamResult&, const TeamResult&) = default;
};

// How a race ended, or how it stands.
struct Outcome {
  std::uint32_t ticks = 0;
  std::uint64_t hash = 0;
  std::vector<Result> results;    // by place, which with teams is by team first
  std::vector<TeamResult> teams;  // by place
  std::string failure;            // of the mode's script, which ended the race unrated

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

Outcome outcome_of(const Setup& setup, const RaceState& state);

struct CupStanding {
  std::string name;
  int points = 0;
  std::string key;  // a player's; one without goes by name
};

// In the next two, `keys` are those of the first seats.

// Adds a race to a cup, in which `points` go by place to those who finished and did not leave. The
// standings stay sorted, with ties going to the better place in this race.
void award_points(std::vector<CupStanding>& standings, const Outcome& outcome,
                  const std::vector<int>& points, std::span<const std::string> keys = {});
// Standings for which cup_grid() puts the winner of a qualifying session first, and newcomers last.
std::vector<CupStanding> qualifying_order(const Outcome& outcome,
                                          std::span<const std::string> keys = {});
// The cup's leader starts last.
std::vector<std::uint8_t> cup_grid(const std::vector<CupStanding>& standings,
                                   const RaceOptions& options,
                                   std::span<const std::string> keys = {});

}  // namespace hookline

#endif
