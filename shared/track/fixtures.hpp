#ifndef HOOKLINE_TRACK_FIXTURES_HPP
#define HOOKLINE_TRACK_FIXTURES_HPP

// What a track has beside its fixed ground: zones, pads, loose bodies and things that move.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "math/vec.hpp"

namespace hookline {

inline constexpr std::size_t kMaxZones = 64;
inline constexpr std::size_t kMaxPads = 256;
inline constexpr std::size_t kMaxPlacedBodies = 32;
inline constexpr std::size_t kMaxMovers = 32;
inline constexpr std::size_t kMaxMoverPoints = 16;

// A box that stands on the ground, and reaches a little into it.
struct Region {
  Pose base;
  Vec3 size;  // its width, height and length

  bool contains(Vec3 point) const {
    const Vec3 apart = point - base.position;
    if (length2(apart) > length2(size)) return false;
    const Vec3 local = basis_of(base.orientation).to_local(apart);
    return 2 * magnitude(local.x) <= size.x && 2 * magnitude(local.z) <= size.z && local.y >= -1 &&
           local.y <= size.y;
  }
};

// Round its base, and back to the first.
inline std::array<Vec3, 5> corners_of(const Region& region) {
  const Basis basis = basis_of(region.base.orientation);
  const auto corner = [&](float x, float z) {
    return region.base.position + basis.to_world(times(region.size, {x, 0, z}) * 0.5F);
  };
  return {corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)};
}

// A place that means something to a mode.
struct Zone {
  std::string name;
  Region region;
};

struct Pad {
  Region region;
  std::string effect;  // an item or a drift ability, or empty
  float launch = 0;    // m/s upward
};

// What entities of one kind have in common. Those with mass are loose bodies.
struct EntityKind {
  enum Shape : std::uint8_t { kBox, kBall, kBarrel, kFlag, kGem };

  std::string name;
  Shape shape = kBox;
  Vec3 size{1, 1, 1};
  std::uint32_t colour = 0xE0E0E0;
  float mass = 0;       // kg
  float bounce = 0.3F;  // the share of its speed that comes back from a hit
  float drag = 0.2F;    // the share of its speed that it loses in a second
  float reach = 2.5F;   // m from its middle at which a car touches one without mass

  friend bool operator==(const EntityKind&, const EntityKind&) = default;
};

struct NamedShape {
  std::string_view name;
};

inline constexpr std::array<NamedShape, 5> kShapes{
    {{"box"}, {"ball"}, {"barrel"}, {"flag"}, {"gem"}}};

struct PlacedBody {
  EntityKind kind;
  Pose base;
};

// A solid box that goes along its path and back, or round it if that ends where it begins.
struct Mover {
  Vec3 size;
  Quat orientation;
  std::vector<Vec3> path;  // of the middle of its underside
  float speed = 5;         // m/s, on average
  float pause = 0;         // s at each point
  float spin = 0;          // turns a second, to the left
};

// Says what is wrong with a kind, or nothing.
std::string_view fault_of(const EntityKind& kind);

}  // namespace hookline

#endif
