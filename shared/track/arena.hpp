#ifndef HOOKLINE_TRACK_ARENA_HPP
#define HOOKLINE_TRACK_ARENA_HPP

#include <span>

#include "track/markers.hpp"
#include "track/stage.hpp"

namespace hookline {

// Makes an arena of a track that holds the plan's models, if it has any.
void build_arena(Track& track, const StagePlan& plan, std::span<const Marker> markers);

}  // namespace hookline

#endif
