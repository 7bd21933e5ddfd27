#ifndef HOOKLINE_TOML_STAGE_PLACES_HPP
#define HOOKLINE_TOML_STAGE_PLACES_HPP

// The parts of a stage file that roads and arenas have in common.

#include <optional>
#include <vector>

#include "toml/toml_table.hpp"
#include "track/stage.hpp"

namespace hookline {

inline constexpr float kFarthestPlace = kMaxCoordinate / 2;

template <class Read>
auto read_list(const TomlTable& parent, std::string_view key, std::size_t limit, Read read) {
  const std::vector tables = parent.table_list(key);
  if (tables.size() > limit) {
    parent.refuse_key(key, text("has more entries than the limit of ", limit));
  }
  std::vector<decltype(read(parent))> list;
  list.reserve(tables.size());
  for (const TomlTable& table : tables) list.push_back(read(table));
  return list;
}

// The keys that a kind of place has use for. Any other is refused as unknown.
enum PlaceKeys : unsigned {
  kAlongOnly = 0,
  kWithOffset = 1,
  kWithHeight = 2,
  kWithTurn = 4,
  kWholePose = kWithOffset | kWithHeight | kWithTurn,
};

struct PlaceReader {
  // A length that grows with the stage; its range holds after scaling.
  std::optional<float> metres(const TomlTable& table, std::string_view key, float low,
                              float high) const;
  Vec3 on_map(const TomlTable& table) const;
  Place on_road(const TomlTable& table, unsigned keys) const;
  // On a road or in an arena, whichever its keys say.
  Place anywhere(const TomlTable& table, unsigned keys) const;
  std::vector<Place> list(const TomlTable& root, std::string_view key, std::size_t limit,
                          unsigned keys) const;

  float scale = 1;
};

// Pickups, obstacles, anchors, hunters, zones, pads, bodies and movers.
void read_features(const TomlTable& root, const PlaceReader& places, StagePlan& plan);
// Floors, spawn points, ramps and posts.
void read_arena(const TomlTable& root, const PlaceReader& places, StagePlan& plan);

}  // namespace hookline

#endif
