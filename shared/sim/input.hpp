#ifndef HOOKLINE_SIM_INPUT_HPP
#define HOOKLINE_SIM_INPUT_HPP

#include <cstdint>

#include "math/vec.hpp"

namespace hookline {

inline constexpr int kTickRate = 60;
inline constexpr float kTickSeconds = 1.0F / kTickRate;

inline std::uint32_t ticks_in(float seconds) {
  return static_cast<std::uint32_t>(nearest_int(seconds * kTickRate));
}

// The share of the way to a target that easing at `rate` covers in one tick.
constexpr float easing(float rate) { return lesser(1, rate * kTickSeconds); }

// What one seat does during one tick.
struct Input {
  enum Button : std::uint16_t {
    kDrift = 1U << 0U,  // the drifter's handbrake
    kItem = 1U << 1U,
    kAbility = 1U << 2U,
    kGrapple = 1U << 3U,  // held for as long as the rope should hold
    kJump = 1U << 4U,
    kSprint = 1U << 5U,
    kAttack = 1U << 6U,
    kRespawn = 1U << 7U,
    kByProgram = 1U << 14U,  // a client's word that no person chose this; it changes no race
    kAutopilot = 1U << 15U,  // the seat's bot drives; only the server may ask for that
  };

  std::int8_t steer = 0;     // -127 left to 127 right
  std::int8_t throttle = 0;  // -127 brake or reverse to 127 ahead
  std::uint16_t buttons = 0;
  std::uint16_t camera_yaw = 0;  // 65536ths of a turn to the left of +Z; only rockets use it

  static std::int8_t axis(float value) {
    return static_cast<std::int8_t>(nearest_int(clamp_size(value, 1) * 127));
  }
  float steer_amount() const { return greater(static_cast<float>(steer) * (1.0F / 127), -1); }
  float throttle_amount() const { return greater(static_cast<float>(throttle) * (1.0F / 127), -1); }
  bool holds(Button button) const { return (buttons & button) != 0; }
  void hold(Button button) { buttons |= button; }

  friend bool operator==(const Input&, const Input&) = default;
};

inline constexpr Input kAutopilot{.buttons = Input::kAutopilot};

}  // namespace hookline

#endif
