#include "play/art/art.hpp"

namespace hookline {
namespace {

// From one route node to the next.
struct Stretch {
  const RouteNode& from;
  const RouteNode& to;

  // `offset` picks a place across a node; `along` runs from 0 to 1.
  template <class Offset>
  Vec3 point(float along, Offset offset) const {
    return mix(from.position + from.left * offset(from), to.position + to.left * offset(to), along);
  }

  template <class Offset>
  void stripe(const Painter& painter, Offset offset, float width, Span along, Colour colour) const {
    const Vec3 side = from.left * (width / 2);
    const Vec3 near = point(along.right, offset) + kUp * 0.035F;
    const Vec3 far = point(along.left, offset) + kUp * 0.035F;
    painter.quad(near - side, near + side, far + side, far - side, colour);
  }
};

void paint_markings(const Painter& painter, const Stretch& stretch, std::size_t index,
                    const Theme& theme) {
  const RouteNode& node = stretch.from;
  const bool is_even = index % 2 == 0;
  const bool sides_are_solid = node.lane.width() > 0.6F * node.road.width();
  const float turn = cross(node.heading, stretch.to.heading).y / kRouteSpacing;
  if ((node.flags & RoutePoint::kRamp) != 0) {
    stretch.stripe(
        painter, [](const RouteNode& at) { return at.road.middle(); }, node.road.width() - 1.2F,
        {0.5F, 1}, kGold);
  } else if (is_even && node.shortcut == kNone) {
    stretch.stripe(
        painter, [](const RouteNode& at) { return at.lane.middle(); }, 0.25F, {0, 0.8F},
        kWhite.shaded(0.9F));
  }
  for (const float side : {-1.0F, 1.0F}) {
    const auto edge = [&](const RouteNode& at) {
      return (side > 0 ? at.road.left : at.road.right) - side * 0.5F;
    };
    const bool is_open =
        (node.flags & (side > 0 ? RoutePoint::kOpenLeft : RoutePoint::kOpenRight)) != 0;
    if (!sides_are_solid || (node.twin != kNone && is_open && node.shortcut == kNone)) continue;
    if (magnitude(turn) > 1.0F / 110 && node.shortcut == kNone) {
      stretch.stripe(painter, edge, 1, {0, 0.5F}, theme.accent);
      stretch.stripe(painter, edge, 1, {0.5F, 1}, kWhite);
    } else {
      stretch.stripe(painter, edge, 0.25F, {0, 1}, is_open ? kGold : kWhite);
    }
  }
}

// A thickness under the road, so that it does not look like paper from the side.
void paint_skirts(const Painter& painter, const Stretch& stretch, const Route& route,
                  const Theme& theme) {
  const Vec3 down = kUp * -1.4F;
  const Colour colour = mix(theme.road, theme.wall, 0.3F).shaded(0.8F);
  const auto left = [](const RouteNode& at) { return at.edge.left; };
  const auto right = [](const RouteNode& at) { return at.edge.right; };
  const auto hang = [&](Vec3 a, Vec3 b) {
    painter.quad(a + down * 0.03F, b + down * 0.03F, b + down, a + down, colour);
  };
  hang(stretch.point(0, left), stretch.point(1, left));
  hang(stretch.point(0, right), stretch.point(1, right));
  if ((route[stretch.from.previous].flags & RoutePoint::kGap) != 0) {
    hang(stretch.point(0, left), stretch.point(0, right));
  }
  if ((stretch.to.flags & RoutePoint::kGap) != 0) {
    hang(stretch.point(1, left), stretch.point(1, right));
    stretch.stripe(
        painter, [](const RouteNode& at) { return at.road.middle(); }, stretch.to.road.width(),
        {0.3F, 0.5F}, kRed);
  }
}

void paint_gantry(const Painter& world, const RouteNode& node, Colour first, Colour second,
                  bool has_line) {
  constexpr float kSquare = 1;
  const Painter painter =
      world.at(node.position, {node.left, cross(node.heading, node.left), node.heading});
  for (const float x : {node.edge.right - 0.4F, node.edge.left + 0.4F}) {
    painter.beam({x, -1, 0}, {x, 8, 0}, 0.3F, kBlack);
  }
  const int squares = nearest_int(node.edge.width() / kSquare);
  for (int column = 0; column < squares; ++column) {
    const float x = mix(node.edge.right, node.edge.left,
                        static_cast<float>(column) / static_cast<float>(squares));
    const float next = x + node.edge.width() / static_cast<float>(squares);
    for (const int row : {0, 1}) {
      const Colour colour = (column + row) % 2 == 0 ? first : second;
      const auto y = static_cast<float>(row);
      painter.glowing().quad({x, 6.4F + 0.8F * y, 0}, {next, 6.4F + 0.8F * y, 0},
                             {next, 7.2F + 0.8F * y, 0}, {x, 7.2F + 0.8F * y, 0}, colour);
      if (has_line) {
        painter.quad({x, 0.06F, y - 1}, {next, 0.06F, y - 1}, {next, 0.06F, y}, {x, 0.06F, y},
                     colour);
      }
    }
  }
}

// The corners of the upright wall that this triangle and the next make, if they do.
std::optional<std::array<Vec3, 4>> wall_at(const Track& track, std::size_t index) {
  if (index + 1 >= track.triangles.size() ||
      track.surfaces[track.triangles[index].surface].name != "wall")
    return std::nullopt;
  const auto& first = track.triangles[index].corners;
  const auto& second = track.triangles[index + 1].corners;
  const std::array corners{track.vertices[first[0]], track.vertices[first[1]],
                           track.vertices[first[2]], track.vertices[second[2]]};
  const bool is_wall = track.vertices[second[0]] == corners[0] &&
                       track.vertices[second[1]] == corners[2] &&
                       flat(corners[0]) == flat(corners[3]) &&
                       flat(corners[1]) == flat(corners[2]) && corners[3].y > corners[0].y;
  return is_wall ? std::optional(corners) : std::nullopt;
}

void paint_surfaces(Mesh& mesh, std::vector<Mesh>& tiles, const Course& course, const Theme& theme,
                    std::size_t modelled) {
  const Track& track = course.track;
  tiles.assign(track.tile_count, {});
  RouteSpot spot;
  float wall_so_far = 0;
  for (std::size_t index = modelled; index < track.triangles.size(); ++index) {
    const Triangle& triangle = track.triangles[index];
    const Vec3 a = track.vertices[triangle.corners[0]];
    const Vec3 b = track.vertices[triangle.corners[1]];
    const Vec3 c = track.vertices[triangle.corners[2]];
    const Vec3 centre = (a + b + c) * (1.0F / 3);
    if (length(centre - course.route[spot.node].position) > 30) {
      spot.node = course.route.nearest(centre);
    }
    course.route.follow(spot, centre);
    if (std::optional wall = wall_at(track, index)) {
      auto& [from, to, over_to, over_from] = *wall;
      const RouteNode& node = course.route[spot.node];
      if (!track.is_arena() && dot(to - from, node.heading) < 0) {
        std::swap(from, to);
        std::swap(over_from, over_to);
      }
      const float along = track.is_arena()
                              ? wall_so_far
                              : greater(node.distance + dot(from - node.position, node.heading), 0);
      paint_wall(Painter(mesh, theme.light), theme.walls, *wall, along);
      wall_so_far += length(to - from);
      ++index;
      continue;
    }
    const bool is_odd = spot.node / 2 % 2 != 0;
    const std::string& surface = track.surfaces[triangle.surface].name;
    Colour colour = surface == "wall" ? theme.wall.shaded(is_odd ? 1 : 0.9F)
                                      : surface_colour(theme, surface).shaded(is_odd ? 1 : 0.95F);
    if (triangle.tile != kNone) {
      colour = rgb(0xB9824E).shaded(Random{triangle.tile}.between(0.7F, 1.05F));
    }
    Painter(triangle.tile == kNone ? mesh : tiles[triangle.tile], theme.light)
        .triangle(a, b, c, colour);
  }
}

void paint_features(const Painter& painter, const Setup& setup, const Theme& theme) {
  const Track& track = setup.track();
  const auto checkpoint = [&](std::size_t index) -> const RouteNode& {
    return setup.route()[track.checkpoints[index]];
  };
  if (!track.is_arena()) paint_gantry(painter, checkpoint(0), kWhite, kBlack, true);
  if (!track.is_arena() && !track.closed) {
    paint_gantry(painter, checkpoint(track.checkpoints.size() - 1), kGreen, kWhite, true);
  }
  for (const DriftZone& zone :
       setup.has(kDriftZones) ? std::span(track.drift_zones) : std::span<const DriftZone>{}) {
    paint_gantry(painter, checkpoint(zone.entry), rgb(0xFF5FC0), kGold, false);
    paint_gantry(painter, checkpoint(zone.exit), rgb(0x77708F), rgb(0x55506A), false);
  }
  for (const Rail& rail : setup.has(kRails) ? std::span(track.rails) : std::span<const Rail>{}) {
    for (std::size_t i = 1; i < rail.points.size(); ++i) {
      painter.glowing().beam(rail.points[i - 1], rail.points[i], 0.16F,
                             i / 2 % 2 == 0 ? kGold : rgb(0xFF7A1E));
    }
  }
  for (const Anchor& anchor :
       setup.has(kGrapple) ? std::span(track.anchors) : std::span<const Anchor>{}) {
    const Vec3 top = anchor.position;
    if (anchor.kind == Anchor::kPost) {
      painter.prism(top - kUp * 34, top, 0.7F, 0.25F, 5, theme.wall.shaded(0.8F));
    } else {
      painter.beam(top, top + kUp * 4, 0.1F, kBlack);
      painter.gem(top + kUp * 8, 4.5F, theme.accent, 8);
    }
  }
}

}  // namespace

void paint_road(Mesh& mesh, std::vector<Mesh>& tiles, const Setup& setup, const Theme& theme,
                std::size_t modelled) {
  const Route& route = setup.route();
  const Painter painter(mesh, theme.light);
  paint_surfaces(mesh, tiles, *setup.course, theme, modelled);
  for (std::size_t index = 0; modelled == 0 && index < route.size(); ++index) {
    const RouteNode& node = route[index];
    const bool is_over_main_road =
        node.shortcut != kNone &&
        length(route[node.twin].position - node.position) < route[node.twin].edge.left;
    if (node.next == index || is_over_main_road ||
        (node.flags & (RoutePoint::kGap | RoutePoint::kCrumbles)) != 0) {
      continue;
    }
    const Stretch stretch{node, route[node.next]};
    paint_markings(painter, stretch, index, theme);
    paint_skirts(painter, stretch, route, theme);
  }
  paint_features(painter, setup, theme);
  paint_fixtures(painter, setup, theme);
}

}  // namespace hookline
