#ifndef HOOKLINE_SIM_PHYSICS_PATCH_HPP
#define HOOKLINE_SIM_PHYSICS_PATCH_HPP

// Where triangles are tiny, a car is near hundreds of them, but its wheels meet only a few and its
// chassis usually none. A patch finds those few without reading the others.
//
// It has a frame of its own: u and v span the faces' mean plane, and the third axis is its normal.
// In that frame the faces fit a thin slab, and each has a rectangle in u and v, rounded outward to
// a byte a side. A query is taken into the frame and cut to the slab, which ends most queries. What
// is left is a rectangle too, and is compared with sixteen faces' at a time. Every rounding errs
// outward, so a patch may give faces too many, but never too few.

#include <span>
#include <vector>

#include "sim/physics/face.hpp"

namespace hookline {

struct Probes;

using Sixteen = std::int8_t __attribute__((vector_size(16)));

// Small neighbouring faces that look roughly the same way, in a slab around their mean plane.
class Patch {
 public:
  static constexpr std::size_t kMostFaces = 128;

  // The faces must stay where they are. `corners` has three for each.
  Patch(std::span<const Face> faces, std::span<const Vec3> corners);

  const Bounds& bounds() const { return bounds_; }
  void prefetch() const;

  // Each appends, in order, every face that could be touched, and perhaps a few more.
  void near_probes(std::span<const Probes> probes, std::vector<const Face*>& found) const;
  void near_segment(Vec3 from, Vec3 to, std::vector<const Face*>& found) const;
  void near_box(Vec3 centre, const Basis& basis, Vec3 half_size, Vec3 travel,
                std::vector<const Face*>& found) const;

 private:
  static constexpr std::size_t kBlocks = kMostFaces / sizeof(Sixteen);
  using Marks = std::array<Sixteen, kBlocks>;  // one for each face

  // Where sixteen faces lie in the plane, in 256 steps each way.
  struct Outlines {
    Sixteen low_u;
    Sixteen low_v;
    Sixteen high_u;
    Sixteen high_v;
  };

  // In the lanes: along u and v, which span the plane, and along its normal.
  Lanes local(Vec3 point) const { return dot(axes_, point - origin_); }
  LaneMask step_of(Lanes place) const;
  void mark(const Outlines& sought, Marks& marks) const;
  void append(const Marks& marks, std::vector<const Face*>& found) const;
  void near_region(const Bounds& region, std::vector<const Face*>& found) const;

  Bounds bounds_;
  Vec3Lanes axes_;
  Bounds slab_;
  Lanes steps_per_metre_{};
  Vec3 origin_;
  std::span<const Face> faces_;
  std::array<Outlines, kBlocks> outlines_{};
};

// The indices of the faces of each patch, ascending. Faces that are in none are large enough alone.
std::vector<std::vector<std::uint32_t>> clusters_among(std::span<const Face> faces);

}  // namespace hookline

#endif
