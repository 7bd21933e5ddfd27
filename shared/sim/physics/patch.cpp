#include "sim/physics/patch.hpp"

#include <algorithm>
#include <optional>

#include "sim/physics/probes.hpp"

namespace hookline {
namespace {

constexpr float kRounding = 0.005F;  // metres; more than any change of frame loses

Lanes sizes(Lanes a) { return greater(a, -a); }

int largest_lane(Lanes a) {
  const int first = a[1] > a[0] ? 1 : 0;
  return a[2] > a[first] ? 2 : first;
}

LaneMask steps_from(Lanes start, Lanes steps_per_metre, Lanes place) {
  const Lanes steps = lesser(greater((place - start) * steps_per_metre, each(0)), each(255));
  return __builtin_convertvector(steps, LaneMask) - 128;
}

// Each step fills the four bytes of its lane, so that a lane can then fill sixteen.
LaneMask in_every_byte(LaneMask steps) {
  LaneMask bytes = steps & 0xFF;
  bytes |= bytes << 8;
  return bytes | bytes << 16;
}

Sixteen sixteen_of(std::int32_t lane) { return std::bit_cast<Sixteen>(LaneMask{} + lane); }

struct Spot {
  std::array<float, 3> middle;
  std::uint32_t face;
};

// Halves the faces across their longest extent. The order is total, so every library halves alike.
void split_cluster(std::span<Spot> spots, std::span<const Face> faces,
                   std::vector<std::vector<std::uint32_t>>& clusters) {
  constexpr std::size_t kLeastFaces = Patch::kMostFaces / 2;
  constexpr float kWidest = 12;
  if (spots.size() > Patch::kMostFaces) {
    const auto place = [](const Spot& spot) {
      return Vec3{spot.middle[0], spot.middle[1], spot.middle[2]};
    };
    Bounds spread = Bounds::between(place(spots.front()), place(spots.front()));
    for (const Spot& spot : spots) spread = spread.with(place(spot));
    const int axis = largest_lane(spread.high - spread.low);
    const std::size_t half = spots.size() / 2;
    std::ranges::nth_element(
        spots, spots.begin() + static_cast<std::ptrdiff_t>(half), {},
        [&](const Spot& spot) { return std::pair(spot.middle[axis], spot.face); });
    split_cluster(spots.first(half), faces, clusters);
    split_cluster(spots.subspan(half), faces, clusters);
    return;
  }
  if (spots.size() < kLeastFaces) return;
  Bounds whole = faces[spots.front().face].bounds;
  std::vector<std::uint32_t> cluster;
  for (const Spot& spot : spots) {
    whole = whole.with(faces[spot.face].bounds);
    cluster.push_back(spot.face);
  }
  if (any(whole.high - whole.low > kWidest)) return;
  std::ranges::sort(cluster);
  clusters.push_back(std::move(cluster));
}

}  // namespace

std::vector<std::vector<std::uint32_t>> clusters_among(std::span<const Face> faces) {
  constexpr float kLargestFace = 4;
  // Floors, and walls that face each way, are kept apart, so that their slabs are thin.
  std::array<std::vector<Spot>, 3> by_facing;
  for (std::uint32_t index = 0; index < faces.size(); ++index) {
    const Face& face = faces[index];
    if (length2(face.normal) == 0 || any(face.bounds.high - face.bounds.low > kLargestFace)) {
      continue;
    }
    const Lanes middle = (face.bounds.low + face.bounds.high) * 0.5F;
    by_facing[largest_lane(sizes(lanes_of(face.normal)))].push_back(
        {{middle[0], middle[1], middle[2]}, index});
  }
  std::vector<std::vector<std::uint32_t>> clusters;
  for (std::vector<Spot>& spots : by_facing) split_cluster(spots, faces, clusters);
  return clusters;
}

Patch::Patch(std::span<const Face> faces, std::span<const Vec3> corners)
    : bounds_(faces.front().bounds), origin_(corners.front()), faces_(faces) {
  Vec3 normals;
  for (const Face& face : faces) {
    bounds_ = bounds_.with(face.bounds);
    normals += face.normal * sign(dot(face.normal, faces.front().normal));
  }
  const Vec3 normal = unit(normals, faces.front().normal);
  // Along a face's shortest edge, the outlines of a regular mesh fit closely.
  const Vec3 edge =
      std::min({corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]},
               [](Vec3 a, Vec3 b) { return length2(a) < length2(b); });
  const Vec3 u = unit(across(edge, normal));
  axes_.set_lane(0, u);
  axes_.set_lane(1, cross(normal, u));
  axes_.set_lane(2, normal);

  const auto outline_of = [&](std::size_t face) {
    Bounds outline{local(corners[3 * face]), local(corners[3 * face])};
    for (const Vec3 corner : corners.subspan(3 * face + 1, 2)) {
      outline = outline.with(Bounds{local(corner), local(corner)});
    }
    return outline.grown({kRounding, kRounding, kRounding});
  };
  slab_ = outline_of(0);
  for (std::size_t face = 0; face < faces.size(); ++face) slab_ = slab_.with(outline_of(face));
  steps_per_metre_ = 255 / greater(slab_.high - slab_.low, each(kRounding));
  for (std::size_t face = 0; face < faces.size(); ++face) {
    Outlines& block = outlines_[face / sizeof(Sixteen)];
    const std::size_t lane = face % sizeof(Sixteen);
    const Bounds outline = outline_of(face);
    const LaneMask low = step_of(outline.low);
    const LaneMask high = step_of(outline.high);
    block.low_u[lane] = static_cast<std::int8_t>(low[0]);
    block.low_v[lane] = static_cast<std::int8_t>(low[1]);
    block.high_u[lane] = static_cast<std::int8_t>(high[0]);
    block.high_v[lane] = static_cast<std::int8_t>(high[1]);
  }
}

void Patch::prefetch() const {
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t offset = 0; offset < sizeof *this; offset += kCacheLine) {
    __builtin_prefetch(reinterpret_cast<const char*>(this) + offset);
  }
}

inline LaneMask Patch::step_of(Lanes place) const {
  return steps_from(slab_.low, steps_per_metre_, place);
}

inline void Patch::mark(const Outlines& sought, Marks& marks) const {
#pragma GCC unroll 8
  for (std::size_t block = 0; block < kBlocks; ++block) {
    const Outlines& own = outlines_[block];
    marks[block] |= ~((own.low_u > sought.high_u) | (own.low_v > sought.high_v) |
                      (sought.low_u > own.high_u) | (sought.low_v > own.high_v));
  }
}

void Patch::append(const Marks& marks, std::vector<const Face*>& found) const {
  // Multiplying gathers one bit from each of eight marks into a byte.
  constexpr std::uint64_t kOneEach = 0x8040'2010'0804'0201;
  constexpr std::uint64_t kGather = 0x0101'0101'0101'0101;
  const auto words = std::bit_cast<std::array<std::uint64_t, kMostFaces / 8>>(marks);
  for (std::size_t first = 0; first < kMostFaces; first += 64) {
    std::uint64_t bits = 0;
#pragma GCC unroll 8
    for (std::size_t word = 0; word < 8; ++word) {
      bits |= ((words[first / 8 + word] & kOneEach) * kGather >> 56U) << (8 * word);
    }
    for (; bits != 0; bits &= bits - 1) {
      const std::size_t index = first + std::countr_zero(bits);
      if (index >= faces_.size()) return;
      // They are seldom in any cache, and every car looks around before the first one probes.
      __builtin_prefetch(&faces_[index].corner);
      __builtin_prefetch(&faces_[index].tile);
      found.push_back(&faces_[index]);
    }
  }
}

inline void Patch::near_region(const Bounds& region, std::vector<const Face*>& found) const {
  if (!slab_.overlaps(region)) return;
  Marks marks{};
  const LaneMask low = in_every_byte(step_of(region.low));
  const LaneMask high = in_every_byte(step_of(region.high));
  mark({sixteen_of(low[0]), sixteen_of(low[1]), sixteen_of(high[0]), sixteen_of(high[1])}, marks);
  append(marks, found);
}

void Patch::near_segment(Vec3 from, Vec3 to, std::vector<const Face*>& found) const {
  const Lanes start = local(from);
  const Lanes path = local(to) - start;
  const Lanes per_metre = (path < 0 ? each(-1) : each(1)) / greater(sizes(path), each(1e-6F));
  const Lanes to_low = (slab_.low - start) * per_metre;
  const Lanes to_high = (slab_.high - start) * per_metre;
  const Lanes ins = lesser(to_low, to_high);
  const Lanes outs = greater(to_low, to_high);
  const float enters = std::max({0.0F, ins[0], ins[1], ins[2]});
  const float leaves = std::min({1.0F, outs[0], outs[1], outs[2]});
  if (enters > leaves) return;
  const Lanes first = start + path * enters;
  const Lanes last = start + path * leaves;
  near_region({lesser(first, last), greater(first, last)}, found);
}

void Patch::near_box(Vec3 centre, const Basis& basis, Vec3 half_size, Vec3 travel,
                     std::vector<const Face*>& found) const {
  const Lanes half = sizes(dot(axes_, basis.left)) * half_size.x +
                     sizes(dot(axes_, basis.up)) * half_size.y +
                     sizes(dot(axes_, basis.forward)) * half_size.z;
  const Lanes from = local(centre);
  const Lanes to = from + dot(axes_, travel);
  near_region({lesser(from, to) - half, greater(from, to) + half}, found);
}

// Only the part of a probe's path that is in the slab counts, four probes at a time.
void Patch::near_probes(std::span<const Probes> probes, std::vector<const Face*>& found) const {
  std::optional<Marks> marks;
  for (const Probes& four : probes) {
    if (!any(four.may_reach(bounds_))) continue;
    const Lanes down = -dot(axes_, four.up);
    const Lanes base = local(four.origin + four.up * four.radius);
    const auto start = [&](int axis) { return dot(four.mounts, axes_.lane(axis)) + base[axis]; };
    const Lanes low = slab_.low - four.radius;
    const Lanes high = slab_.high + four.radius;
    const float per_metre = sign(down[2]) / greater(magnitude(down[2]), 1e-4F);
    const Lanes to_low = (low[2] - start(2)) * per_metre;
    const Lanes to_high = (high[2] - start(2)) * per_metre;
    const Lanes enters = greater(lesser(to_low, to_high), each(0));
    const Lanes leaves = lesser(greater(to_low, to_high), four.reach);
    const auto span_along = [&](int axis) {
      const Lanes first = start(axis) + enters * down[axis];
      const Lanes last = start(axis) + leaves * down[axis];
      return Bounds{lesser(first, last), greater(first, last)};
    };
    const Bounds u = span_along(0);
    const Bounds v = span_along(1);
    const LaneMask meets = (enters <= leaves) & (u.low <= high[0]) & (u.high >= low[0]) &
                           (v.low <= high[1]) & (v.high >= low[1]);
    if (!any(meets)) continue;
    if (!marks) marks.emplace();
    const auto steps_along = [&](int axis, Lanes places) {
      return in_every_byte(steps_from(each(slab_.low[axis]), each(steps_per_metre_[axis]), places));
    };
    const LaneMask low_u = steps_along(0, u.low - four.radius);
    const LaneMask low_v = steps_along(1, v.low - four.radius);
    const LaneMask high_u = steps_along(0, u.high + four.radius);
    const LaneMask high_v = steps_along(1, v.high + four.radius);
    for (int lane = 0; lane < kLaneCount; ++lane) {
      if (meets[lane] == 0) continue;
      mark({sixteen_of(low_u[lane]), sixteen_of(low_v[lane]), sixteen_of(high_u[lane]),
            sixteen_of(high_v[lane])},
           *marks);
    }
  }
  if (marks) append(*marks, found);
}

}  // namespace hookline
