#ifndef HOOKLINE_SIM_PHYSICS_PROBES_HPP
#define HOOKLINE_SIM_PHYSICS_PROBES_HPP

#include <span>

#include "sim/tick.hpp"

namespace hookline {

// Four parallel probes that look for ground under four wheels.
struct Probes {
  Vec3 origin;
  Vec3Lanes mounts;  // from the origin
  Vec3 up;           // they point the other way
  Lanes reach{};
  float radius = 0;  // of the sphere whose lowest point travels down; 0 is a ray

  LaneMask may_reach(const Bounds& box) const {
    constexpr float kRounding = 0.005F;
    const auto overlaps = [&](Lanes mount, float from, float rise, int axis) {
      const Lanes start = mount + (from + rise * radius);
      const Lanes end = start - reach * rise;
      return (greater(start, end) >= box.low[axis] - (radius + kRounding)) &
             (lesser(start, end) <= box.high[axis] + (radius + kRounding));
    };
    return overlaps(mounts.x, origin.x, up.x, 0) & overlaps(mounts.y, origin.y, up.y, 1) &
           overlaps(mounts.z, origin.z, up.z, 2);
  }
};

inline Probes probes_of(const Actor& actor, const Vec3Lanes& mounts) {
  const Basis& basis = actor.basis;
  const SuspensionSpec& spec = actor.vehicle().spec.suspension;
  return {actor.car->body.position,
          basis.left * mounts.x + basis.up * mounts.y + basis.forward * mounts.z, basis.up,
          each(spec.float_distance), spec.probe_radius};
}

struct ProbeHits {
  Lanes distance;  // the reach, where nothing was hit
  LaneMask face;   // index into the faces, or -1
  Vec3Lanes normal;
};

// Faces too steep to drive on are ignored.
ProbeHits probe(const Probes& probes, const Scenery& scenery, std::span<const Face* const> faces);

}  // namespace hookline

#endif
