#include <cmath>

#include "math/trig.hpp"
#include "play/art/art.hpp"
#include "track/model.hpp"

namespace hookline {
namespace {

constexpr float kChasmDepth = 26;
constexpr float kRoadsReach = 110;  // within which the road shapes the land
constexpr float kMargin = 380;

float half_width(const RouteNode& node) { return greater(node.edge.left, -node.edge.right); }

// From 0 to 1, and smooth over about 100 m.
float rolling(Vec3 at) {
  return 0.5F + 0.3F * std::sin(at.x / 61 + 2 * std::sin(at.z / 97)) +
         0.2F * std::sin(at.z / 43 + 2 * std::sin(at.x / 79));
}

// An arena shapes the land as a field of short, wide roads would.
std::vector<RouteNode> roads_of(const Course& course) {
  std::vector<RouteNode> roads;
  if (!course.track.is_arena()) {
    for (std::size_t i = 0; i < course.route.size(); ++i) roads.push_back(course.route[i]);
    return roads;
  }
  constexpr int kSteps = 12;
  const Box box = Box::around(course.track.vertices);
  const Vec3 step = flat(box.high - box.low) * (1.0F / kSteps);
  const Span all{-length(step) / 2, length(step) / 2};
  for (int row = 0; row <= kSteps; ++row) {
    for (int column = 0; column <= kSteps; ++column) {
      const Vec3 place =
          box.low + times(step, {static_cast<float>(column), 0, static_cast<float>(row)});
      const bool is_pit = course.arena.is_at_drop(place);
      roads.push_back({{place,
                        {1, 0, 0},
                        all,
                        all,
                        all,
                        0,
                        static_cast<std::uint16_t>(is_pit ? RoutePoint::kGap : 0)}});
    }
  }
  return roads;
}

class Landscape {
 public:
  Landscape(const Course& course, const Theme& theme)
      : route_(roads_of(course)), theme_(theme), low_(route_[0].position), high_(low_) {
    std::vector<Vec3> nodes;
    for (const auto& node : route_) {
      nodes.push_back(node.position);
      low_ = lesser(low_, nodes.back());
      high_ = greater(high_, nodes.back());
    }
    nodes_ = SiteGrid(nodes, kRoadsReach);
    low_ -= Vec3{kMargin, 0, kMargin};
    high_ += Vec3{kMargin, 0, kMargin};
    cell_ = greater(root((high_.x - low_.x) * (high_.z - low_.z) / 40'000),
                    theme.ground == Theme::Ground::kLand ? 14 : 40);
  }

  void paint(const Painter& painter) const {
    const auto columns = static_cast<int>((high_.x - low_.x) / cell_);
    const auto row_of = [&](int row) {
      std::vector<Vec3> corners;
      for (int column = 0; column <= columns; ++column) {
        corners.push_back(
            on_ground(low_ + Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * cell_));
      }
      return corners;
    };
    Random random{1};
    std::vector near = row_of(0);
    for (int row = 1; static_cast<float>(row) * cell_ < high_.z - low_.z; ++row) {
      const std::vector far = row_of(row);
      for (int i = 0; i < columns; ++i) {
        paint_cell(painter, {near[i], far[i], far[i + 1], near[i + 1]}, random);
        plant(painter, mix(near[i], far[i + 1], random.fraction()), random);
      }
      near = far;
    }
  }

 private:
  // The land follows the road, stays below all of it, and opens wherever a car can fall off.
  Vec3 on_ground(Vec3 at) const {
    if (theme_.ground != Theme::Ground::kLand) return {at.x, low_.y - kChasmDepth - 6, at.z};
    float weight = 1e-5F;
    float level = weight * (low_.y + high_.y) / 2;
    float ceiling = kMaxCoordinate;
    for (const std::uint32_t index : nodes_.near(at)) {
      const RouteNode& node = route_[index];
      const float distance = length(flat(node.position - at));
      if (distance > kRoadsReach) continue;
      const float pull = square(square(1 - distance / kRoadsReach));
      weight += pull;
      level += pull * node.position.y;
      const float under = node.position.y - magnitude(node.left.y) * half_width(node) - 0.5F;
      const float away = greater(distance - half_width(node) - cell_, 0);
      ceiling = lesser(ceiling, under + 0.15F * away + 0.004F * square(away));
      const bool has_drop = (node.flags & RoutePoint::kGap) != 0 ||
                            (node.flags & RoutePoint::kOpenLeft) != 0 ||
                            (node.flags & RoutePoint::kOpenRight) != 0 ||
                            node.lane.width() < 0.6F * node.road.width();
      if (has_drop) {
        ceiling = lesser(
            ceiling, under - kChasmDepth + 2 * greater(distance - half_width(node) - cell_ / 3, 0));
      }
    }
    return {at.x, lesser(level / weight + theme_.hills * rolling(at), ceiling), at.z};
  }

  struct Nearest {
    float distance = kRoadsReach;  // from the road's edge
    float depth = 0;               // below the road
    Vec3 toward{0, 0, 1};
  };

  Nearest road_near(Vec3 at) const {
    Nearest nearest;
    for (const std::uint32_t index : nodes_.near(at)) {
      const RouteNode& node = route_[index];
      const float distance = length(flat(node.position - at)) - half_width(node);
      if (distance < nearest.distance)
        nearest = {distance, node.position.y - at.y, flat(node.position - at)};
    }
    return nearest;
  }

  void paint_cell(const Painter& painter, const std::array<Vec3, 4>& corners,
                  Random& random) const {
    if (theme_.ground == Theme::Ground::kGrid) {
      const Vec3 raised = corners[0] + kUp * 0.3F;
      for (const Vec3 along : {Vec3{cell_, 0, 0}, Vec3{0, 0, cell_}}) {
        const Vec3 width = cross(kUp, along) * (0.9F / cell_);
        painter.glowing().quad(raised, raised + along, raised + along + width, raised + width,
                               theme_.depths);
      }
    }
    for (const std::size_t second : {1, 2}) {
      Colour colour = theme_.land;
      if (theme_.ground == Theme::Ground::kLand) {
        const float depth =
            road_near((corners[0] + corners[second] + corners[second + 1]) * (1.0F / 3)).depth;
        colour = mix(colour, theme_.depths, (depth - 9) / 9).shaded(random.between(0.95F, 1.05F));
      }
      painter.triangle(corners[0], corners[second], corners[second + 1], colour);
    }
  }

  void plant(const Painter& painter, Vec3 at, Random& random) const {
    const Nearest road = road_near(at);
    const bool is_in_chasm = theme_.ground == Theme::Ground::kLand && road.depth > 8;
    const float room = theme_.ground == Theme::Ground::kGrid ? 22 : 7;
    const bool is_street = theme_.is_built_up && road.distance < 24;
    if (road.distance < room || is_in_chasm ||
        !(is_street || random.chance(road.distance < 50 ? 0.5F : 0.1F)))
      return;
    const Basis basis = theme_.is_built_up ? basis_of(facing(road.toward))
                                           : turned_about_up(random.between(0, 2 * kPi));
    theme_.plant(painter.at(at, basis), random);
  }

  std::vector<RouteNode> route_;
  const Theme& theme_;
  Vec3 low_;
  Vec3 high_;
  SiteGrid nodes_;
  float cell_ = 0;
};

}  // namespace

void paint_landscape(Mesh& mesh, const Course& course, const Theme& theme) {
  Landscape(course, theme).paint(Painter(mesh, theme.light));
}

Mesh sky_of(const Theme& theme) {
  constexpr int kSides = 48;
  const auto toward = [](int side, float height) {
    return turned_about_up(2 * kPi * static_cast<float>(side % kSides) / kSides).forward * 100 +
           kUp * height;
  };
  Mesh sky;
  const Painter painter(sky);
  Random random{2};
  for (int side = 0; side < kSides; ++side) {
    const Vertex low{toward(side, 2), theme.horizon};
    const Vertex next_high{toward(side + 1, 45), theme.zenith};
    sky.insert(sky.end(), {low,
                           {toward(side + 1, 2), theme.horizon},
                           next_high,
                           low,
                           next_high,
                           {toward(side, 45), theme.zenith}});
    painter.triangle(toward(side, 45), toward(side + 1, 45), kUp * 100, theme.zenith);
  }
  for (int star = 0; theme.has_stars && star < 160; ++star) {
    painter.gem(
        turned_about_up(random.between(0, 2 * kPi)).forward * 90 + kUp * random.between(16, 110),
        random.between(0.1F, 0.25F), kWhite, 3);
  }
  const Vec3 sun = unit(flat(theme.light.toward_sun)) * 90 + kUp * (24 * theme.light.toward_sun.y);
  painter.prism(sun, sun * 1.001F, 5, 0, 20, mix(theme.horizon, rgb(0xFFF6D8), 0.85F));
  for (int side = 0; theme.hills > 0 && side < kSides; side += 2) {
    const Vertex peak{toward(side + 2, random.between(0.15F, 0.45F) * (theme.hills + 10)),
                      mix(mix(theme.land, theme.zenith, 0.5F), theme.horizon, 0.5F)};
    sky.insert(sky.end(),
               {{toward(side, 0), theme.horizon}, peak, {toward(side + 4, 0), theme.horizon}});
  }
  return sky;
}

}  // namespace hookline
