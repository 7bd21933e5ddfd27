#ifndef HOOKLINE_TRACK_ROUNDED_PATH_HPP
#define HOOKLINE_TRACK_ROUNDED_PATH_HPP

#include <span>
#include <vector>

#include "track/stage.hpp"

namespace hookline {

struct RoundedPath {
  struct Corner {
    Waypoint waypoint;
    float distance = 0;  // along the path, to the middle of the arc
    float radius = 0;    // positive to the left; 0 where the path runs straight on
  };

  Ribbon ribbon;
  std::vector<Corner> corners;
};

// Joins waypoints with straights and arcs, and blends height, width and banking between them.
// Stations take their other fields from `pattern`.
RoundedPath round_off(std::span<const Waypoint> waypoints, bool closed, const Station& pattern);

// Smooths the kinks in height and banking.
void soften(Ribbon& ribbon);

// Makes a station of a closed path its first.
void start_at(RoundedPath& loop, int station);

}  // namespace hookline

#endif
