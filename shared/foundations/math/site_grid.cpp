#include "math/site_grid.hpp"

#include <algorithm>
#include <numeric>

namespace hookline {

SiteGrid::SiteGrid(std::span<const Vec3> sites, float reach) {
  constexpr float kMostCellsPerSide = 160;
  if (sites.empty()) return;
  Vec3 low = sites.front();
  Vec3 high = low;
  for (const Vec3 site : sites) {
    low = lesser(low, site);
    high = greater(high, site);
  }
  const Vec3 margin{reach + 1, 0, reach + 1};
  corner_ = low - margin;
  const Vec3 size = high + margin - corner_;
  cells_per_metre_ = 1 / greater(reach, greater(size.x, size.z) / kMostCellsPerSide);
  columns_ = static_cast<int>(size.x * cells_per_metre_) + 1;
  rows_ = static_cast<int>(size.z * cells_per_metre_) + 1;

  const auto each_cell_near = [&](Vec3 site, auto visit) {
    const Vec3 first = greater((site - margin - corner_) * cells_per_metre_, Vec3{});
    const Vec3 last = (site + margin - corner_) * cells_per_metre_;
    const int last_row = std::min(static_cast<int>(last.z), rows_ - 1);
    const int last_column = std::min(static_cast<int>(last.x), columns_ - 1);
    for (int row = static_cast<int>(first.z); row <= last_row; ++row) {
      for (int column = static_cast<int>(first.x); column <= last_column; ++column) {
        visit(row * columns_ + column);
      }
    }
  };
  starts_.resize(columns_ * rows_ + 1);
  for (const Vec3 site : sites) each_cell_near(site, [&](int cell) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for (auto site = static_cast<std::uint32_t>(sites.size()); site-- > 0;) {
    each_cell_near(sites[site], [&](int cell) { members_[--starts_[cell]] = site; });
  }
}

}  // namespace hookline
