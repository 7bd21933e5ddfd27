#ifndef HOOKLINE_PLAY_UI_CANVAS_HPP
#define HOOKLINE_PLAY_UI_CANVAS_HPP

#include <string>

#include "base/error.hpp"
#include "play/art/mesh.hpp"
#include "play/camera.hpp"
#include "play/ui/fonts.hpp"

namespace hookline {

inline constexpr Colour kFaint = rgb(0x9FAECF);
inline constexpr Colour kPanel{0x14, 0x1A, 0x2B, 0xEC};

// What one player, or anyone, has pressed in a menu since the last frame.
struct Presses {
  int across = 0;
  int down = 0;
  bool accepts = false;
  bool goes_back = false;
  bool opens_menu = false;
};

struct Pointer {
  bool is_in(ImVec2 from, ImVec2 to) const {
    return place.x >= from.x && place.x < to.x && place.y >= from.y && place.y < to.y;
  }

  ImVec2 place{-1, -1};
  ImVec2 motion;
  bool is_down = false;
  bool has_clicked = false;
};

// What all that is drawn over a frame shares.
struct Overlay {
  Fonts fonts;
  Pointer pointer;
  // Of the last frame: every text, and the name of each row that has a cursor.
  std::vector<std::string> words;
  std::vector<std::string> focused;
};

// Draws in a part of the window, in units that grow with it. Any text is safe to give it.
class Canvas {
 public:
  Canvas(Overlay& shared, Viewport area, float unit_size)
      : overlay(shared), port(area), unit(unit_size) {}
  // 1280 by 720 units, as large as fits.
  static Canvas page(Overlay& overlay);
  // For one of the views of a race; a full one is 720 units high.
  static Canvas view(Overlay& overlay, Viewport port, std::size_t views);

  // From a share of the way across and down.
  ImVec2 at(float across, float down, float x, float y) const {
    return {port.x + across * port.width + x * unit, port.y + down * port.height + y * unit};
  }
  ImVec2 at(float x, float y) const { return at(0, 0, x, y); }
  float width() const { return port.width / unit; }

  // `align` is 0 for left, 0.5 for centred and 1 for right; y is the text's middle. It shrinks to
  // fit into `room`.
  void write(ImVec2 place, float align, float size, Colour colour, const std::string& words,
             float room = 2000) const;
  // From its top left, on as many lines as it needs. It shrinks to fit into `lines`.
  void wrap(ImVec2 place, float room, int lines, float size, Colour colour,
            const std::string& words) const;
  float width_of(const std::string& words, float size) const;
  void plate(ImVec2 from, ImVec2 to, Colour colour = kBlack.faded(0.6F)) const;
  // Centred, `y` from the bottom.
  void meter(float y, const std::string& label, float share, Colour colour) const;

  Overlay& overlay;
  const Viewport port;
  const float unit;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
};

inline ImU32 packed(Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}
std::string ordinal(int place);
// A name of the content's, or a message, to begin a line with: "time_trial" is "Time trial".
std::string capitalised(std::string name);

}  // namespace hookline

#endif
