#ifndef HOOKLINE_TRACK_ROAD_SIZE_HPP
#define HOOKLINE_TRACK_ROAD_SIZE_HPP

// Whether cars fit on a road. A refusal says by how much to scale it.

#include <span>
#include <string_view>

#include "math/vec.hpp"

namespace hookline {

inline constexpr float kNarrowestRoad = 3;
inline constexpr float kLeastScale = 0.0001F;
inline constexpr float kMostScale = 10'000;

// Measured in straight lines between the points.
void check_road_length(std::span<const Vec3> points, bool closed);
// `where` begins the message.
void check_road_width(float width, std::string_view where);

}  // namespace hookline

#endif
