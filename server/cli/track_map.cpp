#include "track_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "output/html.hpp"

namespace hookline {
namespace {

constexpr std::string_view kWall = "#1b1f27";
constexpr std::string_view kVerge = "#a9c795";
constexpr std::string_view kCrumbling = "#c9803f";
constexpr std::string_view kRamp = "#f2c230";
constexpr std::string_view kRail = "#00b7d4";
constexpr std::string_view kAnchor = "#17a34a";
constexpr std::string_view kItem = "#b04ae0";
constexpr std::string_view kDestructible = "#8a5a2b";
constexpr std::string_view kHunter = "#7a0f1f";
constexpr std::string_view kDriftZone = "#ff7ac8";
constexpr std::string_view kPad = "#ff8a2a";
constexpr std::string_view kSpawn = "#2f7bf0";
constexpr std::string_view kLine = "#ffffff";
constexpr std::string_view kTrouble = "#e5202e";
constexpr std::array<std::string_view, 4> kOtherSurfaces{"#d8c48a", "#9fd0ea", "#c6a6e6",
                                                         "#e6a6a6"};

class Map {
 public:
  explicit Map(const Track& track) : track_(track), low_(track.vertices.front()), high_(low_) {
    for (const Vec3 vertex : track.vertices) {
      low_ = lesser(low_, vertex);
      high_ = greater(high_, vertex);
    }
    pixel_ = greater(high_.x - low_.x, high_.z - low_.z) / 1000;
  }

  // From the lowest up, so that a bridge covers the road below it.
  void draw_mesh() {
    const auto corners = [&](const Triangle& t) {
      return std::array{track_.vertices[t.corners[0]], track_.vertices[t.corners[1]],
                        track_.vertices[t.corners[2]]};
    };
    const auto top = [&](const Triangle& t) {
      return std::ranges::max(corners(t), {}, &Vec3::y).y;
    };
    std::vector triangles = track_.triangles;
    std::ranges::stable_sort(triangles, {}, top);
    for (const Triangle& triangle : triangles) {
      const std::string colour = colour_of(triangle, top(triangle));
      body_ += fmt::format("<polygon points='{}' fill='{}' stroke='{}' stroke-width='{:.2f}'/>\n",
                           points(corners(triangle)), colour, colour,
                           pixel_ * (colour == kWall ? 1.2F : 0.6F));
    }
  }

  void draw_features() {
    const auto across = [&](const RoutePoint& at, std::string_view colour, float width) {
      line(std::array{at.position + at.left * at.road.left, at.position + at.left * at.road.right},
           colour, width);
    };
    for (const RoutePoint& point : track_.route) {
      if ((point.flags & RoutePoint::kRamp) != 0) across(point, in_legend(kRamp, "ramp"), 2);
    }
    for (const DriftZone& zone : track_.drift_zones) {
      for (const std::uint32_t end : {zone.entry, zone.exit}) {
        across(track_.route[track_.checkpoints[end]], in_legend(kDriftZone, "drift zone ends"), 2);
      }
    }
    if (track_.is_arena()) {
      for (const Pose& spawn : track_.grid)
        dot(spawn.position, in_legend(kSpawn, "spawn point"), 4);
    } else {
      const RoutePoint& start = track_.route[track_.checkpoints.front()];
      across(start, kLine, 4);
      label(start.position + start.left * (start.edge.right - 16 * pixel_), "start", kWall);
      if (!track_.closed) across(track_.route[track_.checkpoints.back()], kLine, 4);
    }
    for (const Zone& zone : track_.zones) {
      line(corners_of(zone.region), in_legend(kDriftZone, "zone"), 2);
      label(zone.region.base.position, zone.name, kWall);
    }
    for (const Pad& pad : track_.pads) line(corners_of(pad.region), in_legend(kPad, "pad"), 2);
    for (const PlacedBody& body : track_.bodies)
      dot(body.base.position, in_legend(kPad, "loose body"), 3);
    for (const Mover& mover : track_.movers) {
      line(corners_of({{mover.path.front(), mover.orientation}, mover.size}),
           in_legend(kRamp, "mover"), 2);
      line(mover.path, kRamp, 1);
    }
    for (const Rail& rail : track_.rails) line(rail.points, in_legend(kRail, "rail"), 2);
    for (const Anchor& anchor : track_.anchors) {
      dot(anchor.position, in_legend(kAnchor, "anchor"), 4);
    }
    for (const Vec3 box : track_.item_boxes) dot(box, in_legend(kItem, "item box"), 2);
    for (const Vec3 thing : track_.destructibles) {
      dot(thing, in_legend(kDestructible, "destructible"), 2);
    }
    for (const Pose& hunter : track_.hunters) dot(hunter.position, in_legend(kHunter, "hunter"), 4);
  }

  void line(std::span<const Vec3> places, std::string_view colour, float width) {
    body_ += fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='{:.2f}'/>\n",
                         points(places), colour, width * pixel_);
  }

  void mark(const MapMark& mark) {
    dot(mark.place, kTrouble, 6);
    label(mark.place + Vec3{9, 0, 5} * pixel_, mark.label, kTrouble);
  }

  std::string finish() && {
    const Vec3 corner = low_ - Vec3{40, 0, 70} * pixel_;
    const float right = greater(high_.x, low_.x + 600 * pixel_) + 40 * pixel_;
    label(corner + Vec3{20, 0, 28} * pixel_,
          fmt::format("{}: {:.0f} m of height, and lighter road is higher", track_.name,
                      high_.y - low_.y),
          kWall);
    Vec3 next{corner.x + 24 * pixel_, 0, high_.z + 50 * pixel_};
    for (const auto& [colour, name] : legend_) {
      if (next.x > right - 140 * pixel_) next = {corner.x + 24 * pixel_, 0, next.z + 24 * pixel_};
      dot(next, colour, 6);
      label(next + Vec3{10, 0, 5} * pixel_, name, kWall);
      next.x += (36 + 8.5F * static_cast<float>(name.size())) * pixel_;
    }
    const Vec3 size{right - corner.x, 0, next.z + 24 * pixel_ - corner.z};
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{4:.0f}' height='{5:.0f}' viewBox='{0} {1} "
        "{2} {3}' "
        "font-family='sans-serif' font-size='{6:.2f}' stroke-linejoin='round'>\n"
        "<rect x='{0}' y='{1}' width='{2}' height='{3}' fill='#f4f1e8'/>\n{7}</svg>\n",
        corner.x, corner.z, size.x, size.z, size.x / pixel_, size.z / pixel_, 15 * pixel_, body_);
  }

 private:
  static std::string points(std::span<const Vec3> places) {
    std::string list;
    for (const Vec3 place : places) list += fmt::format("{:.1f},{:.1f} ", place.x, place.z);
    return list;
  }

  std::string_view in_legend(std::string_view colour, std::string_view name) {
    if (std::ranges::find(legend_, std::pair(colour, name)) == legend_.end()) {
      legend_.emplace_back(colour, name);
    }
    return colour;
  }

  std::string colour_of(const Triangle& triangle, float height) {
    const std::string& surface = track_.surfaces[triangle.surface].name;
    if (surface == "wall") return std::string(kWall);
    if (triangle.tile != kNone) return std::string(in_legend(kCrumbling, "crumbles"));
    if (surface == "verge") return std::string(kVerge);
    if (surface != "road") {
      return std::string(
          in_legend(kOtherSurfaces[triangle.surface % kOtherSurfaces.size()], surface));
    }
    const int shade = nearest_int(mix(85, 175, (height - low_.y) / greater(high_.y - low_.y, 10)));
    return fmt::format("#{0:02x}{0:02x}{1:02x}", shade, shade + 12);
  }

  void dot(Vec3 place, std::string_view colour, float radius) {
    body_ += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{:.2f}' fill='{}'/>\n", place.x,
                         place.z, radius * pixel_, colour);
  }

  void label(Vec3 place, std::string_view words, std::string_view colour) {
    body_ += fmt::format("<text x='{:.1f}' y='{:.1f}' fill='{}'>{}</text>\n", place.x, place.z,
                         colour, html_text(words));
  }

  const Track& track_;
  Vec3 low_;
  Vec3 high_;
  float pixel_ = 1;  // in metres
  std::string body_;
  std::vector<std::pair<std::string_view, std::string_view>> legend_;
};

}  // namespace

std::string track_map(const Track& track, std::span<const Vec3> driven_line,
                      std::span<const MapMark> marks) {
  Map map(track);
  map.draw_mesh();
  map.line(driven_line, kLine, 0.8F);
  map.draw_features();
  for (const MapMark& mark : marks) map.mark(mark);
  return std::move(map).finish();
}

}  // namespace hookline
