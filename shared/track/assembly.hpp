#ifndef HOOKLINE_TRACK_ASSEMBLY_HPP
#define HOOKLINE_TRACK_ASSEMBLY_HPP

#include "track/markers.hpp"
#include "track/stage.hpp"

namespace hookline {

struct Assembly {
  std::vector<Marker> markers;
  // Through each piece in turn: along its route markers or, if it has none, through its middle.
  std::vector<Waypoint> route;
};

// Adds the plan's pieces to the track's mesh.
Assembly assemble(Track& track, const StagePlan& plan, const ModelReader& read_model);

}  // namespace hookline

#endif
