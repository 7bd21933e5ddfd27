#ifndef HOOKLINE_PLAY_PLATFORM_HPP
#define HOOKLINE_PLAY_PLATFORM_HPP

// What the window needs of the machine that it runs on.

#include <string>

#include "base/bytes.hpp"

namespace hookline {

#ifdef __EMSCRIPTEN__
inline constexpr bool kIsInBrowser = true;
#else
inline constexpr bool kIsInBrowser = false;
#endif

void copy_text(const std::string& words);
// TrueType files. The second is empty for as long as it cannot be had.
Bytes main_font();
Bytes east_asian_font();

}  // namespace hookline

#endif
