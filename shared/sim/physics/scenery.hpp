#ifndef HOOKLINE_SIM_PHYSICS_SCENERY_HPP
#define HOOKLINE_SIM_PHYSICS_SCENERY_HPP

#include <memory>
#include <span>
#include <vector>

#include "sim/physics/patch.hpp"

namespace hookline {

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

struct FoundPatch {
  Bounds bounds;  // a copy, to test without reading the patch
  const Patch* patch = nullptr;
  bool is_fetched = false;
};

// The track's triangles, singly or in patches, in Bullet's bounding volume hierarchy. Immutable and
// thread-safe.
class Scenery {
 public:
  explicit Scenery(const Track& track);
  ~Scenery();
  Scenery(const Scenery&) = delete;
  Scenery& operator=(const Scenery&) = delete;

  // Replaces the lists with what overlaps `region`, in the order of the hierarchy's leaves.
  void collect(const Bounds& region, std::vector<const Face*>& faces,
               std::vector<FoundPatch>& patches) const;
  std::size_t patch_count() const { return patches_.size(); }
  // Some face that the segment passes through, if there is one.
  const Face* blocker(Vec3 from, Vec3 to, const Holes& holes) const;
  std::array<Vec3, 3> corners(const Face& face) const;

 private:
  struct Hierarchy;

  void gather_patches();
  void build_hierarchy();

  const Track& track_;
  std::vector<Face> faces_;  // the single ones in the track's order, and then those of each patch
  std::size_t single_count_ = 0;
  std::vector<Patch> patches_;
  std::vector<Bounds> patch_bounds_;  // again, close together
  std::unique_ptr<Hierarchy> hierarchy_;
};

// The faces around one moving car. It asks the hierarchy only when the car leaves a padded box,
// and its answers do not depend on where that box happens to be.
class NearbyFaces {
 public:
  void look(const Scenery& scenery, const Bounds& region, Vec3 velocity, const Holes& holes);

  std::span<const Patch* const> patches() const { return patches_; }

  // The single faces in that region, and those that `pick(patch, list)` appends for each patch
  // in it. Valid until the next call.
  template <class Pick>
  std::span<const Face* const> faces(const Holes& holes, Pick pick) {
    if (patches_.empty()) return singles_;
    picked_.assign(singles_.begin(), singles_.end());
    for (const Patch* patch : patches_) pick(*patch, picked_);
    return without_holes(picked_, holes);
  }

 private:
  static std::span<const Face*> without_holes(std::span<const Face*> faces, const Holes& holes);

  Bounds padded_;
  std::vector<const Face*> padded_faces_;
  std::vector<FoundPatch> padded_patches_;
  std::vector<const Face*> room_for_singles_;
  std::span<const Face*> singles_;
  std::vector<const Patch*> patches_;
  std::vector<const Face*> picked_;
};

}  // namespace hookline

#endif
