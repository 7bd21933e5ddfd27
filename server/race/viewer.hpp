#ifndef HOOKLINE_RACE_VIEWER_HPP
#define HOOKLINE_RACE_VIEWER_HPP

#include "net/connection.hpp"
#include "race/course_download.hpp"
#include "race/link_meter.hpp"
#include "race/replicator.hpp"
#include "race/statistics.hpp"

namespace hookline {

// A connection as a race knows it.
struct Viewer {
  bool has_seats() const { return !view.seats.empty(); }

  Connection* connection = nullptr;
  bool is_loaded = false;
  bool is_shown_again = false;
  bool is_awaited = false;  // in strict mode, the next tick waits for it
  bool is_lagging = false;  // and until it speaks again, no tick does
  double heard_at = 0;
  InputCounts inputs;
  LinkMeter link{connection->packet_counts()};
  std::vector<std::uint8_t> seats;  // for each of its players; kNoCar for one who watches
  Viewpoint view;
  CourseDownload download;
};

}  // namespace hookline

#endif
