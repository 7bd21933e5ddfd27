#ifndef HOOKLINE_ANALYSIS_DIFFERENCES_HPP
#define HOOKLINE_ANALYSIS_DIFFERENCES_HPP

// Two versions of something in a race, compared field by field.

#include "recording/recording.hpp"

namespace hookline {

struct Difference {
  std::string_view source;  // "setup", "input", "state", "event", "pose", "keyframe" or "result"
  std::optional<std::uint32_t> tick;
  std::optional<std::size_t> car;
  std::string field;  // such as "body.position.x"
  std::string a;
  std::string b;
};

using Differences = std::vector<Difference>;

// Adds what differs to a list. Where the two have different numbers of cars, it takes those of
// both.
class Comparison {
 public:
  Comparison(Differences& found, std::string_view source, std::optional<std::uint32_t> tick = {})
      : found_(&found), source_(source), tick_(tick) {}

  void inputs(std::span<const Input> a, std::span<const Input> b) const;
  // Every byte belongs to some field, and numbers are compared by their bits.
  void states(const RaceState& a, const RaceState& b) const;
  // Only the first pair that differs.
  void events(std::span<const Event> a, std::span<const Event> b) const;
  void poses(std::span<const CarPose> a, std::span<const CarPose> b) const;
  void outcomes(const Outcome& a, const Outcome& b) const;
  // Options, track and tuning.
  void setups(const Recording& a, const Recording& b) const;
  void texts(std::string field, std::string a, std::string b,
             std::optional<std::size_t> car = {}) const;

 private:
  Differences* found_;
  std::string_view source_;
  std::optional<std::uint32_t> tick_;
};

}  // namespace hookline

#endif
