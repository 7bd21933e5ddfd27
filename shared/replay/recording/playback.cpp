#include "recording/playback.hpp"

#include "base/error.hpp"

namespace hookline {

void Playback::check_reaches(const Recording& recording, std::uint32_t ticks) {
  if (ticks > recording.ticks()) {
    refuse(recording.origin(), ": the recording ends at tick ", recording.ticks(), ", before tick ",
           ticks);
  }
}

Resimulation::Resimulation(const Recording& recording)
    : Resimulation(recording, recording.history(recording.setup())) {}

Resimulation::Resimulation(const Recording& recording, SetupHistory history)
    : recording_(recording),
      blocks_(recording),
      simulation_(std::move(history)),
      state_(starting_state(*setup())) {}

void Resimulation::seek(std::uint32_t ticks) {
  check_reaches(recording_, ticks);
  state_ = recording_.state_saved_by(history(), ticks);
  while (state_.clock.tick < ticks) step();
}

std::span<const Event> Resimulation::step() {
  return simulation_.step(state_, blocks_.at(state_.clock.tick).inputs_at(state_.clock.tick));
}

bool Resimulation::agrees() {
  return static_cast<std::uint32_t>(hash_of(state_)) == block().hash_after(state_.clock.tick - 1);
}

}  // namespace hookline
