#ifndef HOOKLINE_SIM_AI_ARENA_MAP_HPP
#define HOOKLINE_SIM_AI_ARENA_MAP_HPP

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/physics/scenery.hpp"

namespace hookline {

// Where cars can drive in an arena: a grid of cells, each with the height of its ground and the
// neighbours that it leads to. It is found by spreading out from the spawn points, so any arena
// has one without hints. Where one level lies over another, it knows the one that it reached first.
class ArenaMap {
 public:
  // Empty for a track with a route.
  ArenaMap(const Track& track, const Scenery& scenery);

  struct Clearance {
    float distance = 0;
    bool is_blocked = false;
    bool ends_in_drop = false;
  };

  // How far a straight drive gets. With `keeps_clear`, skirting a wall or a drop stops it too,
  // except near its two ends.
  Clearance trace(Vec3 from, Vec3 to, bool keeps_clear) const;
  // `to`, or else the first place that cars can get to on the way back from it.
  Vec3 within_reach(Vec3 from, Vec3 to) const;
  // The farthest cell on the way round to `to` that can be driven to straight, or kNone.
  std::uint16_t next_turn(Vec3 from, Vec3 to) const;

  std::size_t size() const { return cells_.size(); }
  Vec3 middle_of(std::size_t cell) const;
  std::optional<float> ground_at(Vec3 place) const;
  // Nothing solid stands in the cell or beside it.
  bool is_open(Vec3 place) const { return cells_[cell_at(place)].is_open(); }
  bool is_at_drop(Vec3 place) const;

 private:
  struct Cell {
    float height = 0;
    std::uint8_t exits = 0;  // a bit for each of the four directions
    std::uint8_t drops = 0;  // and for those with no ground
    bool is_reached = false;
    std::uint8_t toll = 0;  // for being near a wall, and more for a drop

    bool is_open() const { return is_reached && toll == 0; }
  };

  int cell_at(Vec3 place) const;
  int neighbour(int cell, int direction) const;
  bool leads(int cell, int direction) const { return (cells_[cell].exits >> direction & 1) != 0; }
  void spread(const Scenery& scenery, int cell, std::vector<int>& waiting);
  void set_tolls();
  std::vector<int> search(int start, int end) const;

  Vec3 corner_;
  float cell_size_ = 1;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<Cell> cells_;  // with a border that is never reached
};

}  // namespace hookline

#endif
