#ifndef HOOKLINE_SIM_MODES_RULES_HPP
#define HOOKLINE_SIM_MODES_RULES_HPP

#include <memory>
#include <span>
#include <string_view>

#include "sim/results.hpp"
#include "sim/tick.hpp"

namespace hookline {

// A mode at work in one Simulation. Whatever must outlast a tick is in RaceState::mode, as its
// outline declares. Clients never run one. The calls come in this order, after the cars have moved.
class Mode {
 public:
  Mode() = default;
  Mode(const Mode&) = delete;
  Mode& operator=(const Mode&) = delete;
  virtual ~Mode() = default;

  // In the first tick only.
  virtual void start(const Tick& /*tick*/) {}
  // Reacts to the tick's events, and may set the bots' goals.
  virtual void update(const Tick& /*tick*/) {}
  // Once no car is worth waiting for.
  virtual bool is_over(const Tick& tick);
  // By the outline's keys.
  virtual void rank(const Tick& tick);
  // In the last tick only. The cars are then ranked once more.
  virtual void end(const Tick& /*tick*/) {}
};

// A number that rules read from the table of their name, such as [delivery].
struct RuleNumber {
  std::string_view name;
  float low = 0;
  float high = 0;
};

struct ModeRules {
  std::string_view name;
  ModeOutline (*outline)(const Tuning&, const ModeSpec&) = nullptr;
  std::unique_ptr<Mode> (*make)(const Setup&) = nullptr;
  std::span<const RuleNumber> numbers;
  // Optional. A result already has the car's variables `score` and `stars`, if there are any.
  void (*rate)(const Setup&, const RaceState&, Result&) = nullptr;
};

std::span<const ModeRules> mode_rules();

inline ModeOutline outline_of(const Tuning& tuning, const ModeSpec& mode) {
  return mode_rules()[mode.rules].outline(tuning, mode);
}

template <class AMode>
std::unique_ptr<Mode> make_mode(const Setup& setup) {
  if constexpr (std::is_constructible_v<AMode, const Setup&>) {
    return std::make_unique<AMode>(setup);
  } else {
    return std::make_unique<AMode>();
  }
}

// standings.cpp: positive if seat `a` ranks ahead of `b`, and 0 for a tie.
int compare_cars(const ModeOutline& outline, const RaceState& state, std::size_t a, std::size_t b);

}  // namespace hookline

#endif
