#ifndef HOOKLINE_RACE_VIEWER_HPP
#define HOOKLINE_RACE_VIEWER_HPP

#include "net/connection.hpp"
#include "race/replicator.hpp"
#include "server/status.hpp"

namespace hookline {

// A guest as a race knows it.
struct Viewer {
  Guest* guest = nullptr;
  bool is_loaded = false;
  bool is_awaited = false;  // in strict mode, the next tick waits for it
  bool is_lagging = false;  // and until it speaks again, no tick does
  InputCounts inputs;
  Viewpoint view;
  std::size_t course_bytes_sent = 0;
};

}  // namespace hookline

#endif
