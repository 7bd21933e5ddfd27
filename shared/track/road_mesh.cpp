#include "track/road_mesh.hpp"

#include <algorithm>

namespace hookline {
namespace {

constexpr int kSegmentsPerTile = 2;
constexpr float kWallFooting = 0.3F;  // walls reach below the road, so that no crack opens

// Neighbouring quads are added close together, so a shared corner is among the latest vertices.
std::uint32_t vertex_at(Track& track, Vec3 place) {
  constexpr std::size_t kRecent = 24;
  std::vector<Vec3>& vertices = track.vertices;
  std::size_t index = vertices.size() - std::min(vertices.size(), kRecent);
  while (index < vertices.size() && vertices[index] != place) ++index;
  if (index == vertices.size()) vertices.push_back(place);
  return static_cast<std::uint32_t>(index);
}

Vec3 beside(const Station& station, float offset) {
  return station.position + station.left * offset;
}

// The tiles that the right side, the middle and the left side of a segment belong to.
struct Tiles {
  std::uint16_t right = kNone;
  std::uint16_t middle = kNone;
  std::uint16_t left = kNone;
};

Tiles new_tiles(Track& track, Station::Crumble crumble) {
  const auto next = [&] { return static_cast<std::uint16_t>(track.tile_count++); };
  Tiles tiles;
  if (crumble == Station::kAll) {
    tiles.right = tiles.middle = tiles.left = next();
    return tiles;
  }
  if ((crumble & Station::kRight) != 0) tiles.right = next();
  if ((crumble & Station::kLeft) != 0) tiles.left = next();
  return tiles;
}

void add_floor(Track& track, const Station& near, Station far, Tiles tiles) {
  far.crumble = near.crumble;
  const auto offsets = [](const Station& s) {
    const Span solid = solid_part(s);
    return std::array{s.edge.right, s.road.right, solid.right,
                      solid.left,   s.road.left,  s.edge.left};
  };
  const std::array near_offsets = offsets(near);
  const std::array far_offsets = offsets(far);
  const std::array strip_tiles{tiles.right, tiles.right, tiles.middle, tiles.left, tiles.left};
  for (std::size_t strip = 0; strip < strip_tiles.size(); ++strip) {
    const bool is_verge = strip == 0 || strip == strip_tiles.size() - 1;
    add_quad(track,
             {beside(near, near_offsets[strip]), beside(far, far_offsets[strip]),
              beside(far, far_offsets[strip + 1]), beside(near, near_offsets[strip + 1])},
             is_verge ? near.verge_surface : near.surface, strip_tiles[strip]);
  }
}

}  // namespace

void add_quad(Track& track, const std::array<Vec3, 4>& corners, std::uint16_t surface,
              std::uint16_t tile) {
  for (const std::uint32_t second : {1U, 2U}) {
    const Vec3 area = cross(corners[second] - corners[0], corners[second + 1] - corners[0]);
    if (length2(area) < 1e-4F) continue;
    track.triangles.push_back({{vertex_at(track, corners[0]), vertex_at(track, corners[second]),
                                vertex_at(track, corners[second + 1])},
                               surface,
                               tile});
  }
}

void add_wall(Track& track, Vec3 from, Vec3 to, float height) {
  const Vec3 down = kUp * -kWallFooting;
  add_quad(track, {from + down, to + down, to + kUp * height, from + kUp * height}, kWallSurface);
}

std::vector<Surface> basic_surfaces() { return {{"wall"}, {"road"}, {"verge", 0.8F, 0.7F}}; }

Span solid_part(const Station& station) {
  Span solid = station.road;
  if (station.crumble == Station::kAll) return solid;
  const float side = station.road.width() * (station.crumble == Station::kSides ? 0.25F : 0.45F);
  if ((station.crumble & Station::kRight) != 0) solid.right += side;
  if ((station.crumble & Station::kLeft) != 0) solid.left -= side;
  return solid;
}

void add_road(Track& track, const Ribbon& ribbon, float wall_height) {
  Tiles tiles;
  for (int i = 0; i < ribbon.segment_count(); ++i) {
    const Station& near = ribbon[i];
    const Station& far = ribbon[i + 1];
    if (i % kSegmentsPerTile == 0 || near.crumble != ribbon[i - 1].crumble) {
      tiles = new_tiles(track, near.crumble);
    }
    if ((near.flags & RoutePoint::kGap) != 0) continue;
    add_floor(track, near, far, tiles);
    if ((near.flags & RoutePoint::kOpenRight) == 0) {
      add_wall(track, beside(near, near.edge.right), beside(far, far.edge.right), wall_height);
    }
    if ((near.flags & RoutePoint::kOpenLeft) == 0) {
      add_wall(track, beside(far, far.edge.left), beside(near, near.edge.left), wall_height);
    }
  }
  if (ribbon.closed) return;
  for (const Station& end : {ribbon.stations.front(), ribbon.stations.back()}) {
    if ((end.flags & RoutePoint::kOpenLeft) != 0) continue;
    add_wall(track, beside(end, end.edge.left), beside(end, end.edge.right), wall_height);
  }
}

void add_block(Track& track, const Pose& base, Vec3 size) {
  const Basis basis = basis_of(base.orientation);
  const auto corner = [&](float x, float z) {
    return base.position + basis.to_world({x * size.x / 2, 0, z * size.z / 2});
  };
  const std::array foot{corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)};
  for (std::size_t i = 0; i < foot.size(); ++i) {
    add_wall(track, foot[i], foot[(i + 1) % foot.size()], size.y);
  }
  const Vec3 up = kUp * size.y;
  add_quad(track, {foot[0] + up, foot[1] + up, foot[2] + up, foot[3] + up}, kWallSurface);
}

void add_ramp(Track& track, const Pose& base, Vec3 size) {
  const Basis basis = basis_of(base.orientation);
  const auto corner = [&](float x, float y, float z) {
    return base.position + basis.to_world({x * size.x / 2, y * size.y, z * size.z / 2});
  };
  add_quad(track, {corner(-1, 0, -1), corner(-1, 1, 1), corner(1, 1, 1), corner(1, 0, -1)},
           kRoadSurface);
  add_wall(track, corner(-1, 0, 1), corner(1, 0, 1), size.y);
  for (const float x : {-1.0F, 1.0F}) {
    add_quad(track, {corner(x, 0, -1), corner(x, 0, 1), corner(x, 1, 1), corner(x, 1, 1)},
             kWallSurface);
  }
}

}  // namespace hookline
