#ifndef HOOKLINE_PLAY_UI_FONTS_HPP
#define HOOKLINE_PLAY_UI_FONTS_HPP

#include <imgui.h>

#include <set>
#include <string_view>

#include "base/bytes.hpp"

namespace hookline {

// Letters are made as texts need them, so a name in any script shows from the frame after its
// first.
class Fonts {
 public:
  Fonts();

  void need(std::string_view words);
  // Call before a frame. Returns whether Dear ImGui's fonts have changed.
  bool update();
  static ImFont* for_size(float pixels);

 private:
  Bytes main_;
  Bytes east_asian_;  // read when it is first needed
  std::set<ImWchar> more_;
  std::vector<ImWchar> ranges_;
  bool is_stale_ = true;
};

}  // namespace hookline

#endif
