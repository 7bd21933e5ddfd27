#ifndef HOOKLINE_TRACK_MESH_SLICER_HPP
#define HOOKLINE_TRACK_MESH_SLICER_HPP

#include <span>
#include <vector>

#include "track/model.hpp"

namespace hookline {

// Too steep to drive on. `area` is the cross product of two sides of a triangle.
inline bool is_steep(Vec3 area) { return square(area.y) < 0.55F * length2(area); }

inline constexpr std::string_view kTooSteep =
    "the road is too steep here; it can slope and bank by 42 degrees at most, so there are no "
    "loops or wall rides";

// Cuts a track's mesh with upright planes, and sorts what each cut meets into narrow columns.
class MeshSlicer {
 public:
  static constexpr float kColumnWidth = 0.25F;

  // The part of one triangle that lies in a column.
  struct Layer {
    float low = 0;
    float high = 0;
    std::uint16_t surface = 0;
    bool is_steep = false;
    bool faces_up = false;
  };

  // Every cut must lie within `region`, as seen from above.
  MeshSlicer(const Track& track, const Box& region);

  // Cuts through `centre`, for `reach` metres each way along the level unit vector `along`.
  // Refuses a mesh so dense that the cuts so far have taken too long.
  void cut(Vec3 centre, Vec3 along, float reach);
  // Of the last cut. Columns run from -reach() to reach(), and column 0 is at its centre.
  int reach() const { return reach_; }
  std::span<const Layer> column(int index) const { return columns_[index + reach_]; }

 private:
  struct Cells {
    int first_x = 0;
    int last_x = -1;
    int first_z = 0;
    int last_z = -1;
  };

  Cells cells_under(const Box& box) const;
  Cells cells_under(const Triangle& triangle) const;
  std::array<Vec3, 3> corners_of(const Triangle& triangle) const;
  void add_cut(const Triangle& triangle, Vec3 centre, Vec3 along);
  void spend(std::size_t steps);

  const Track& track_;
  Box region_;
  float cell_size_ = 0;
  int cells_per_row_ = 0;
  std::vector<std::uint32_t> starts_;   // of each cell's members
  std::vector<std::uint32_t> members_;  // triangles
  int reach_ = 0;
  std::vector<std::vector<Layer>> columns_;
  std::size_t steps_ = 0;
};

}  // namespace hookline

#endif
