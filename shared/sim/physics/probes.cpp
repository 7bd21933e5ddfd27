#include "sim/physics/probes.hpp"

#include <optional>

namespace hookline {
namespace {

constexpr float kSteepest = 0.5F;  // cosine of the angle between the ground and the car's floor

// A face's plane as the probes see it.
struct Approach {
  Vec3 normal;  // toward the car
  Lanes distance;
  Vec3Lanes start;  // from the face's corner to each sphere's centre before it moves
};

inline Approach approach(const Probes& probes, const Face& face, float facing) {
  const Vec3 normal = face.normal * sign(facing);
  const Vec3Lanes start = probes.mounts + (probes.origin - face.corner + probes.up * probes.radius);
  return {normal, (dot(start, normal) - probes.radius) * (1 / magnitude(facing)), start};
}

struct EdgeHit {
  float distance = 0;
  Vec3 normal;
};

// A sphere that moves along -up, against the edge from the origin to `edge`, ends included.
std::optional<EdgeHit> sweep_edge(Vec3 centre, Vec3 up, float radius, Vec3 edge) {
  const auto first_touch = [&](Vec3 apart, Vec3 motion) -> std::optional<float> {
    const float a = length2(motion);
    const float b = dot(apart, motion);
    const float discriminant = b * b - a * (length2(apart) - square(radius));
    if (a < 1e-6F || discriminant < 0) return std::nullopt;
    return (b - root(discriminant)) / a;
  };
  const Vec3 along = unit(edge);
  std::optional<float> distance = first_touch(across(centre, along), across(up, along));
  if (!distance) return std::nullopt;
  const float on_line = dot(centre - up * *distance, along);
  const float on_edge = clamp(on_line, 0, length(edge));
  if (on_edge != on_line) distance = first_touch(centre - along * on_edge, up);
  if (!distance) return std::nullopt;
  return EdgeHit{*distance, unit(centre - up * *distance - along * on_edge, up)};
}

// A sphere can catch an edge that no face is under, as at a kerb or a ledge. A face's plane is
// never further than its edges, so on smooth road this ends at the first comparison.
void sweep_edges(const Probes& probes, const Scenery& scenery, std::span<const Face* const> faces,
                 ProbeHits& hits) {
  constexpr float kWorthIt = 0.01F;
  for (std::size_t index = 0; index < faces.size(); ++index) {
    const Face& face = *faces[index];
    const float facing = dot(face.normal, probes.up);
    if (magnitude(facing) < kSteepest || face.triangle == Face::kNoTriangle) continue;
    const Approach plane = approach(probes, face, facing);
    LaneMask nearer = plane.distance < hits.distance - kWorthIt;
    if (any(nearer)) nearer &= probes.may_reach(face.bounds);
    if (!any(nearer)) continue;
    const std::array<Vec3, 3> corners = scenery.corners(face);
    for (int lane = 0; lane < kLaneCount; ++lane) {
      for (std::size_t i = 0; i < corners.size() && nearer[lane] != 0; ++i) {
        const auto hit = sweep_edge(plane.start.lane(lane) + (face.corner - corners[i]), probes.up,
                                    probes.radius, corners[(i + 1) % 3] - corners[i]);
        if (hit && hit->distance >= 0 && hit->distance < hits.distance[lane] &&
            dot(hit->normal, probes.up) >= kSteepest) {
          hits.distance[lane] = hit->distance;
          hits.face[lane] = static_cast<int>(index);
          hits.normal.set_lane(lane, plane.normal);
        }
      }
    }
  }
}

}  // namespace

ProbeHits probe(const Probes& probes, const Scenery& scenery, std::span<const Face* const> faces) {
  ProbeHits hits{probes.reach, LaneMask{} - 1, {}};
  for (std::size_t index = 0; index < faces.size(); ++index) {
    const Face& face = *faces[index];
    const float facing = dot(face.normal, probes.up);
    if (magnitude(facing) < kSteepest) continue;
    const Approach plane = approach(probes, face, facing);
    const Lanes s = dot(plane.start, face.u) - plane.distance * dot(probes.up, face.u);
    const Lanes t = dot(plane.start, face.v) - plane.distance * dot(probes.up, face.v);
    const LaneMask hit = (lesser(s, t) >= -Face::kSeamOverlap) & (s + t <= 1 + Face::kSeamOverlap) &
                         (plane.distance >= 0) & (plane.distance < hits.distance);
    hits.distance = hit ? plane.distance : hits.distance;
    hits.face = hit ? LaneMask{} + static_cast<int>(index) : hits.face;
    hits.normal = {hit ? each(plane.normal.x) : hits.normal.x,
                   hit ? each(plane.normal.y) : hits.normal.y,
                   hit ? each(plane.normal.z) : hits.normal.z};
  }
  if (probes.radius > 0) sweep_edges(probes, scenery, faces, hits);
  return hits;
}

}  // namespace hookline
