#ifndef HOOKLINE_RECORDING_VERIFY_HPP
#define HOOKLINE_RECORDING_VERIFY_HPP

#include "recording/recording.hpp"

namespace hookline {

inline constexpr const char* kKeyframeDiffers = "the keyframe differs";
inline constexpr const char* kResultsDiffer = "the results differ";

struct Verdict {
  std::uint32_t ticks = 0;  // that agree; after a mismatch, the first tick that differs
  std::uint64_t hash = 0;
  std::string mismatch;  // what differs; empty if nothing does
};

// A recording cut at its keyframes. A stretch starts from one keyframe and must arrive at the next,
// so stretches can be checked in any order and on any threads, and all agree only if the race does.
class Stretches {
 public:
  // Refuses another simulation version.
  explicit Stretches(const Recording& recording);

  const SetupHistory& history() const { return history_; }
  std::size_t count() const { return keyframes_.size() + 1; }
  // Of the one that holds a tick.
  std::size_t index_of(std::uint32_t tick) const;
  std::uint32_t first_tick(std::size_t index) const;
  std::uint32_t end_tick(std::size_t index) const;
  Verdict verify(std::size_t index) const;

 private:
  const Recording& recording_;
  SetupHistory history_;
  std::vector<std::uint32_t> keyframes_;
};

// Re-simulates the recorded inputs and compares every hash, event, pose, keyframe and result.
Verdict verify(const Recording& recording);

}  // namespace hookline

#endif
