#include "c_api/pilots.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "sim/ai/driver.hpp"

namespace hookline {
namespace {

constexpr std::uint32_t kKnownButtons =
    (2 * HOOKLINE_RESPAWN - 1) | HOOKLINE_BY_PROGRAM | HOOKLINE_AUTOPILOT;

Input input_from(const HooklineInput& control, std::uint32_t buttons) {
  const double turns = std::remainder(control.camera_yaw / (2 * std::numbers::pi), 1);
  return {.steer = Input::axis(control.steer),
          .throttle = Input::axis(control.throttle),
          .buttons = static_cast<std::uint16_t>(buttons),
          .camera_yaw = static_cast<std::uint16_t>(std::lround(turns * 65536))};
}

}  // namespace

void Pilots::check(std::span<const HooklineInput> controls) {
  for (const HooklineInput& control : controls) {
    for (const float number : {control.steer, control.throttle, control.camera_yaw}) {
      if (!std::isfinite(number)) refuse("an input holds a number that is not finite");
    }
    if (const std::uint32_t unknown = control.buttons & ~kKnownButtons; unknown != 0) {
      refuse("an input holds the unknown buttons ", unknown);
    }
  }
}

int Pilots::fly(RaceView& race, std::span<const HooklineInput> controls, double now,
                bool is_paced) {
  const std::vector<std::uint8_t>& seats = race.start().seats;
  if (seats.size() > controls.size()) {
    refuse("the server gave out more seats than there are players");
  }
  for (std::size_t player = 0; player < controls.size(); ++player) {
    buttons_since_tick_[player] |= controls[player].buttons;
  }
  int ticks = 0;
  for (; is_paced ? race.wants_paced_input(now) : race.wants_input(now); ++ticks) {
    std::vector<Input> inputs;
    for (std::size_t player = 0; player < seats.size(); ++player) {
      if (seats[player] == kNoCar) continue;
      const std::uint32_t buttons =
          controls[player].buttons | std::exchange(buttons_since_tick_[player], 0);
      inputs.push_back(
          (buttons & HOOKLINE_AUTOPILOT) != 0
              ? drive_for_player(race.setup(), race.present(), seats[player], autopilots_[player])
              : input_from(controls[player], buttons));
    }
    race.give_input(inputs);
  }
  return ticks;
}

}  // namespace hookline
