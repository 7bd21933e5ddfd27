#ifndef HOOKLINE_ANALYSIS_POSE_PLAYBACK_HPP
#define HOOKLINE_ANALYSIS_POSE_PLAYBACK_HPP

#include "analysis/laps.hpp"
#include "recording/playback.hpp"

namespace hookline {

// For drawing wheels, of which poses say nothing.
inline constexpr std::uint8_t kRestingTravel = 75;

// Plays any simulation version's recording. The state has the cars' motion, laps and places,
// people's inputs, and the mode's counters and entities; the setup is a stand-in to draw with, and
// not one to simulate.
class PosePlayback final : public Playback {
 public:
  // `today` supplies the kinds of vehicle and mode; the recording gives the cars their shapes.
  PosePlayback(const Recording& recording, const Tuning& today);

  const std::shared_ptr<const Setup>& setup() const override { return setup_; }
  const RaceState& state() const override { return state_; }
  void seek(std::uint32_t ticks) override;
  std::span<const Event> step() override;

 private:
  void move_car(std::size_t index);
  void count_laps(std::size_t seat);

  const Recording& recording_;
  PoseReader poses_;
  BlockCache blocks_;
  LapRecord laps_;
  std::shared_ptr<const Setup> setup_;
  RaceState state_;
};

}  // namespace hookline

#endif
