#include "play/ui/touch.hpp"

#include <algorithm>

namespace hookline {
namespace {

const std::array<TouchButton, 10> kTouchButtons{
    {{"←", {"left"}, {0, 1}, {14, -16}, 11},
     {"→", {"right"}, {0, 1}, {39, -16}, 11},
     {"Drift", {"drift", "sprint"}, {1, 1}, {-13, -24}, 10},
     {"Swing", {"grapple"}, {1, 1}, {-35, -14}, 10},
     {"Item", {"item", "attack"}, {1, 1}, {-31, -37}, 8},
     {"Jump", {"jump"}, {1, 1}, {-11, -46}, 8},
     {"Ability", {"ability"}, {1, 1}, {-27, -56}, 7},
     {"Brake", {"brake"}, {0, 1}, {45, -38}, 7},
     {"Reset", {"respawn"}, {1, 1}, {-9, -66}, 6},
     {"Menu", {"menu"}, {1, 0}, {-40, 8}, 6}}};

Canvas touch_canvas(Overlay& overlay) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return {overlay, {0, 0, size.x, size.y}, lesser(size.x, size.y) / 100};
}

}  // namespace

std::span<const TouchButton> touch_buttons() { return kTouchButtons; }

const TouchButton* touch_button_at(ImVec2 finger) {
  constexpr float kMostMiss = 5;
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float unit = lesser(size.x, size.y) / 100;
  const auto miss = [&](const TouchButton& button) {
    return std::hypot((finger.x - button.corner.x) * size.x / unit - button.offset.x,
                      (finger.y - button.corner.y) * size.y / unit - button.offset.y) -
           button.radius;
  };
  const TouchButton& nearest = *std::ranges::min_element(kTouchButtons, {}, miss);
  return miss(nearest) < kMostMiss ? &nearest : nullptr;
}

void draw_touch_buttons(Overlay& overlay, std::span<const TouchButton* const> held) {
  const Canvas canvas = touch_canvas(overlay);
  for (const TouchButton& button : kTouchButtons) {
    const ImVec2 middle =
        canvas.at(button.corner.x, button.corner.y, button.offset.x, button.offset.y);
    const bool is_held = std::ranges::count(held, &button) != 0;
    canvas.list.AddCircleFilled(middle, button.radius * canvas.unit,
                                packed(is_held ? kGold.faded(0.6F) : kPanel.faded(0.4F)), 24);
    canvas.list.AddCircle(middle, button.radius * canvas.unit, packed(kWhite.faded(0.6F)), 24);
    canvas.write(middle, 0.5F, 0.55F * button.radius, kWhite, std::string(button.label),
                 1.7F * button.radius);
  }
}

}  // namespace hookline
