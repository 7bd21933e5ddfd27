#include "track/mesh_slicer.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"

namespace hookline {

MeshSlicer::MeshSlicer(const Track& track, const Box& region) : track_(track), region_(region) {
  constexpr float kMostCellsPerSide = 1000;
  const Vec3 size = region.high - region.low;
  const auto count_members = [&] {
    std::size_t count = 0;
    for (const Triangle& triangle : track.triangles) {
      const Cells cells = cells_under(triangle);
      count += (cells.last_x - cells.first_x + 1) * (cells.last_z - cells.first_z + 1);
    }
    return count;
  };
  // A large triangle is in many cells, so a mesh of those gets larger cells.
  cell_size_ = greater(greater(size.x, size.z) / kMostCellsPerSide, 2);
  while (count_members() > 4 * track.triangles.size() + 100'000) cell_size_ *= 2;

  const Cells all = cells_under(region);
  cells_per_row_ = all.last_x + 1;
  const auto each_cell = [&](const Triangle& triangle, auto visit) {
    const Cells cells = cells_under(triangle);
    for (int z = cells.first_z; z <= cells.last_z; ++z) {
      for (int x = cells.first_x; x <= cells.last_x; ++x) visit(z * cells_per_row_ + x);
    }
  };
  starts_.resize(cells_per_row_ * (all.last_z + 1) + 1);
  for (const Triangle& each : track.triangles) each_cell(each, [&](int cell) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for (std::uint32_t i = 0; i < track.triangles.size(); ++i) {
    each_cell(track.triangles[i], [&](int cell) { members_[--starts_[cell]] = i; });
  }
}

MeshSlicer::Cells MeshSlicer::cells_under(const Box& box) const {
  const Vec3 low = greater(box.low, region_.low) - region_.low;
  const Vec3 high = lesser(box.high, region_.high) - region_.low;
  if (low.x > high.x || low.z > high.z) return {};
  const auto cell = [&](float distance) { return static_cast<int>(distance / cell_size_); };
  return {cell(low.x), cell(high.x), cell(low.z), cell(high.z)};
}

MeshSlicer::Cells MeshSlicer::cells_under(const Triangle& triangle) const {
  const auto [a, b, c] = corners_of(triangle);
  return cells_under(Box{lesser(a, lesser(b, c)), greater(a, greater(b, c))});
}

std::array<Vec3, 3> MeshSlicer::corners_of(const Triangle& triangle) const {
  const auto [a, b, c] = triangle.corners;
  return {track_.vertices[a], track_.vertices[b], track_.vertices[c]};
}

void MeshSlicer::spend(std::size_t steps) {
  constexpr std::size_t kMostSteps = 150'000'000;
  steps_ += steps;
  if (steps_ > kMostSteps) {
    refuse("too many triangles lie on top of each other along the route to measure the road");
  }
}

void MeshSlicer::cut(Vec3 centre, Vec3 along, float reach) {
  reach_ = nearest_int(reach / kColumnWidth);
  columns_.resize(std::max<std::size_t>(columns_.size(), 2 * reach_ + 1));
  for (int i = 0; i <= 2 * reach_; ++i) columns_[i].clear();
  const Vec3 extent = magnitudes(along) * (reach + kColumnWidth);
  const Cells cells = cells_under(Box{centre - extent, centre + extent});
  const Vec3 normal = cross(along, kUp);
  const float touching = (magnitude(normal.x) + magnitude(normal.z)) * cell_size_ / 2 + 0.01F;
  for (int z = cells.first_z; z <= cells.last_z; ++z) {
    for (int x = cells.first_x; x <= cells.last_x; ++x) {
      const Vec3 middle{static_cast<float>(x) + 0.5F, 0, static_cast<float>(z) + 0.5F};
      if (magnitude(dot(region_.low + middle * cell_size_ - centre, normal)) > touching) continue;
      const int cell = z * cells_per_row_ + x;
      spend(starts_[cell + 1] - starts_[cell]);
      for (std::uint32_t i = starts_[cell]; i < starts_[cell + 1]; ++i) {
        add_cut(track_.triangles[members_[i]], centre, along);
      }
    }
  }
}

void MeshSlicer::add_cut(const Triangle& triangle, Vec3 centre, Vec3 along) {
  struct End {
    float column = 0;
    float height = 0;
  };
  const std::array corners = corners_of(triangle);
  const Vec3 normal = cross(along, kUp);
  std::array<End, 2> ends;
  std::size_t found = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 next = corners[(i + 1) % corners.size()];
    const float before = dot(corners[i] - centre, normal);
    const float after = dot(next - centre, normal);
    if ((before < 0) == (after < 0)) continue;
    const Vec3 crossing = mix(corners[i], next, before / (before - after));
    ends[found++] = {dot(crossing - centre, along) / kColumnWidth, crossing.y};
  }
  if (found == 0) return;
  if (ends[0].column > ends[1].column) std::swap(ends[0], ends[1]);
  const float width = ends[1].column - ends[0].column;
  const auto height_at = [&](float column, const End& if_upright) {
    return width < 1e-4F ? if_upright.height
                         : mix(ends[0].height, ends[1].height,
                               clamp((column - ends[0].column) / width, 0, 1));
  };
  const Vec3 area = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const int last = std::min(nearest_int(ends[1].column), reach_);
  for (int i = std::max(nearest_int(ends[0].column), -reach_); i <= last; ++i) {
    constexpr std::size_t kMostLayers = 50'000;
    const float near = height_at(static_cast<float>(i) - 0.5F, ends[0]);
    const float far = height_at(static_cast<float>(i) + 0.5F, ends[1]);
    std::vector<Layer>& layers = columns_[i + reach_];
    spend(layers.size() < kMostLayers ? 2 : kMostLayers);
    layers.push_back(
        {lesser(near, far), greater(near, far), triangle.surface, is_steep(area), area.y > 0});
  }
}

}  // namespace hookline
