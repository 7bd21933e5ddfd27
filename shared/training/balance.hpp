#ifndef HOOKLINE_TRAINING_BALANCE_HPP
#define HOOKLINE_TRAINING_BALANCE_HPP

// Which vehicles and grid slots win, over many races between bots.
//
// The races come in rounds of as many as there are cars. A round deals the vehicles to the slots at
// random, and each of its races moves them on by one, so each vehicle starts once from each slot. A
// vehicle's figure in one race is the mean over its cars, and intervals take races as independent.
// To compare two tunings, both run the same races, and only the difference within each pair is
// looked at.

#include <optional>

#include "sim/setup.hpp"

namespace hookline {

// With a 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
  std::size_t samples = 0;

  bool excludes_zero() const { return low > 0 || high < 0; }
};

// Of one vehicle, or one slot.
struct Showing {
  std::string name;
  Estimate win_rate;
  Estimate place;
  Estimate time_s;  // of those that finished, where there is a finish
  std::size_t starts = 0;
  std::size_t finishes = 0;

  bool has_changed() const {
    return win_rate.excludes_zero() || place.excludes_zero() || time_s.excludes_zero();
  }
};

struct BalancePlan {
  RaceOptions race;  // whose seed decides them all
  std::vector<std::string> vehicles;
  std::size_t races = 0;
};

class BalanceTrial {
 public:
  // Runs all of the races. The results are the same on any number of threads.
  BalanceTrial(const std::shared_ptr<const Course>& course, BalancePlan plan, std::size_t threads);

  std::vector<Showing> by_vehicle() const;
  std::vector<Showing> by_slot() const;
  // For each vehicle, this trial less another of the same plan. The intervals are widened so that
  // all of them together hold in 95% of comparisons.
  std::vector<Showing> changes_from(const BalanceTrial& before) const;

 private:
  struct Start {
    std::size_t vehicle = 0;
    std::size_t slot = 0;
    double win = 0;  // 1 for the first, and for all of a winning team
    double place = 0;
    std::optional<double> time_s;
  };
  using Race = std::vector<Start>;

  Race run(const std::shared_ptr<const Course>& course, std::size_t number) const;
  std::vector<Showing> showings(std::size_t Start::*group, std::size_t count,
                                const BalanceTrial* before) const;
  Showing showing_of(std::size_t Start::*group, std::size_t member,
                     const BalanceTrial* before) const;

  BalancePlan plan_;
  std::vector<Race> races_;
};

}  // namespace hookline

#endif
