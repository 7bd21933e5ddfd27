#ifndef HOOKLINE_ANALYSIS_DIFF_HPP
#define HOOKLINE_ANALYSIS_DIFF_HPP

#include "analysis/differences.hpp"

namespace hookline {

struct RaceDiff {
  Differences setup;
  std::optional<std::uint32_t> tick;  // the first in which the races differ
  // From the earliest on. They are all of that tick if both races can be re-simulated there;
  // otherwise they are the first inputs, events, poses and keyframes that differ.
  Differences race;
  std::string limit;  // why they could not be; empty if they could

  bool is_empty() const { return setup.empty() && !tick; }
};

// Works on any simulation versions. When the race started, and who joined or left, do not count.
RaceDiff diff(const Recording& a, const Recording& b);

// The earliest differences of each kind, between two tellings of one race.
class Traces {
 public:
  void compare(std::uint32_t tick, std::span<const Event> a, std::span<const Event> b);
  void compare(std::uint32_t tick, std::span<const CarPose> a, std::span<const CarPose> b);
  void compare(std::uint32_t tick, std::span<const Input> a, std::span<const Input> b);
  // Of the states after the tick.
  void compare_keyframes(std::uint32_t tick, const RaceState& a, const RaceState& b);

  const Differences& found() const { return found_; }
  bool has(std::string_view source) const;

 private:
  Differences found_;
};

}  // namespace hookline

#endif
