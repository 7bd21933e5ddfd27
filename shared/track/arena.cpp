#include "track/arena.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "track/fixture_layout.hpp"
#include "track/layout.hpp"
#include "track/mechanics.hpp"
#include "track/mesh_slicer.hpp"
#include "track/road_mesh.hpp"

namespace hookline {
namespace {

// Positive if the three turn left, as seen from above.
float turn_through(Vec3 a, Vec3 b, Vec3 c) { return cross(b - a, c - a).y; }

bool do_sides_cross(std::span<const Vec3> outline) {
  const auto straddles = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    return turn_through(a, b, c) * turn_through(a, b, d) < 0;
  };
  for (std::size_t i = 0; i < outline.size(); ++i) {
    for (std::size_t j = i + 1; j < outline.size(); ++j) {
      const Vec3 end = outline[(j + 1) % outline.size()];
      if (straddles(outline[i], outline[i + 1], outline[j], end) &&
          straddles(outline[j], end, outline[i], outline[i + 1])) {
        return true;
      }
    }
  }
  return false;
}

// Cuts off one corner after another, each a triangle with no other corner in it.
void add_floor_triangles(Track& track, const FloorPlan& floor, std::vector<Vec3> outline) {
  for (std::size_t tries = 0; outline.size() > 2;) {
    const Vec3 a = outline.back();
    const Vec3 b = outline[0];
    const Vec3 c = outline[1];
    const bool is_ear = turn_through(a, b, c) >= 0 && std::ranges::none_of(outline, [&](Vec3 p) {
                          return p != a && p != b && p != c && turn_through(a, b, p) >= 0 &&
                                 turn_through(b, c, p) >= 0 && turn_through(c, a, p) >= 0;
                        });
    if (is_ear || turn_through(a, b, c) == 0) {
      add_quad(track, {a, b, c, c}, floor.surface);
      outline.erase(outline.begin());
      tries = 0;
    } else {
      std::rotate(outline.begin(), outline.begin() + 1, outline.end());
      if (++tries > outline.size()) refuse(floor.origin, ": the outline touches itself");
    }
  }
}

void add_arena_floor(Track& track, const FloorPlan& floor, float wall_height) {
  std::vector outline = floor.outline;
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  if (outline.size() > 1 && outline.back() == outline.front()) outline.pop_back();
  float area = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    area += turn_through(outline[0], outline[i - 1], outline[i]);
  }
  if (do_sides_cross(outline)) refuse(floor.origin, ": the outline crosses itself");
  if (magnitude(area) < 2)
    refuse(floor.origin, ": the outline needs 3 points that are not in line");
  if (area < 0) std::ranges::reverse(outline);
  add_floor_triangles(track, floor, outline);
  for (std::size_t i = 0; floor.has_walls && i < outline.size(); ++i) {
    add_wall(track, outline[i], outline[(i + 1) % outline.size()], wall_height);
  }
}

// Finds the ground in the mesh as it was when this was made.
class Ground {
 public:
  explicit Ground(const Track& track)
      : region_(Box::around(track.vertices)),
        slicer_(track, {region_.low - Vec3{1, 0, 1}, region_.high + Vec3{1, 0, 1}}) {}

  // The highest that is not above `ceiling`.
  std::optional<Vec3> under(Vec3 place, float ceiling = kMaxCoordinate) {
    if (flat(greater(lesser(place, region_.high), region_.low)) != flat(place)) return std::nullopt;
    slicer_.cut(place, {1, 0, 0}, MeshSlicer::kColumnWidth);
    std::optional<Vec3> top;
    for (const MeshSlicer::Layer& layer : slicer_.column(0)) {
      if (layer.is_steep || layer.high > ceiling || (top && layer.high < top->y)) continue;
      top = {place.x, layer.high, place.z};
    }
    return top;
  }

 private:
  Box region_;
  MeshSlicer slicer_;
};

Vec3 map_position(const Place& place) {
  if (!place.at) refuse(place.origin, ": an arena has no points to measure from; give `at`");
  return *place.at;
}

// Unturned, a thing's length runs north.
Quat heading_of(const Place& place) {
  return facing(placement({}, 180 + place.turn.value_or(0), 1).axes.forward);
}

class ArenaBuilder {
 public:
  ArenaBuilder(Track& track, const StagePlan& plan) : track_(track), plan_(plan) {}

  void add_solids() {
    for (const FloorPlan& floor : plan_.floors) add_arena_floor(track_, floor, plan_.wall_height);
    if (track_.triangles.empty()) refuse("an arena needs `floors` or a `model` to drive on");
    ground_.emplace(track_);
    for (const ObstaclePlan& block : plan_.obstacles) {
      add_block(track_, pose_at(block.place), block.size);
    }
    for (const ObstaclePlan& ramp : plan_.ramps) {
      if (is_steep({0, ramp.size.z, ramp.size.y})) refuse(ramp.place.origin, ": ", kTooSteep);
      add_ramp(track_, pose_at(ramp.place), ramp.size);
    }
    ground_.emplace(track_);
  }

  void add_planned() {
    for (const Place& place : plan_.spawns) add_car(track_.grid, place);
    for (const Place& place : plan_.hunters) add_car(track_.hunters, place);
    for (const RowPlan& row : plan_.item_boxes) track_.item_boxes.push_back(pickup_at(row.place));
    for (const RowPlan& row : plan_.destructibles) {
      track_.destructibles.push_back(pickup_at(row.place));
    }
    for (const Place& place : plan_.posts) add_post(place);
    for (const Place& place : plan_.overhead_anchors) {
      track_.anchors.push_back({pose_at(place).position, Anchor::kOverhead});
    }
    add_fixtures(track_, plan_, [&](const Place& place) { return pose_at(place); });
  }

  void add_marked(const Marker& marker) {
    constexpr float kSunk = 1;  // a node may lie this far below the ground that it is meant for
    const std::optional under = ground_->under(marker.position, marker.position.y + kSunk);
    const Vec3 ground = under.value_or(marker.position);
    const Vec3 pickup = greater(marker.position, ground + kUp * kPickupHeight);
    switch (marker.kind) {
      case Marker::kGrid:
      case Marker::kSpawn: return add_car(track_.grid, marker.origin, under);
      case Marker::kHunter: return add_car(track_.hunters, marker.origin, under);
      case Marker::kItemBox: return track_.item_boxes.push_back(pickup);
      case Marker::kDestructible: return track_.destructibles.push_back(pickup);
      case Marker::kZone: return track_.zones.push_back(zone_of(marker, ground));
      case Marker::kAnchor:
        track_.mechanics |= kGrapple;
        return track_.anchors.push_back({marker.position, has_word(marker.name, "overhead")
                                                              ? Anchor::kOverhead
                                                              : Anchor::kPost});
      case Marker::kRail: return;
      default: refuse(marker.origin, ": an arena has no route, start or finish");
    }
  }

  void face_the_middle() {
    if (track_.grid.empty()) refuse("an arena needs `spawns`, or nodes named spawn.001 and so on");
    Vec3 middle;
    for (const Pose& spawn : track_.grid) middle += spawn.position;
    middle = middle * (1 / static_cast<float>(track_.grid.size()));
    for (const auto& [poses, index] : unturned_) {
      Pose& pose = (*poses)[index];
      pose.orientation = facing(unit(flat(middle - pose.position)));
    }
  }

 private:
  // Over a pit, heights count from 0.
  Pose pose_at(const Place& place) {
    const Vec3 at = map_position(place);
    return {ground_->under(at).value_or(at) + kUp * place.height, heading_of(place)};
  }

  // Its solid part ends below the anchor, which it would hide.
  void add_post(const Place& place) {
    const Vec3 anchor = pose_at(place).position;
    track_.anchors.push_back({anchor});
    add_block(track_, {anchor - kUp * place.height}, {0.8F, place.height - 1, 0.8F});
  }

  Vec3 pickup_at(const Place& place) { return pose_at(place).position + kUp * kPickupHeight; }

  void add_car(std::vector<Pose>& poses, const Place& place) {
    add_car(poses, place.origin, ground_->under(map_position(place)));
    if (!place.turn) return;
    poses.back().orientation = heading_of(place);
    unturned_.pop_back();
  }

  void add_car(std::vector<Pose>& poses, const std::string& origin, std::optional<Vec3> ground) {
    constexpr float kRoom = 3.2F;
    if (!ground) refuse(origin, ": a car cannot start here, as there is no ground");
    if (std::ranges::any_of(poses, [&](const Pose& other) {
          return length2(other.position - *ground) < square(kRoom);
        })) {
      refuse(origin, ": cars must start ", kRoom, " m apart; move this one, or scale the track");
    }
    unturned_.emplace_back(&poses, poses.size());
    poses.push_back({*ground});
  }

  Track& track_;
  const StagePlan& plan_;
  std::optional<Ground> ground_;
  std::vector<std::pair<std::vector<Pose>*, std::size_t>> unturned_;
};

}  // namespace

void build_arena(Track& track, const StagePlan& plan, std::span<const Marker> markers) {
  if (!plan.road_key.empty()) {
    refuse(plan.road_key, " is only for a road, and without a route this is an arena");
  }
  track.closed = false;
  ArenaBuilder builder(track, plan);
  builder.add_solids();
  builder.add_planned();
  for (const Marker& marker : markers) builder.add_marked(marker);
  add_marked_rails(track, markers);
  builder.face_the_middle();
}

}  // namespace hookline
