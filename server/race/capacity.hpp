#ifndef HOOKLINE_RACE_CAPACITY_HPP
#define HOOKLINE_RACE_CAPACITY_HPP

// The thread's load is taken to be proportional to the weight of its races. Weight that has been
// there for a while is proven: its cost shows in the share of time that the thread is busy. A race
// is cheapest on the grid and dearest at the first corner, so newer weight is reckoned at more than
// any has been seen to cost. There is time for another race while both together leave a reserve.

#include <algorithm>

namespace hookline {

class Capacity {
 public:
  // A connection costs about as much as four cars do.
  static double weight_of(std::size_t cars, std::size_t connections) {
    return static_cast<double>(cars + 4 * connections);
  }

  // Over the last `seconds`, races of this weight left the thread busy for `busy_seconds`.
  void note(double seconds, double busy_seconds, double weight) {
    constexpr double kBusyMemory = 2;  // both in seconds
    constexpr double kWeightMemory = 8;
    busy_ +=
        (busy_seconds / std::max(seconds, 1e-9) - busy_) * std::min(seconds / kBusyMemory, 1.0);
    proven_weight_ += (weight - proven_weight_) * std::min(seconds / kWeightMemory, 1.0);
  }
  double busy_share() const { return busy_; }

  bool has_time_for(double running_weight) const {
    constexpr double kBusiest = 0.75;
    constexpr double kAlwaysFits = 1000;
    constexpr double kDearestUnit = 1.5e-4;
    const double unproven = std::max(running_weight - proven_weight_, 0.0);
    return running_weight < kAlwaysFits || busy_ + unproven * kDearestUnit < kBusiest;
  }

 private:
  double busy_ = 0;
  double proven_weight_ = 0;
};

}  // namespace hookline

#endif
