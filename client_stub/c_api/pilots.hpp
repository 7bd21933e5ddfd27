#ifndef HOOKLINE_C_API_PILOTS_HPP
#define HOOKLINE_C_API_PILOTS_HPP

#include <hookline.h>

#include "client/race_view.hpp"
#include "wire/messages.hpp"

namespace hookline {

// Turns the controls that an engine reads once a frame into the inputs of one race's ticks.
class Pilots {
 public:
  // Refuses numbers that are not finite, and buttons that do not exist.
  static void check(std::span<const HooklineInput> controls);

  // Takes one control for each local player, and returns the number of ticks that it gave. Unless
  // it `is_paced`, a strict race runs as fast as it can.
  int fly(RaceView& race, std::span<const HooklineInput> controls, double now, bool is_paced);

 private:
  std::array<std::uint32_t, kMaxLocalPlayers> buttons_since_tick_{};
  std::array<DriverMemory, kMaxLocalPlayers> autopilots_{};
};

}  // namespace hookline

#endif
