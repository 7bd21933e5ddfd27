#ifndef HOOKLINE_PLAY_UI_KEYPAD_HPP
#define HOOKLINE_PLAY_UI_KEYPAD_HPP

#include "play/ui/canvas.hpp"

namespace hookline {

// What has been typed on a keyboard since the last frame.
struct Typing {
  std::string letters;
  int erasures = 0;
  bool enters = false;
  bool cancels = false;
};

// Takes a text from a keyboard, or from its own keys for a gamepad or a finger. While it is open,
// nothing else gets any input.
class Keypad {
 public:
  void open(const std::string& name, const std::string& value, bool is_secret);
  bool is_open() const { return is_open_; }
  // Its field must call this every frame, or it closes. Returns whether the text has been entered.
  bool take(const std::string& name, std::string& value);
  void frame(const Canvas& canvas, Presses from_pads, const Typing& typing, const Pointer& pointer);

 private:
  void press(int row, int column);
  void erase();

  std::string name_;
  std::string value_;
  bool is_secret_ = false;
  bool is_open_ = false;
  bool is_new_ = false;
  bool is_wanted_ = false;
  bool is_entered_ = false;
  bool is_capital_ = false;
  int row_ = 0;
  int column_ = 0;
};

}  // namespace hookline

#endif
