#ifndef HOOKLINE_PLAY_UI_MENU_HPP
#define HOOKLINE_PLAY_UI_MENU_HPP

#include "play/ui/canvas.hpp"

namespace hookline {

class Keypad;

// Where one player is in a menu. It goes by the row's name, so rows can come and go around it.
struct Cursor {
  std::string name;
  std::size_t index = 0;
  std::vector<std::string> rows;  // of the last frame
};

// Rows for one frame, worked by keys, a gamepad, a mouse or a finger. Rows keep their heights
// whatever they say, so nothing moves under a cursor.
class Menu {
 public:
  Menu(const Canvas& canvas, Cursor& cursor, Presses presses, Colour highlight = kGold);
  ~Menu();
  Menu(const Menu&) = delete;
  Menu& operator=(const Menu&) = delete;

  // Where the next rows go, downward.
  void place(float x, float y, float width, float row_height = 42);
  // The same, in a panel with a title in the middle of the page, which ends after the last row.
  void open_panel(const std::string& title, float width, float top = 70);
  float y() const { return y_; }
  void skip(float height) { y_ += height; }

  bool button(const std::string& words);
  // A new cursor begins on it.
  bool main_button(const std::string& words);
  // Also pressed by Escape, or B on a gamepad.
  bool back_button(const std::string& words = "Back") {
    return button(words) || presses_.goes_back;
  }
  // Returns -1, 0 or 1.
  int stepper(const std::string& name, const std::string& value);
  // Steps through `count` values, round and round. These return whether it changed.
  bool choose(const std::string& name, const std::string& value, std::size_t& index,
              std::size_t count);
  bool toggle(const std::string& name, bool& is_on);
  bool field(const std::string& name, std::string& value, Keypad& keypad, bool is_secret = false);
  // For a long list: the part of it to show, after a row to turn the page if it needs one.
  std::pair<std::size_t, std::size_t> pages(std::size_t count, std::size_t per_page,
                                            std::size_t& page);
  void note(const std::string& words, int lines = 1, Colour colour = kFaint);

 private:
  struct Row {
    ImVec2 from;
    ImVec2 to;
    bool has_cursor = false;
    bool is_clicked = false;
    float middle() const { return (from.y + to.y) / 2; }
  };

  Row add_row(const std::string& name, Colour fill);
  bool add_button(const std::string& words, Colour fill);
  float text_size() const { return 0.52F * row_height_; }

  const Canvas& canvas_;
  Cursor& cursor_;
  const Presses presses_;
  const Colour highlight_;
  std::vector<std::string> rows_;
  std::optional<ImVec2> panel_from_;
  float x_ = 0;
  float y_ = 0;
  float width_ = 0;
  float row_height_ = 0;
};

}  // namespace hookline

#endif
