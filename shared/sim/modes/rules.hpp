#ifndef HOOKLINE_SIM_MODES_RULES_HPP
#define HOOKLINE_SIM_MODES_RULES_HPP

#include <span>
#include <string_view>

#include "sim/results.hpp"
#include "sim/tick.hpp"

namespace hookline {

// What a mode adds to driving the course. Each function is optional.
struct ModeRules {
  std::string_view name;
  void (*start)(const Setup&, Car&) = nullptr;
  // Runs at the end of a tick, when its events are known.
  void (*update)(const Tick&) = nullptr;
  // Adds stars or a score to a seat's result.
  void (*rate)(const Setup&, const Car&, Result&) = nullptr;
  bool ranks_by_score = false;
  bool has_slipstream = false;
};

std::span<const ModeRules> mode_rules();

struct DeliveryRating {
  double total = 0;
  int stars = 0;
};

DeliveryRating rate_delivery(const Tuning::Delivery& delivery, double seconds, double food);

}  // namespace hookline

#endif
