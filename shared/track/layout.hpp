#ifndef HOOKLINE_TRACK_LAYOUT_HPP
#define HOOKLINE_TRACK_LAYOUT_HPP

// What every track gets from its ribbon, whichever file it came from.

#include <span>
#include <vector>

#include "track/ribbon.hpp"

namespace hookline {

inline constexpr float kPickupHeight = 0.8F;

struct StationRange {
  int first = 0;
  int last = 0;
};

// Sets the route, checkpoints, drift zones and grid. The track's shortcuts must be in place.
void lay_out_route(Track& track, const Ribbon& ribbon, StationRange start_to_finish,
                   std::span<const StationRange> drift_zones);

// Spreads `count` points evenly across the lane.
void add_row(std::vector<Vec3>& points, const Ribbon& ribbon, int station, int count);

// An anchor inside a corner, high enough to be seen over the wall from the road.
Anchor corner_anchor(const Station& apex, float inward_offset, float wall_height);

Pose pose_on(const Ribbon& ribbon, float station, float offset);

}  // namespace hookline

#endif
