#ifndef HOOKLINE_MATH_SITE_GRID_HPP
#define HOOKLINE_MATH_SITE_GRID_HPP

#include <cstdint>
#include <span>
#include <vector>

#include "math/vec.hpp"

namespace hookline {

// Finds the fixed points that may be within a fixed horizontal reach of a place, in one lookup.
class SiteGrid {
 public:
  SiteGrid() = default;
  SiteGrid(std::span<const Vec3> sites, float reach);

  // Ascending indices: every site within reach, and some beyond.
  std::span<const std::uint32_t> near(Vec3 place) const {
    const float column = (place.x - corner_.x) * cells_per_metre_;
    const float row = (place.z - corner_.z) * cells_per_metre_;
    if (!(column >= 0 && row >= 0 && column < static_cast<float>(columns_) &&
          row < static_cast<float>(rows_))) {
      return {};
    }
    const int cell = static_cast<int>(row) * columns_ + static_cast<int>(column);
    return {members_.data() + starts_[cell], members_.data() + starts_[cell + 1]};
  }

 private:
  Vec3 corner_;
  float cells_per_metre_ = 0;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> members_;
};

}  // namespace hookline

#endif
