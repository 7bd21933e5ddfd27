#ifndef HOOKLINE_SIM_PHYSICS_FACE_HPP
#define HOOKLINE_SIM_PHYSICS_FACE_HPP

#include "math/lanes.hpp"
#include "track/track.hpp"

namespace hookline {

// A triangle of the scenery, prepared for rays. Both of its sides are solid.
struct Face {
  static constexpr float kSeamOverlap = 2e-4F;  // so that no ray slips between two neighbours

  static constexpr std::uint32_t kNoTriangle = 0xFFFFFFFF;

  // A sliver gets empty bounds, which nothing overlaps.
  static Face of(const std::array<Vec3, 3>& corners);

  Bounds bounds;
  Vec3 corner;
  Vec3 normal;
  // dot(point - corner, u) and the same with v are a point's barycentric coordinates.
  Vec3 u;
  Vec3 v;
  std::uint32_t triangle = kNoTriangle;  // a mover's deck is none of the track's
  std::uint16_t surface = 0;
  std::uint16_t tile = kNone;

  bool is_under(Vec3 point) const {
    const float s = dot(point - corner, u);
    const float t = dot(point - corner, v);
    return s >= -kSeamOverlap && t >= -kSeamOverlap && s + t <= 1 + kSeamOverlap;
  }
  bool cuts(Vec3 from, Vec3 to) const {
    const float before = dot(from - corner, normal);
    const float after = dot(to - corner, normal);
    return (before < 0) != (after < 0) && is_under(mix(from, to, before / (before - after)));
  }
};

}  // namespace hookline

#endif
