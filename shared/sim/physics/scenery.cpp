#include "sim/physics/scenery.hpp"

#include <BulletCollision/CollisionShapes/btOptimizedBvh.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/input.hpp"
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

}  // namespace

Face Face::of(const std::array<Vec3, 3>& corners) {
  const Vec3 first = corners[1] - corners[0];
  const Vec3 second = corners[2] - corners[0];
  const Vec3 area = cross(first, second);
  if (length2(area) < 1e-10F) return {};
  const Vec3 scaled = area * (1 / length2(area));
  return {Bounds::between(corners[0], corners[1]).with(corners[2]), corners[0], unit(area),
          cross(second, scaled), cross(scaled, first)};
}

struct Scenery::Hierarchy {
  btOptimizedBvh tree;
};

Scenery::Scenery(const Track& track) : track_(track), hierarchy_(std::make_unique<Hierarchy>()) {
  faces_.reserve(track.triangles.size());
  for (const Triangle& triangle : track.triangles) {
    const auto index = static_cast<std::uint32_t>(faces_.size());
    Face face = Face::of(corners({.triangle = index}));
    face.triangle = index;
    face.surface = triangle.surface;
    face.tile = triangle.tile;
    faces_.push_back(face);
  }
  gather_patches();
  build_hierarchy();
}

void Scenery::gather_patches() {
  const std::vector clusters = clusters_among(faces_);
  single_count_ = faces_.size();
  if (clusters.empty()) return;
  std::vector<bool> is_clustered(faces_.size());
  for (const auto& cluster : clusters) {
    for (const std::uint32_t index : cluster) is_clustered[index] = true;
  }
  std::vector<Face> ordered;
  ordered.reserve(faces_.size());
  std::ranges::copy_if(faces_, std::back_inserter(ordered),
                       [&](const Face& face) { return !is_clustered[face.triangle]; });
  single_count_ = ordered.size();
  patches_.reserve(clusters.size());
  for (const auto& cluster : clusters) {
    std::vector<Vec3> points;
    for (const std::uint32_t index : cluster) {
      ordered.push_back(faces_[index]);
      for (const Vec3 corner : corners(faces_[index])) points.push_back(corner);
    }
    patch_bounds_.push_back(
        patches_.emplace_back(std::span(ordered).last(cluster.size()), points).bounds());
  }
  faces_ = std::move(ordered);
}

// Bullet takes only triangles, so a patch goes in as one that spans its box.
void Scenery::build_hierarchy() {
  std::vector<Vec3> points;
  for (const Face& face : std::span(faces_).first(single_count_)) {
    for (const Vec3 corner : corners(face)) points.push_back(corner);
  }
  for (const Patch& patch : patches_) {
    const auto [low, high] = patch.bounds();
    for (const Lanes corner : {low, high, high}) {
      points.push_back({corner[0], corner[1], corner[2]});
    }
  }
  Bounds whole = Bounds::between(track_.vertices.front(), track_.vertices.front());
  for (const Vec3 vertex : track_.vertices) whole = whole.with(vertex);
  std::vector<int> indices(points.size());
  std::iota(indices.begin(), indices.end(), 0);
  btTriangleIndexVertexArray mesh(static_cast<int>(points.size() / 3), indices.data(),
                                  3 * sizeof(int), static_cast<int>(points.size()),
                                  &points.front().x, sizeof(Vec3));
  hierarchy_->tree.build(&mesh, true, corner_of(whole.low), corner_of(whole.high));
}

Scenery::~Scenery() = default;

std::array<Vec3, 3> Scenery::corners(const Face& face) const {
  const auto [a, b, c] = track_.triangles[face.triangle].corners;
  return {track_.vertices[a], track_.vertices[b], track_.vertices[c]};
}

void Scenery::collect(const Bounds& region, std::vector<const Face*>& faces,
                      std::vector<FoundPatch>& patches) const {
  faces.clear();
  patches.clear();
  TriangleVisitor visitor([&](std::size_t leaf) {
    if (leaf >= single_count_) return patches.push_back({.patch = &patches_[leaf - single_count_]});
    const Face& face = faces_[leaf];
    if (length2(face.normal) > 0 && face.bounds.overlaps(region)) faces.push_back(&face);
  });
  hierarchy_->tree.reportAabbOverlappingNodex(&visitor, corner_of(region.low),
                                              corner_of(region.high));
  for (FoundPatch& found : patches) found.bounds = patch_bounds_[found.patch - patches_.data()];
}

const Face* Scenery::blocker(Vec3 from, Vec3 to, const Holes& holes) const {
  const Face* blocker = nullptr;
  const auto test = [&](const Face* face) {
    if (face->cuts(from, to) && !holes.has(face->tile)) blocker = face;
  };
  std::vector<const Face*> in_patches;
  TriangleVisitor visitor([&](std::size_t leaf) {
    if (leaf < single_count_) return test(&faces_[leaf]);
    patches_[leaf - single_count_].near_segment(from, to, in_patches);
  });
  const Bounds region = Bounds::between(from, to);
  hierarchy_->tree.reportAabbOverlappingNodex(&visitor, corner_of(region.low),
                                              corner_of(region.high));
  std::ranges::for_each(in_patches, test);
  return blocker;
}

void NearbyFaces::look(const Scenery& scenery, const Bounds& region, Vec3 velocity,
                       const Holes& holes) {
  constexpr Vec3 kPadding{0.5F, 0.5F, 0.5F};
  constexpr float kSecondsAhead = 0.3F;
  if (!padded_.contains(region)) {
    padded_ = region.grown(kPadding).swept(velocity * kSecondsAhead);
    scenery.collect(padded_, padded_faces_, padded_patches_);
    if (room_for_singles_.size() < padded_faces_.size()) {
      room_for_singles_.resize(padded_faces_.size());
    }
  }
  std::size_t count = 0;
  for (const Face* face : padded_faces_) {
    room_for_singles_[count] = face;
    count += static_cast<std::size_t>(face->bounds.overlaps(region));
  }
  singles_ = without_holes(std::span(room_for_singles_).first(count), holes);
  patches_.clear();
  if (padded_patches_.empty()) return;
  const Bounds soon = region.swept(velocity * (2 * kTickSeconds));
  for (FoundPatch& found : padded_patches_) {
    if (!found.bounds.overlaps(soon)) continue;
    if (!std::exchange(found.is_fetched, true)) found.patch->prefetch();
    if (found.bounds.overlaps(region)) patches_.push_back(found.patch);
  }
}

std::span<const Face*> NearbyFaces::without_holes(std::span<const Face*> faces,
                                                  const Holes& holes) {
  if (holes.falls.empty()) return faces;
  return {faces.begin(), std::remove_if(faces.begin(), faces.end(),
                                        [&](const Face* face) { return holes.has(face->tile); })};
}

}  // namespace hookline
