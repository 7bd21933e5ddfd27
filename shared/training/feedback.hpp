#ifndef HOOKLINE_TRAINING_FEEDBACK_HPP
#define HOOKLINE_TRAINING_FEEDBACK_HPP

#include <array>

#include "sim/events.hpp"
#include "sim/setup.hpp"
#include "sim/state.hpp"

namespace hookline {

// What an agent is told beside its observation: how it stands, and then what a reward can be made
// of.
inline constexpr auto kFacts =
    std::to_array<std::string_view>({"terminated", "truncated", "tick", "place", "laps", "distance",
                                     "time_s", "best_lap_s", "respawns"});
inline constexpr auto kRewardTerms = std::to_array<std::string_view>(
    {"progress", "places", "score", "finish", "crash", "respawn", "off_road"});

// One agent's column, in a table with a row for each fact and then for each term.
struct FeedbackColumn {
  float* first = nullptr;
  std::size_t stride = 1;
};

// Follows one car from action to action.
class Scorekeeper {
 public:
  Scorekeeper() = default;
  Scorekeeper(const Setup& setup, const RaceState& state, std::size_t seat);

  void note(std::span<const Event> events);
  // The terms are what has changed since the last call.
  void report(const Setup& setup, const RaceState& state, bool is_over, FeedbackColumn column);

 private:
  std::size_t seat_ = 0;
  Progress before_;
  double score_ = 0;
  float crashes_ = 0;
};

}  // namespace hookline

#endif
