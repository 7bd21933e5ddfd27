#include "sim/physics/scenery.hpp"

#include <BulletCollision/CollisionShapes/btOptimizedBvh.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

#include <algorithm>

#include "sim/physics/bullet_math.hpp"

namespace hookline {
namespace {

template <class Visit>
class TriangleVisitor final : public btNodeOverlapCallback {
 public:
  explicit TriangleVisitor(Visit visit) : visit_(visit) {}
  void processNode(int /*part*/, int triangle) override { visit_(triangle); }

 private:
  Visit visit_;
};

btVector3 corner_of(Lanes corner) { return {corner[0], corner[1], corner[2]}; }

Face face_of(const std::array<Vec3, 3>& corners) {
  const Vec3 first = corners[1] - corners[0];
  const Vec3 second = corners[2] - corners[0];
  const Vec3 area = cross(first, second);
  if (length2(area) < 1e-10F) return {};  // a sliver keeps empty bounds, which nothing overlaps
  const Vec3 scaled = area * (1 / length2(area));
  return {Bounds::between(corners[0], corners[1]).with(corners[2]), corners[0], unit(area),
          cross(second, scaled), cross(scaled, first)};
}

}  // namespace

struct Scenery::Hierarchy {
  btOptimizedBvh tree;
};

Scenery::Scenery(const Track& track) : track_(track), hierarchy_(std::make_unique<Hierarchy>()) {
  Bounds whole = Bounds::between(track.vertices.front(), track.vertices.front());
  for (const Vec3 vertex : track.vertices) whole = whole.with(vertex);
  faces_.reserve(track.triangles.size());
  for (const Triangle& triangle : track.triangles) {
    const auto index = static_cast<std::uint32_t>(faces_.size());
    Face face = face_of(corners({.triangle = index}));
    face.triangle = index;
    face.surface = triangle.surface;
    face.tile = triangle.tile;
    faces_.push_back(face);
  }

  btIndexedMesh mesh;
  mesh.m_numTriangles = static_cast<int>(track.triangles.size());
  mesh.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(track.triangles.data());
  mesh.m_triangleIndexStride = sizeof(Triangle);
  mesh.m_numVertices = static_cast<int>(track.vertices.size());
  mesh.m_vertexBase = reinterpret_cast<const unsigned char*>(track.vertices.data());
  mesh.m_vertexStride = sizeof(Vec3);
  btTriangleIndexVertexArray meshes;
  meshes.addIndexedMesh(mesh);
  hierarchy_->tree.build(&meshes, true, corner_of(whole.low), corner_of(whole.high));
}

Scenery::~Scenery() = default;

std::array<Vec3, 3> Scenery::corners(const Face& face) const {
  const auto [a, b, c] = track_.triangles[face.triangle].corners;
  return {track_.vertices[a], track_.vertices[b], track_.vertices[c]};
}

void Scenery::collect(const Bounds& region, std::vector<const Face*>& found) const {
  found.clear();
  TriangleVisitor visitor([&](int triangle) {
    const Face& face = faces_[triangle];
    if (length2(face.normal) > 0 && face.bounds.overlaps(region)) found.push_back(&face);
  });
  hierarchy_->tree.reportAabbOverlappingNodex(&visitor, corner_of(region.low),
                                              corner_of(region.high));
  std::ranges::sort(found);
}

const Face* Scenery::blocker(Vec3 from, Vec3 to, const Holes& holes) const {
  const Face* blocker = nullptr;
  TriangleVisitor visitor([&](int triangle) {
    const Face& face = faces_[triangle];
    if (face.cuts(from, to) && !holes.has(face.tile)) blocker = &face;
  });
  const Bounds region = Bounds::between(from, to);
  hierarchy_->tree.reportAabbOverlappingNodex(&visitor, corner_of(region.low),
                                              corner_of(region.high));
  return blocker;
}

std::span<const Face* const> NearbyFaces::within(const Scenery& scenery, const Bounds& region,
                                                 Vec3 velocity, const Holes& holes) {
  constexpr Vec3 kPadding{1, 1, 1};
  constexpr float kSecondsAhead = 0.4F;
  if (!padded_.contains(region)) {
    padded_ = region.grown(kPadding).swept(velocity * kSecondsAhead);
    scenery.collect(padded_, in_padded_);
    if (in_region_.size() < in_padded_.size()) in_region_.resize(in_padded_.size());
  }
  std::size_t count = 0;
  for (const Face* face : in_padded_) {
    in_region_[count] = face;
    count += static_cast<std::size_t>(face->bounds.overlaps(region));
  }
  const std::span found = std::span(in_region_).first(count);
  if (holes.falls.empty()) return found;
  return {found.begin(), std::remove_if(found.begin(), found.end(),
                                        [&](const Face* face) { return holes.has(face->tile); })};
}

}  // namespace hookline
