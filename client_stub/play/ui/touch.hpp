#ifndef HOOKLINE_PLAY_UI_TOUCH_HPP
#define HOOKLINE_PLAY_UI_TOUCH_HPP

// The buttons of a touch screen in a race. The car drives by itself, so one thumb is free to steer.

#include <span>

#include "play/ui/canvas.hpp"

namespace hookline {

struct TouchButton {
  std::string_view label;
  std::array<std::string_view, 2> controls;  // by their names; "menu" is one too
  ImVec2 corner;                             // of the screen, as shares of it
  ImVec2 offset;                             // from there, in hundredths of its shorter side
  float radius = 0;
};

std::span<const TouchButton> touch_buttons();
// The one that a finger at this share of the screen presses, or null.
const TouchButton* touch_button_at(ImVec2 finger);
void draw_touch_buttons(Overlay& overlay, std::span<const TouchButton* const> held);

}  // namespace hookline

#endif
