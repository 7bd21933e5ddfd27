#ifndef HOOKLINE_RACE_SYNC_POLICY_HPP
#define HOOKLINE_RACE_SYNC_POLICY_HPP

#include <limits>

#include "race/input_buffer.hpp"
#include "race/race_opening.hpp"
#include "race/tick_schedule.hpp"
#include "race/viewer.hpp"
#include "settings/settings.hpp"

namespace hookline {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

// The parts of a race that decide when it steps.
struct Lockstep {
  TickSchedule schedule;
  std::vector<Viewer> viewers;
  std::vector<InputBuffer> inputs;       // by seat, for the players
  std::shared_ptr<RaceJournal> journal;  // null if the race is not recorded
};

// All that differs between deadline and strict mode. `tick` is the one that the race is at.
class SyncPolicy {
 public:
  struct Delivery {
    Channel channel = Channel::kUnreliable;
    float seconds = 0;  // of the client's bandwidth that pay for it
  };

  static std::unique_ptr<SyncPolicy> from(const Settings& settings);

  SyncPolicy() = default;
  SyncPolicy(const SyncPolicy&) = delete;
  SyncPolicy& operator=(const SyncPolicy&) = delete;
  virtual ~SyncPolicy() = default;

  virtual double due_at(const Lockstep& race, std::uint32_t tick) const = 0;
  // When it is due. Returns the tick to step to.
  virtual std::uint32_t begin_step(Lockstep& race, std::uint32_t tick, double now) = 0;
  // Of the snapshot after a step; nothing if this viewer gets none.
  virtual std::optional<Delivery> delivery(const Lockstep& race, Viewer& viewer,
                                           bool is_snapshot_tick, double now) = 0;
};

}  // namespace hookline

#endif
