#ifndef HOOKLINE_TRACK_ROAD_SURVEY_HPP
#define HOOKLINE_TRACK_ROAD_SURVEY_HPP

#include "track/rounded_path.hpp"

namespace hookline {

// Lays a path on the track's mesh, and measures the road there: its height, banking and surface,
// how far it reaches before a wall, a drop or slower ground, and its gaps. The path's own widths
// are the most that count. Refuses a route that cars cannot follow.
void survey_road(RoundedPath& path, const Track& track);

}  // namespace hookline

#endif
