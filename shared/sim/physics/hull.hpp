#ifndef HOOKLINE_SIM_PHYSICS_HULL_HPP
#define HOOKLINE_SIM_PHYSICS_HULL_HPP

#include <array>
#include <span>
#include <vector>

#include "math/vec.hpp"

namespace hookline {

// The faces of the points' convex hull, anticlockwise as seen from outside.
std::vector<std::array<Vec3, 3>> hull_triangles(std::span<const Vec3> points);

// A few of the points, whose hull is within 2 cm of the whole one, or as near as `most` allows.
std::vector<Vec3> simplified_hull(std::span<const Vec3> points, std::size_t most);

}  // namespace hookline

#endif
