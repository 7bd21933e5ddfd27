#ifndef HOOKLINE_TRACK_ROAD_MESH_HPP
#define HOOKLINE_TRACK_ROAD_MESH_HPP

#include "track/ribbon.hpp"

namespace hookline {

// Every built track starts with these surfaces.
inline constexpr std::uint16_t kWallSurface = 0;
inline constexpr std::uint16_t kRoadSurface = 1;
inline constexpr std::uint16_t kVergeSurface = 2;
std::vector<Surface> basic_surfaces();

// The part of a station's road that stays when its sides crumble.
Span solid_part(const Station& station);

// Adds the ribbon's road, verges, walls and crumbling tiles to the track's mesh.
void add_road(Track& track, const Ribbon& ribbon, float wall_height);

// Adds a solid block that stands on `base`; `size` is its width, height and length.
void add_block(Track& track, const Pose& base, Vec3 size);
// The same for a wedge, which rises along its length.
void add_ramp(Track& track, const Pose& base, Vec3 size);

// Two triangles, or one if two corners are the same.
void add_quad(Track& track, const std::array<Vec3, 4>& corners, std::uint16_t surface,
              std::uint16_t tile = kNone);
void add_wall(Track& track, Vec3 from, Vec3 to, float height);

}  // namespace hookline

#endif
