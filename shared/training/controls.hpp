#ifndef HOOKLINE_TRAINING_CONTROLS_HPP
#define HOOKLINE_TRAINING_CONTROLS_HPP

#include <array>
#include <span>
#include <string>
#include <vector>

#include "sim/state.hpp"

namespace hookline {

struct Control {
  std::string_view name;
  std::uint16_t button = 0;  // none for the two axes
};

inline constexpr std::array<Control, 11> kControls{{{"steer"},
                                                    {"throttle"},
                                                    {"drift", Input::kDrift},
                                                    {"item", Input::kItem},
                                                    {"ability", Input::kAbility},
                                                    {"grapple", Input::kGrapple},
                                                    {"jump", Input::kJump},
                                                    {"sprint", Input::kSprint},
                                                    {"attack", Input::kAttack},
                                                    {"respawn", Input::kRespawn},
                                                    {"autopilot", Input::kAutopilot}}};

// How an agent acts: a number from -1 to 1 for each of some controls, held for some ticks. A button
// is down above 0.
class Controls {
 public:
  // Refuses an unknown name.
  Controls(const std::vector<std::string>& names, int ticks_per_action);

  std::size_t size() const { return chosen_.size(); }
  std::uint32_t ticks_per_action() const { return ticks_per_action_; }
  // The camera looks along the car, so a rocket too is steered from where it points.
  Input input_for(const float* action, const Car& car) const;
  // Folds one tick's input into the action that stands for all of its ticks, which begins as zeros.
  void add_to_action(Input input, const Car& car, bool is_aimed, float* action) const;

 private:
  std::vector<std::size_t> chosen_;
  std::uint32_t ticks_per_action_;
};

}  // namespace hookline

#endif
