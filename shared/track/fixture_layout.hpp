#ifndef HOOKLINE_TRACK_FIXTURE_LAYOUT_HPP
#define HOOKLINE_TRACK_FIXTURE_LAYOUT_HPP

#include <functional>

#include "track/stage.hpp"

namespace hookline {

// Adds the plan's zones, pads, bodies and movers. `pose_at` finds a place on a road or in an arena.
void add_fixtures(Track& track, const StagePlan& plan,
                  const std::function<Pose(const Place&)>& pose_at);

}  // namespace hookline

#endif
