#include "sim/physics/hull.hpp"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>

namespace hookline {
namespace {

// The points that reach farthest toward each spot of a grid on a cube.
std::vector<Vec3> outermost(std::span<const Vec3> points, int steps) {
  std::vector<Vec3> found;
  for (int x = -steps; x <= steps; ++x) {
    for (int y = -steps; y <= steps; ++y) {
      for (int z = -steps; z <= steps; ++z) {
        if (std::max({x, -x, y, -y, z, -z}) != steps) continue;
        const Vec3 way{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        const Vec3 point = std::ranges::max(points, {}, [&](Vec3 each) { return dot(each, way); });
        if (std::ranges::count(found, point) == 0) found.push_back(point);
      }
    }
  }
  return found;
}

}  // namespace

std::vector<std::array<Vec3, 3>> hull_triangles(std::span<const Vec3> points) {
  btConvexHullComputer hull;
  hull.compute(&points.front().x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
  const auto corner = [&](int vertex) { return points[hull.original_vertex_index[vertex]]; };
  std::vector<std::array<Vec3, 3>> triangles;
  for (int face = 0; face < hull.faces.size(); ++face) {
    const auto* edge = &hull.edges[hull.faces[face]];
    const int first = edge->getSourceVertex();
    for (edge = edge->getNextEdgeOfFace(); edge->getTargetVertex() != first;
         edge = edge->getNextEdgeOfFace()) {
      triangles.push_back(
          {corner(first), corner(edge->getSourceVertex()), corner(edge->getTargetVertex())});
    }
  }
  return triangles;
}

std::vector<Vec3> simplified_hull(std::span<const Vec3> points, std::size_t most) {
  constexpr float kTolerance = 0.02F;
  const std::vector candidates = outermost(points, 4);
  std::vector kept = outermost(candidates, 1);
  while (kept.size() < most) {
    float farthest = kTolerance;
    const Vec3* next = nullptr;
    for (const auto& [a, b, c] : hull_triangles(kept)) {
      const Vec3 normal = unit(cross(b - a, c - a), {});
      for (const Vec3& point : candidates) {
        if (dot(point - a, normal) > farthest && std::ranges::count(kept, point) == 0) {
          farthest = dot(point - a, normal);
          next = &point;
        }
      }
    }
    if (next == nullptr) break;
    kept.push_back(*next);
  }
  return kept;
}

}  // namespace hookline
