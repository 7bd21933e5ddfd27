#include <SDL_clipboard.h>

#include <fstream>
#include <stdexcept>

#include "play/platform.hpp"

namespace hookline {
namespace {

Bytes font_in(const char* file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

}  // namespace

void copy_text(const std::string& words) { SDL_SetClipboardText(words.c_str()); }

Bytes main_font() {
  Bytes font = font_in(HOOKLINE_FONT);
  if (font.empty()) throw std::runtime_error("the font " HOOKLINE_FONT " is missing");
  return font;
}

Bytes east_asian_font() { return font_in(HOOKLINE_EAST_ASIAN_FONT); }

}  // namespace hookline
