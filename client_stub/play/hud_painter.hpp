#ifndef HOOKLINE_PLAY_HUD_PAINTER_HPP
#define HOOKLINE_PLAY_HUD_PAINTER_HPP

#include <string>

#include "play/camera.hpp"
#include "play/widgets.hpp"

namespace hookline {

// Draws in units of 1/720 of a full view's height, from any corner or edge of the view.
class HudPainter {
 public:
  HudPainter(const Lens& view, std::size_t views)
      : lens(view),
        unit(lesser(lens.viewport.height / 720 * (views > 1 ? 1.35F : 1.0F),
                    lens.viewport.width / 900)) {}

  ImVec2 at(float across, float down, float x, float y) const {
    const Viewport& port = lens.viewport;
    return {port.x + across * port.width + x * unit, port.y + down * port.height + y * unit};
  }
  // `align` is 0 for left, 0.5 for centred and 1 for right; y is the text's middle.
  void write(ImVec2 place, float align, float size, Colour colour, const std::string& words) const;
  void plate(ImVec2 from, ImVec2 to, Colour colour = kBlack.faded(0.6F)) const;
  // Centred, `y` from the bottom.
  void meter(float y, const std::string& label, float share, Colour colour) const;

  const Lens lens;
  const float unit;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
};

}  // namespace hookline

#endif
