#ifndef HOOKLINE_TRACK_TRACK_HPP
#define HOOKLINE_TRACK_TRACK_HPP

// A built track: everything about the place that a race needs. Metres throughout.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "math/vec.hpp"
#include "track/fixtures.hpp"

namespace hookline {

inline constexpr std::size_t kMaxSeats = 64;
inline constexpr std::size_t kMaxHunters = 64;
inline constexpr std::size_t kMaxFeatures = 4000;  // of each kind: anchors, boxes, tiles, ...
inline constexpr std::size_t kMaxRoutePoints = 30'000;
inline constexpr std::size_t kMaxTriangles = 2'000'000;
inline constexpr float kMaxCoordinate = 20'000;
inline constexpr float kRouteSpacing = 4;  // about this far between route points
inline constexpr std::uint16_t kNone = 0xFFFF;

struct Surface {
  std::string name;
  float grip = 1;   // scales traction
  float speed = 1;  // scales top speed
};

struct Triangle {
  std::array<std::uint32_t, 3> corners{};
  std::uint16_t surface = 0;
  std::uint16_t tile = kNone;  // the piece of crumbling road that it belongs to
};

// A range of sideways offsets from the centre line; left is positive.
struct Span {
  float right = 0;
  float left = 0;

  constexpr float width() const { return left - right; }
  constexpr float middle() const { return (left + right) / 2; }
  constexpr float nearest(float offset) const { return clamp(offset, right, left); }
};

// A cross-section of the road. Its flags hold from here to the next point.
struct RoutePoint {
  enum Flag : std::uint16_t { kGap = 1, kRamp = 2, kOpenLeft = 4, kOpenRight = 8, kCrumbles = 16 };

  Vec3 position;
  Vec3 left;  // unit, along the banked surface
  Span road;
  Span edge;  // the road and its verges
  Span lane;  // the part of the road that is clear and does not crumble away beside a solid part
  std::uint16_t surface = 0;
  std::uint16_t flags = 0;
};

struct Shortcut {
  std::uint32_t leaves = 0;  // indices into the route
  std::uint32_t rejoins = 0;
  std::vector<RoutePoint> points;
  std::uint16_t first_tile = kNone;  // if it crumbles
  std::uint16_t tile_count = 0;
};

struct Anchor {
  enum Kind : std::uint32_t { kPost, kOverhead };  // to swing round a corner, or over a gap

  Vec3 position;
  Kind kind = kPost;
};

struct Rail {
  std::vector<Vec3> points;
};

struct DriftZone {
  std::uint32_t entry = 0;  // indices into the checkpoints
  std::uint32_t exit = 0;
};

struct Track {
  std::string name;
  std::string theme;
  float gravity = 15;  // m/s²
  bool closed = true;
  std::uint32_t mechanics = 0;  // switched on for everyone here

  std::vector<Surface> surfaces;
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  std::uint32_t tile_count = 0;

  std::vector<RoutePoint> route;  // an arena has none, and no checkpoints
  std::vector<Shortcut> shortcuts;
  // Ascending indices into the route. The first is the start line, which is point 0 of a closed
  // route; the last is the finish of an open one.
  std::vector<std::uint32_t> checkpoints;
  std::vector<Pose> grid;  // on the road, pole position first; or an arena's spawn points

  std::vector<Anchor> anchors;
  std::vector<Rail> rails;
  std::vector<Vec3> item_boxes;
  std::vector<Vec3> destructibles;
  std::vector<Pose> hunters;
  std::vector<DriftZone> drift_zones;

  std::vector<Zone> zones;
  std::vector<Pad> pads;
  std::vector<PlacedBody> bodies;
  std::vector<Mover> movers;

  bool is_arena() const { return route.empty(); }
};

// Refuses a track that is past a limit or that refers to something it does not hold.
void check_track(const Track& track);

}  // namespace hookline

#endif
