#ifndef HOOKLINE_SERVER_CAPACITY_HPP
#define HOOKLINE_SERVER_CAPACITY_HPP

#include <algorithm>

namespace hookline {

// Whether the races' thread has time for one more race, judged by how busy those it has keep it.
class Capacity {
 public:
  // A connection costs about as much as four cars do.
  static double weight_of(std::size_t cars, std::size_t connections) {
    return static_cast<double>(cars + 4 * connections);
  }

  // Over the last `seconds`, races of this weight left the thread busy for `busy_seconds`.
  void note(double seconds, double busy_seconds, double weight) {
    constexpr double kMemory = 3;  // seconds
    const double share = std::min(seconds / kMemory, 1.0);
    busy_ += (busy_seconds / std::max(seconds, 1e-9) - busy_) * share;
    weight_ += (weight - weight_) * share;
  }
  double busy_share() const { return busy_; }

  // Races that have only just started count in full, before the averages know of them.
  bool has_time_for(double running_weight) const {
    constexpr double kBusiest = 0.8;
    constexpr double kAlwaysFits = 1000;
    return running_weight < kAlwaysFits || busy_ * running_weight < kBusiest * weight_;
  }

 private:
  double busy_ = 0;
  double weight_ = 0;
};

}  // namespace hookline

#endif
