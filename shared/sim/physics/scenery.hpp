#ifndef HOOKLINE_SIM_PHYSICS_SCENERY_HPP
#define HOOKLINE_SIM_PHYSICS_SCENERY_HPP

#include <memory>
#include <span>
#include <vector>

#include "math/lanes.hpp"
#include "track/track.hpp"

namespace hookline {

// A triangle of the scenery, prepared for rays. Both of its sides are solid.
struct Face {
  static constexpr float kSeamOverlap = 2e-4F;  // so that no ray slips between two neighbours

  Bounds bounds;
  Vec3 corner;
  Vec3 normal;
  // dot(point - corner, u) and the same with v are a point's barycentric coordinates.
  Vec3 u;
  Vec3 v;
  std::uint32_t triangle = 0;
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

// Which crumbling tiles are missing during one tick.
struct Holes {
  std::span<const std::uint32_t> falls;
  std::uint32_t tick = 0;
  std::uint32_t regrow_ticks = 0;

  // It has been driven on, and will fall or has fallen.
  bool is_doomed(std::size_t tile) const {
    return tile < falls.size() && falls[tile] != 0 && tick < falls[tile] + regrow_ticks;
  }
  bool has(std::size_t tile) const { return is_doomed(tile) && tick >= falls[tile]; }
};

// The track's triangles in Bullet's bounding volume hierarchy. Immutable and thread-safe.
class Scenery {
 public:
  explicit Scenery(const Track& track);
  ~Scenery();
  Scenery(const Scenery&) = delete;
  Scenery& operator=(const Scenery&) = delete;

  // Replaces `found` with the faces that overlap `region`, in the track's order.
  void collect(const Bounds& region, std::vector<const Face*>& found) const;
  // Some face that the segment passes through, if there is one.
  const Face* blocker(Vec3 from, Vec3 to, const Holes& holes) const;
  std::array<Vec3, 3> corners(const Face& face) const;

 private:
  struct Hierarchy;

  const Track& track_;
  std::vector<Face> faces_;
  std::unique_ptr<Hierarchy> hierarchy_;
};

// The faces around one moving car. It asks the hierarchy only when the car leaves a padded box,
// and its answers do not depend on where that box happens to be.
class NearbyFaces {
 public:
  std::span<const Face* const> within(const Scenery& scenery, const Bounds& region, Vec3 velocity,
                                      const Holes& holes);

 private:
  Bounds padded_;
  std::vector<const Face*> in_padded_;
  std::vector<const Face*> in_region_;
};

}  // namespace hookline

#endif
