#ifndef HOOKLINE_RECORDING_RETUNING_HPP
#define HOOKLINE_RECORDING_RETUNING_HPP

// Races whose tuning changes on the way, as it does in a what-if branch.

#include "recording/chunk_file.hpp"
#include "sim/simulation.hpp"

namespace hookline {

inline constexpr ChunkTag kRetuningChunk{'T', 'U', 'N', 'E'};
inline constexpr std::size_t kMaxRetunings = 16;

struct TuningText {
  std::uint32_t first_tick = 0;
  std::string text;
};

struct SetupPeriod {
  std::uint32_t first_tick = 0;
  std::shared_ptr<const Setup> setup;
};

// In order, from tick 0. An ordinary race has one period.
using SetupHistory = std::vector<SetupPeriod>;

const SetupPeriod& period_of(const SetupHistory& history, std::uint32_t tick);

std::shared_ptr<const Setup> with_tuning(const Setup& setup, Tuning tuning);
// Refuses a setup that could not take over the other's state in mid-race.
void check_can_follow(const Setup& before, const Setup& after);

// To and from a chunk's payload.
Bytes pack_retuning(const Tuning& tuning);
std::string unpack_retuning(ByteSpan payload);

// Steps each tick with the setup of its period.
class RetunedSimulation {
 public:
  explicit RetunedSimulation(SetupHistory history);

  const SetupHistory& history() const { return history_; }
  // The one that took the last step to this state.
  const Setup& setup_of(const RaceState& state) const;
  std::span<const Event> step(RaceState& state, std::span<const Input> inputs);
  std::span<const Contact> contacts() const { return simulation_.contacts(); }

 private:
  SetupHistory history_;
  const Setup* simulated_;
  Simulation simulation_;
};

}  // namespace hookline

#endif
