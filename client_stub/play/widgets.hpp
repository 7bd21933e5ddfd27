#ifndef HOOKLINE_PLAY_WIDGETS_HPP
#define HOOKLINE_PLAY_WIDGETS_HPP

// The look of menus, and controls that a gamepad alone can work.

#include <imgui.h>

#include <string>

#include "base/error.hpp"
#include "play/art/mesh.hpp"

namespace hookline {

void set_up_widgets();
// To the window's size.
void scale_widgets();
ImFont* font_for(float pixels);

inline ImU32 packed(Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}
std::string ordinal(int place);
std::string capitalised(std::string name);

// A menu in the middle of the window, for as long as the object lives. Its width is in lines of
// text.
class Panel {
 public:
  Panel(const std::string& title, float width);
  ~Panel() { ImGui::End(); }
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
};

// Text is never taken as a format or an id, so these are safe for anything that players write.
void label(const std::string& words, Colour colour = kWhite);
void note(const std::string& words);
// As wide as there is room, unless it is one of `columns` in a row.
bool button(const char* words, int columns = 1, int column = 0);
// It has the focus when its panel appears.
bool main_button(const char* words, int columns = 1);
// Arrows around the current value. Returns -1, 0 or 1 for the one that was pressed.
int stepper(const std::string& name, const std::string& value);
// Steps through `count` values, going round at the ends; returns whether it changed.
bool choose(const std::string& name, const std::string& value, std::size_t& index,
            std::size_t count);
// With a keypad for gamepads. Returns true on Enter.
bool text_field(const char* name, std::string& value, ImGuiInputTextFlags flags = 0);
// Escape, or B on a gamepad, where no field or keypad takes it.
bool wants_back();

}  // namespace hookline

#endif
