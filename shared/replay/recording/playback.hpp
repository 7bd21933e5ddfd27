#ifndef HOOKLINE_RECORDING_PLAYBACK_HPP
#define HOOKLINE_RECORDING_PLAYBACK_HPP

#include "recording/recording.hpp"

namespace hookline {

// A recorded race, at some tick. The recording must outlive it.
class Playback {
 public:
  Playback() = default;
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  virtual ~Playback() = default;

  // That of the race's start.
  virtual const std::shared_ptr<const Setup>& setup() const = 0;
  virtual const RaceState& state() const = 0;
  // To the state after that many ticks. Refuses more than were recorded.
  virtual void seek(std::uint32_t ticks) = 0;
  // While state().clock.tick is below the recording's ticks(). Valid until the next call.
  virtual std::span<const Event> step() = 0;
  virtual std::span<const Contact> contacts() const { return {}; }

 protected:
  static void check_reaches(const Recording& recording, std::uint32_t ticks);
};

// Runs the recorded inputs through the simulation.
class Resimulation final : public Playback {
 public:
  explicit Resimulation(const Recording& recording);
  Resimulation(const Recording& recording, SetupHistory history);

  const std::shared_ptr<const Setup>& setup() const override { return history().front().setup; }
  const RaceState& state() const override { return state_; }
  // Always from the nearest keyframe.
  void seek(std::uint32_t ticks) override;
  std::span<const Event> step() override;
  std::span<const Contact> contacts() const override { return simulation_.contacts(); }

  const SetupHistory& history() const { return simulation_.history(); }
  Outcome outcome() const { return outcome_of(simulation_.setup_of(state_), state_); }
  // After a step: the block that holds it, and whether it gave the hash that was recorded.
  const TickBlock& block() { return blocks_.at(state_.clock.tick - 1); }
  bool agrees();

 private:
  const Recording& recording_;
  BlockCache blocks_;
  RetunedSimulation simulation_;
  RaceState state_;
};

}  // namespace hookline

#endif
