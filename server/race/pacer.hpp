#ifndef HOOKLINE_RACE_PACER_HPP
#define HOOKLINE_RACE_PACER_HPP

#include "race/capacity.hpp"
#include "race/live_race.hpp"
#include "system/worker_pool.hpp"

namespace hookline {

// Steps the races, each on its schedule, and knows how many more there is time for.
class Pacer {
 public:
  explicit Pacer(const Settings& settings);

  // The best for one more race of this weight.
  int free_slot(double weight) const;
  void add(LiveRace& race) { races_.push_back(&race); }
  void remove(const LiveRace& race) { std::erase(races_, &race); }

  // Returns whether a race has reached its last tick.
  bool step(double now);
  // Whether any race has players to keep time for, and if so when the next one is due.
  bool is_keeping_time() const { return weight_ > 0; }
  double next_due_at() const { return next_due_at_; }

  // Over the last `seconds`, the thread was busy for `busy_seconds`.
  void note_load(double seconds, double busy_seconds);
  // Strict races take all the time that there is, however few they are.
  bool is_full() const { return !is_strict_ && !capacity_.has_time_for(weight_); }
  double busy_share() const { return capacity_.busy_share(); }
  const Histogram& lateness() const { return all_lateness_; }
  // Nothing while the races keep time.
  std::string problem() const;

 private:
  struct Due {
    LiveRace* race = nullptr;
    double at = 0;
    double lateness = -1;  // of one that keeps time
    double slip = 0;
  };

  void advance(Due& due, double now) const;

  const bool is_strict_;
  WorkerPool workers_;
  Capacity capacity_;
  std::vector<LiveRace*> races_;
  std::vector<Due> due_;
  double weight_ = 0;
  double next_due_at_ = kNever;
  Histogram all_lateness_;
  double slip_ = 0;  // the seconds that an average race has given up since the last note_load()
  double slip_share_ = 0;
};

}  // namespace hookline

#endif
