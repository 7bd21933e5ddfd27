#ifndef HOOKLINE_PLAY_SCREENS_OPTIONS_PAGE_HPP
#define HOOKLINE_PLAY_SCREENS_OPTIONS_PAGE_HPP

#include "play/app.hpp"
#include "play/ui/menu.hpp"

namespace hookline {

// Sound, screen, hints and keys, from the title or in a race.
class OptionsPage {
 public:
  explicit OptionsPage(App& app) : app_(app) {}

  // Returns false once it has been closed.
  bool frame();

 private:
  void keys_page();

  App& app_;
  Cursor cursor_;
  Cursor keys_cursor_;
  bool shows_keys_ = false;
  std::size_t half_ = 0;
  SDL_Scancode* rebinding_ = nullptr;
};

}  // namespace hookline

#endif
