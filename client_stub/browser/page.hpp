#ifndef HOOKLINE_BROWSER_PAGE_HPP
#define HOOKLINE_BROWSER_PAGE_HPP

// What the page around the game offers it. play.js has the other side.

#include <emscripten/val.h>

namespace hookline {

inline emscripten::val page() { return emscripten::val::module_property("page"); }

}  // namespace hookline

#endif
