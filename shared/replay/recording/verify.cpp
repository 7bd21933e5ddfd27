#include "recording/verify.hpp"

#include <algorithm>

#include "recording/playback.hpp"
#include "wire/world_items.hpp"

namespace hookline {

Stretches::Stretches(const Recording& recording)
    : recording_(recording),
      history_(recording.history(recording.setup())),
      keyframes_(recording.keyframe_ticks()) {}

std::size_t Stretches::index_of(std::uint32_t tick) const {
  return std::ranges::upper_bound(keyframes_, tick) - keyframes_.begin();
}

std::uint32_t Stretches::first_tick(std::size_t index) const {
  return index == 0 ? 0 : keyframes_[index - 1];
}

std::uint32_t Stretches::end_tick(std::size_t index) const {
  return index < keyframes_.size() ? keyframes_[index] : recording_.ticks();
}

Verdict Stretches::verify(std::size_t index) const {
  Resimulation race(recording_, history_);
  race.seek(first_tick(index));
  const RaceState& state = race.state();
  const auto verdict = [&](std::uint32_t tick, const char* mismatch) {
    return Verdict{tick, hash_of(state), mismatch};
  };
  const std::uint32_t end = end_tick(index);
  World world;
  for (std::uint32_t tick = first_tick(index); tick < end; ++tick) {
    if (state.over()) return verdict(tick, "the race is over, but the recording goes on");
    const std::span events = race.step();
    if (!race.agrees()) return verdict(tick, "the state differs");
    const TickBlock& block = race.block();
    if (!std::ranges::equal(events, block.events_at(tick))) {
      return verdict(tick, "the events differ");
    }
    if (const std::span poses = block.poses_after(tick);
        !poses.empty() && !std::ranges::equal(poses, state.cars, {}, {}, rounded_pose)) {
      return verdict(tick, "the poses differ");
    }
    if (tick % kTicksPerPose == 0) {
      capture_world(race.setup()->outline, state, WorldFor::kRecording, world);
      if (world != block.world_after(tick))
        return verdict(tick, "the counters or the entities differ");
    }
  }
  if (index < keyframes_.size()) {
    return verdict(end, recording_.keyframe_at(end) == save_state(state) ? "" : kKeyframeDiffers);
  }
  // A script fails in the middle of a tick that is not recorded.
  const bool results_differ = recording_.outcome() && recording_.outcome()->failure.empty() &&
                              (*recording_.outcome() != race.outcome() || !state.over());
  return verdict(end, results_differ ? kResultsDiffer : "");
}

Verdict verify(const Recording& recording) {
  const Stretches stretches(recording);
  Verdict verdict;
  for (std::size_t index = 0; index < stretches.count() && verdict.mismatch.empty(); ++index) {
    verdict = stretches.verify(index);
  }
  return verdict;
}

}  // namespace hookline
