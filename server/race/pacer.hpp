#ifndef HOOKLINE_RACE_PACER_HPP
#define HOOKLINE_RACE_PACER_HPP

#include "race/live_race.hpp"
#include "system/worker_pool.hpp"

namespace hookline {

// Steps the races, each on its beat, and knows how many more there is time for.
class Pacer {
 public:
  explicit Pacer(const Settings& settings);

  // `races` are all that there are.
  void step(std::span<LiveRace* const> races, double now);
  double next_tick_at() const { return next_tick_at_; }

  void note_load(double seconds, double busy_seconds);
  // Strict races take all the time that there is, however few they are.
  bool is_full() const { return !is_strict_ && !capacity_.has_time_for(weight_); }
  void add_to(Status& status) const;

 private:
  // To those that are due to start.
  void give_slots(std::span<LiveRace* const> races, double now);

  const bool is_strict_;
  const std::uint32_t ticks_per_snapshot_;
  WorkerPool workers_;
  Capacity capacity_;
  double weight_ = 0;
  std::vector<LiveRace*> due_;
  std::vector<double> lateness_;
  Histogram all_lateness_;
  double next_tick_at_ = 0;
};

}  // namespace hookline

#endif
