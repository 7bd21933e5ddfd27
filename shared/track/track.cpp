#include "track/track.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace hookline {
namespace {

void require(bool holds, std::string_view otherwise) {
  if (!holds) refuse("the track ", otherwise);
}

void check_count(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) refuse("the track has ", count, " ", what, "; the limit is ", limit);
}

void check_place(Vec3 place) {
  if (!within(place, kMaxCoordinate)) {
    refuse("the track reaches more than ", kMaxCoordinate, " m from the origin");
  }
}

bool is_about_one(float value) { return value > 0.9F && value < 1.1F; }

void check_points(const Track& track, const std::vector<RoutePoint>& points, bool closed) {
  constexpr float kWidest = 200;
  require(points.size() >= 4, "has a route of fewer than 4 points");
  for (std::size_t i = 0; i < points.size(); ++i) {
    const RoutePoint& point = points[i];
    check_place(point.position);
    require(is_about_one(length2(point.left)) && magnitude(point.left.y) < 0.9F,
            "has a route point without a sideways direction");
    for (const Span span : {point.road, point.edge, point.lane}) {
      require(span.right >= -kWidest && span.left <= kWidest && span.right <= span.left,
              "has a route point with an impossible width");
    }
    require(point.surface < track.surfaces.size(), "uses a surface that it does not define");
    if (closed || i + 1 < points.size()) {
      const float step = length(flat(points[(i + 1) % points.size()].position - point.position));
      require(step > 0.01F && step < 4 * kRouteSpacing, "has unevenly spaced route points");
    }
  }
}

void check_mesh(const Track& track) {
  check_count(track.triangles.size(), kMaxTriangles, "triangles");
  check_count(track.tile_count, kMaxFeatures, "crumbling tiles");
  require(!track.triangles.empty(), "has no triangles");
  for (const Surface& surface : track.surfaces) {
    require(
        surface.grip >= 0.05F && surface.grip <= 4 && surface.speed >= 0.05F && surface.speed <= 4,
        "has a surface whose grip or speed is out of range");
  }
  std::ranges::for_each(track.vertices, check_place);
  for (const Triangle& triangle : track.triangles) {
    require(std::ranges::max(triangle.corners) < track.vertices.size() &&
                triangle.surface < track.surfaces.size() &&
                (triangle.tile == kNone || triangle.tile < track.tile_count),
            "has a triangle with a corner, surface or tile that does not exist");
  }
}

void check_route(const Track& track) {
  if (track.is_arena()) {
    return require(!track.closed && track.shortcuts.empty() && track.checkpoints.empty(),
                   "has laps, shortcuts or checkpoints, but no route");
  }
  check_points(track, track.route, track.closed);
  std::size_t point_count = track.route.size();
  std::uint32_t last_rejoin = 0;
  for (const Shortcut& shortcut : track.shortcuts) {
    check_points(track, shortcut.points, false);
    point_count += shortcut.points.size();
    require(shortcut.leaves > last_rejoin && shortcut.leaves < shortcut.rejoins &&
                shortcut.rejoins + std::size_t{1} < track.route.size(),
            "has shortcuts that overlap, run backwards or cross the start line");
    require(shortcut.tile_count == 0 ||
                std::uint32_t{shortcut.first_tile} + shortcut.tile_count <= track.tile_count,
            "has a shortcut with tiles that do not exist");
    last_rejoin = shortcut.rejoins;
  }
  check_count(point_count, kMaxRoutePoints, "route points");
  check_count(track.checkpoints.size(), kMaxFeatures, "checkpoints");
  require(track.checkpoints.size() >= 2 && track.checkpoints.back() < track.route.size() &&
              std::ranges::adjacent_find(track.checkpoints, std::greater_equal{}) ==
                  track.checkpoints.end() &&
              (!track.closed || track.checkpoints.front() == 0),
          "needs at least two checkpoints, in order along its route from the start line");
}

void check_pose(const Pose& pose) {
  check_place(pose.position);
  require(is_about_one(dot(pose.orientation, pose.orientation)), "has something facing nowhere");
}

bool is_sized(Vec3 size, float least, float most) {
  return within(size, most) && lesser(size.x, lesser(size.y, size.z)) >= least;
}

void check_fixtures(const Track& track) {
  check_count(track.zones.size(), kMaxZones, "zones");
  check_count(track.pads.size(), kMaxPads, "pads");
  check_count(track.bodies.size(), kMaxPlacedBodies, "loose bodies");
  check_count(track.movers.size(), kMaxMovers, "movers");
  const auto check_region = [](const Region& region) {
    check_pose(region.base);
    require(is_sized(region.size, 1, kMaxCoordinate), "has a zone or a pad of an impossible size");
  };
  for (const Zone& zone : track.zones) check_region(zone.region);
  for (const Pad& pad : track.pads) {
    check_region(pad.region);
    require(pad.launch >= 0 && pad.launch <= 60, "has a pad with an impossible launch");
  }
  for (const PlacedBody& body : track.bodies) {
    check_pose(body.base);
    require(fault_of(body.kind).empty(), "has an impossible loose body");
  }
  for (const Mover& mover : track.movers) {
    require(!mover.path.empty() && mover.path.size() <= kMaxMoverPoints &&
                is_sized(mover.size, 0.3F, 100) && mover.speed >= 0.1F && mover.speed <= 40 &&
                mover.pause >= 0 && mover.pause <= 600 && magnitude(mover.spin) <= 2,
            "has an impossible mover");
    for (const Vec3 point : mover.path) check_pose({point, mover.orientation});
  }
}

void check_features(const Track& track) {
  require(
      !track.grid.empty(),
      "has no room for a grid, which needs at least 12 m of road without a jump behind the start");
  check_count(track.grid.size(), kMaxSeats, "grid slots");
  check_count(track.hunters.size(), kMaxHunters, "hunters");
  check_count(track.anchors.size(), kMaxFeatures, "anchors");
  check_count(track.item_boxes.size(), kMaxFeatures, "item boxes");
  check_count(track.destructibles.size(), kMaxFeatures, "destructibles");
  check_count(track.drift_zones.size(), kMaxFeatures, "drift zones");
  check_count(track.rails.size(), kMaxFeatures, "rails");
  std::ranges::for_each(track.grid, check_pose);
  std::ranges::for_each(track.hunters, check_pose);
  for (const Anchor& anchor : track.anchors) check_place(anchor.position);
  std::ranges::for_each(track.item_boxes, check_place);
  std::ranges::for_each(track.destructibles, check_place);
  std::size_t rail_points = 0;
  for (const Rail& rail : track.rails) {
    require(rail.points.size() >= 2, "has a rail of fewer than 2 points");
    std::ranges::for_each(rail.points, check_place);
    for (std::size_t i = 1; i < rail.points.size(); ++i) {
      const float step = length(rail.points[i] - rail.points[i - 1]);
      require(step > 0.01F && step < 2 * kRouteSpacing, "has unevenly spaced rail points");
    }
    rail_points += rail.points.size();
  }
  check_count(rail_points, kMaxRoutePoints, "rail points");
  for (const DriftZone& zone : track.drift_zones) {
    require(zone.entry < zone.exit && zone.exit < track.checkpoints.size(),
            "has a drift zone that does not lie between two checkpoints");
  }
}

}  // namespace

std::string_view fault_of(const EntityKind& kind) {
  if (!is_sized(kind.size, 0.3F, 20)) return "its size must be from 0.3 to 20 m";
  if (kind.mass != 0 && !(kind.mass >= 5 && kind.mass <= 10'000)) {
    return "its mass must be from 5 to 10000 kg";
  }
  if (kind.mass != 0 && kind.shape > EntityKind::kBarrel) {
    return "only a box, a ball or a barrel can have mass";
  }
  if (kind.shape == EntityKind::kBall &&
      (kind.size.x != kind.size.y || kind.size.x != kind.size.z)) {
    return "a ball's width, height and length must be the same";
  }
  if (!(kind.bounce >= 0 && kind.bounce <= 1)) return "its bounce must be from 0 to 1";
  if (!(kind.drag >= 0 && kind.drag <= 10)) return "its drag must be from 0 to 10";
  return kind.reach >= 0 && kind.reach <= 100 ? "" : "its reach must be from 0 to 100 m";
}

void check_track(const Track& track) {
  require(track.gravity >= 1 && track.gravity <= 50, "needs a gravity from 1 to 50 m/s²");
  check_mesh(track);
  check_route(track);
  check_features(track);
  check_fixtures(track);
}

}  // namespace hookline
