#include "track/stage.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "track/arena.hpp"
#include "track/assembly.hpp"
#include "track/fixture_layout.hpp"
#include "track/layout.hpp"
#include "track/mesh_slicer.hpp"
#include "track/road_mesh.hpp"
#include "track/road_size.hpp"
#include "track/road_survey.hpp"
#include "track/rounded_path.hpp"

namespace hookline {
namespace {

constexpr std::uint16_t kNoWalls = RoutePoint::kOpenLeft | RoutePoint::kOpenRight;

// Without points that only repeat the one before, or close the loop. Pieces meet in such points.
std::vector<Waypoint> distinct_waypoints(const std::vector<Waypoint>& points, bool closed) {
  std::vector<Vec3> places(points.size());
  std::ranges::transform(points, places.begin(), &Waypoint::position);
  check_road_length(places, closed);
  const auto repeats = [](const Waypoint& point, const Waypoint& kept) {
    return length2(flat(point.position - kept.position)) < 1 &&
           magnitude(point.position.y - kept.position.y) < 1;
  };
  std::vector<Waypoint> distinct;
  for (const Waypoint& point : points) {
    if (distinct.empty() || !repeats(point, distinct.back())) distinct.push_back(point);
  }
  while (closed && distinct.size() > 1 && repeats(distinct.back(), distinct.front())) {
    distinct.pop_back();
  }
  if (distinct.size() < (closed ? 3 : 2)) {
    refuse("the route needs at least 3 different points for a loop, or 2 for an open road");
  }
  return distinct;
}

bool climbs_too_steeply(Vec3 from, Vec3 to) {
  return to.y > from.y + 1 && is_steep({0, length(flat(to - from)), to.y - from.y});
}

bool has_no_route(const StagePlan& plan, const Assembly& assembly) {
  const auto count = [&](Marker::Kind kind) {
    return std::ranges::count(assembly.markers, kind, &Marker::kind);
  };
  return plan.points.empty() && assembly.route.size() < 2 && count(Marker::kRoute) == 0 &&
         count(Marker::kGrid) + count(Marker::kSpawn) > 0;
}

class StageBuilder {
 public:
  explicit StageBuilder(const StagePlan& plan) : plan_(plan), track_(plan.track) {}

  Track build(const ModelReader& read_model) && {
    paths_.reserve(plan_.shortcuts.size() + 1);
    Assembly assembly = plan_.pieces.empty() ? Assembly{} : assemble(track_, plan_, read_model);
    if (plan_.is_arena || has_no_route(plan_, assembly)) {
      build_arena(track_, plan_, assembly.markers);
      return std::move(track_);
    }
    if (plan_.pieces.empty()) {
      shape_road();
    } else {
      find_road(std::move(assembly));
    }
    for (const ObstaclePlan& obstacle : plan_.obstacles) add(obstacle);
    for (RoundedPath& path : paths_) taper(path.ribbon, &RoutePoint::lane, 0.12F);

    if (plan_.pieces.empty()) add_road(track_, road(), plan_.wall_height);
    for (std::size_t i = 0; i < plan_.shortcuts.size(); ++i) add_shortcut_road(i);
    std::ranges::stable_sort(track_.shortcuts, {}, &Shortcut::leaves);
    add_route();
    add_features();
    add_fixtures(track_, plan_, [&](const Place& place) { return pose_at(place); });
    add_marked_features(track_, markers_, road());
    return std::move(track_);
  }

 private:
  struct Spot {
    Ribbon& ribbon;
    float station = 0;

    int whole() const { return nearest_int(station); }
    int after(float metres) const { return nearest_int(station + metres / ribbon.spacing); }
  };

  Ribbon& road() { return paths_.front().ribbon; }

  void add_main_path(const std::vector<Waypoint>& points, bool closed) {
    Station pattern;
    pattern.verge = plan_.verge;
    pattern.surface = kRoadSurface;
    pattern.verge_surface = kVergeSurface;
    paths_.push_back(round_off(distinct_waypoints(points, closed), closed, pattern));
  }

  void shape_road() {
    add_main_path(plan_.points, !plan_.finish);
    soften(road());
    check_slopes();
    raise_bridges(road());
    fit_edges(road());
    for (const ShortcutPlan& shortcut : plan_.shortcuts) add_shortcut_path(shortcut);
    for (const SectionPlan& section : plan_.sections) apply(section);
    for (const JumpPlan& jump : plan_.jumps) apply(jump);
  }

  void check_slopes() {
    const std::vector<RoundedPath::Corner>& corners = paths_.front().corners;
    for (int i = 0; i < road().segment_count(); ++i) {
      if (!climbs_too_steeply(road()[i].position, road()[i + 1].position)) continue;
      const auto passed = std::ranges::upper_bound(corners, static_cast<float>(i) * road().spacing,
                                                   {}, &RoundedPath::Corner::distance);
      refuse(std::prev(passed)->waypoint.origin, ": ", kTooSteep);
    }
  }

  void find_road(Assembly assembly) {
    markers_ = std::move(assembly.markers);
    const std::vector<Waypoint>& points = plan_.points.empty() ? assembly.route : plan_.points;
    if (points.size() < 2) {
      refuse(
          "there is no route; put empty nodes named route.001, route.002 and so on along the road, "
          "or give `points` in a stage file; for an arena, put nodes named spawn.001 and so on");
    }
    try {
      add_main_path(points, !plan_.finish &&
                                std::ranges::count(markers_, Marker::kFinish, &Marker::kind) == 0);
      survey_road(paths_.front(), track_);
    } catch (const InputError&) {
      // Seen from above, a loop is only a muddle. Heights may be rough, so they only explain that.
      const auto steep =
          std::ranges::adjacent_find(points, climbs_too_steeply, &Waypoint::position);
      if (steep == points.end()) throw;
      refuse(steep->origin, ": ", kTooSteep);
    }
    if (road().closed) start_at(paths_.front(), marked_start(markers_, road()).value_or(0));
  }

  Spot locate(const Place& place) {
    if (place.at) refuse(place.origin, ": on a road, a place is given by `point`, and not `at`");
    for (RoundedPath& path : paths_) {
      for (const RoundedPath::Corner& corner : path.corners) {
        if (corner.waypoint.name != place.point || place.point.empty()) continue;
        const Spot spot{path.ribbon, (corner.distance + place.ahead) / path.ribbon.spacing};
        if (!path.ribbon.closed && path.ribbon.index(spot.whole()) != spot.whole()) {
          refuse(place.origin, ": this is beyond the end of the road");
        }
        return spot;
      }
    }
    refuse(place.origin, ": no point is named ", in_quotes(place.point));
  }

  int station_on_road(const Place& place, float further = 0) {
    const Spot spot = locate(place);
    if (&spot.ribbon != &road()) refuse(place.origin, ": this must be on the main road");
    return road().index(spot.after(further));
  }

  Vec3 point_at(const Place& place, float further = 0) {
    const Spot spot = locate(place);
    return spot.ribbon.point(spot.station + further / spot.ribbon.spacing, place.offset) +
           kUp * place.height;
  }

  Pose pose_at(const Place& place) {
    const Spot spot = locate(place);
    Pose pose = pose_on(spot.ribbon, spot.station, place.offset);
    pose.position.y += place.height;
    if (place.turn) {
      pose.orientation = pose.orientation * facing(placement({}, *place.turn, 1).axes.forward);
    }
    return pose;
  }

  void add_shortcut_path(const ShortcutPlan& shortcut) {
    constexpr float kLeadIn = 30;
    const int leaves = station_on_road(shortcut.leaves);
    const int rejoins = station_on_road(shortcut.rejoins);
    if (leaves >= rejoins) {
      refuse(shortcut.leaves.origin, ": a shortcut must rejoin after it leaves, on the same lap");
    }
    const auto on_road = [&](const Place& place, int station, float along) {
      return Waypoint{.origin = place.origin,
                      .position = road()[station].position + road().heading(station) * along,
                      .width = shortcut.width};
    };
    std::vector points{on_road(shortcut.leaves, leaves, 0),
                       on_road(shortcut.leaves, leaves, kLeadIn)};
    points.insert(points.end(), shortcut.points.begin(), shortcut.points.end());
    points.push_back(on_road(shortcut.rejoins, rejoins, -kLeadIn));
    points.push_back(on_road(shortcut.rejoins, rejoins, 0));

    Station pattern;
    pattern.surface = shortcut.surface;
    pattern.flags = kNoWalls;
    RoundedPath path = round_off(points, false, pattern);
    soften(path.ribbon);
    const int first_clear = merge_end(path.ribbon, 0, 1);
    const int last_clear = merge_end(path.ribbon, path.ribbon.size() - 1, -1);
    if (shortcut.crumbles) {
      for (int i = first_clear; i < last_clear; ++i) path.ribbon[i].crumble = Station::kAll;
    }
    fit_edges(path.ribbon);
    open_walls_across(path.ribbon);
    paths_.push_back(std::move(path));
  }

  // Lays one end of a shortcut just under the main road's surface for as long as the two overlap,
  // and returns the first station that is clear of it.
  int merge_end(Ribbon& shortcut, int end, int direction) {
    constexpr float kSink = 0.01F;
    constexpr int kBlendSteps = 8;
    int i = end;
    float lift = 0;
    for (; shortcut.index(i) == i; i += direction) {
      Station& station = shortcut[i];
      const int under = road().nearest(station.position);
      const Basis surface = basis_of(pose_on(road(), static_cast<float>(under), 0).orientation);
      const Vec3 apart = station.position - road()[under].position;
      const float offset = dot(apart, surface.left);
      if (magnitude(offset - road()[under].edge.nearest(offset)) > station.road.left + 1) break;
      lift = -dot(apart, surface.up) / surface.up.y - kSink;
      station.position.y += lift;
      station.bank = -dot(cross(kUp, shortcut.heading(i)), surface.up) / surface.up.y;
    }
    for (int step = 0;
         step < kBlendSteps && shortcut.index(i + direction * step) == i + direction * step;
         ++step) {
      shortcut[i + direction * step].position.y +=
          lift * smoothstep(1 - static_cast<float>(step + 1) / kBlendSteps);
    }
    return i;
  }

  void open_walls_across(const Ribbon& shortcut) {
    const auto is_in_the_way = [&](Vec3 wall) {
      const Station& nearest = shortcut[shortcut.nearest(wall)];
      return length2(nearest.position - wall) < square(nearest.road.left + kRouteSpacing / 2);
    };
    for (int i = 0; i < road().segment_count(); ++i) {
      const float middle = static_cast<float>(i) + 0.5F;
      Station& station = road()[i];
      if (is_in_the_way(road().point(middle, station.edge.left))) {
        station.flags |= RoutePoint::kOpenLeft;
      }
      if (is_in_the_way(road().point(middle, station.edge.right))) {
        station.flags |= RoutePoint::kOpenRight;
      }
    }
  }

  void apply(const SectionPlan& section) {
    const Spot spot = locate(section.from);
    if (spot.after(section.length) - spot.whole() > spot.ribbon.size()) {
      refuse(section.from.origin, ": this section is longer than its road");
    }
    for (int i = spot.whole(); i < spot.after(section.length); ++i) {
      Station& station = spot.ribbon[i];
      station.surface = section.surface.value_or(station.surface);
      station.flags |= section.open_sides;
      if (section.crumble != Station::kSolid) station.crumble = section.crumble;
      if (section.crumble == Station::kAll) station.flags |= RoutePoint::kCrumbles;
      const Span solid = solid_part(station);
      station.lane = {solid.nearest(station.lane.right), solid.nearest(station.lane.left)};
    }
  }

  void apply(const JumpPlan& jump) {
    const Spot spot = locate(jump.lip);
    const int lip = spot.whole();
    const int ramp_steps = lip - spot.after(-jump.ramp_length);
    for (int step = 1; step <= ramp_steps; ++step) {
      const float share = static_cast<float>(step) / static_cast<float>(ramp_steps);
      spot.ribbon[lip - ramp_steps + step].position.y += jump.ramp_height * square(share);
      spot.ribbon[lip - step].flags |= RoutePoint::kRamp;
    }
    for (int i = lip; i < spot.after(jump.gap); ++i) spot.ribbon[i].flags |= RoutePoint::kGap;
  }

  void add(const ObstaclePlan& obstacle) {
    constexpr float kClearAhead = 4;
    add_block(track_, pose_at(obstacle.place), obstacle.size);
    const Spot spot = locate(obstacle.place);
    const Span blocked{obstacle.place.offset - obstacle.size.x / 2,
                       obstacle.place.offset + obstacle.size.x / 2};
    const bool pass_on_left = blocked.middle() < spot.ribbon[spot.whole()].lane.middle();
    const float reach = obstacle.size.z / 2 + kClearAhead;
    for (int i = spot.after(-reach); i <= spot.after(reach); ++i) {
      Span& lane = spot.ribbon[i].lane;
      if (pass_on_left) {
        lane.right = lane.nearest(blocked.left);
      } else {
        lane.left = lane.nearest(blocked.right);
      }
    }
  }

  void add_shortcut_road(std::size_t index) {
    const ShortcutPlan& plan = plan_.shortcuts[index];
    const Ribbon& ribbon = paths_[index + 1].ribbon;
    const std::uint32_t tiles_before = track_.tile_count;
    add_road(track_, ribbon, plan_.wall_height);
    track_.shortcuts.push_back({static_cast<std::uint32_t>(station_on_road(plan.leaves)),
                                static_cast<std::uint32_t>(station_on_road(plan.rejoins)),
                                {ribbon.stations.begin(), ribbon.stations.end()},
                                static_cast<std::uint16_t>(tiles_before),
                                static_cast<std::uint16_t>(track_.tile_count - tiles_before)});
  }

  void add_route() {
    StationRange course{0, road().size() - 1};
    if (plan_.start && plan_.finish) {
      course = {station_on_road(*plan_.start), station_on_road(*plan_.finish)};
    } else if (const auto finish = marked_finish(markers_, road())) {
      const auto start = marked_start(markers_, road());
      if (!start) refuse("a road with a finish node needs a start node or grid nodes too");
      course = {*start, *finish};
    }
    std::vector<StationRange> zones;
    for (const StretchPlan& zone : plan_.drift_zones) {
      zones.push_back({station_on_road(zone.from), station_on_road(zone.from, zone.length)});
      if (zones.back().first >= zones.back().last) {
        refuse(zone.from.origin, ": a drift zone cannot cross the start line");
      }
    }
    lay_out_route(track_, road(), course, zones);
  }

  void add_rows(std::vector<Vec3>& points, const std::vector<RowPlan>& rows) {
    for (const RowPlan& row : rows) {
      const Spot spot = locate(row.place);
      add_row(points, spot.ribbon, spot.whole(), row.count);
      if (row.count == 1) points.back() = point_at(row.place) + kUp * kPickupHeight;
    }
  }

  void add_features() {
    constexpr float kRailStep = 2;
    for (const RoundedPath& path : paths_) {
      for (const RoundedPath::Corner& corner : path.corners) {
        if (!corner.waypoint.anchor) continue;
        if (corner.radius == 0) refuse(corner.waypoint.origin, ": an anchor needs a corner");
        const Station& apex = path.ribbon[nearest_int(corner.distance / path.ribbon.spacing)];
        track_.anchors.push_back(corner_anchor(apex, corner.radius, plan_.wall_height));
      }
    }
    for (const Place& place : plan_.overhead_anchors) {
      track_.anchors.push_back({point_at(place), Anchor::kOverhead});
    }
    for (const StretchPlan& plan : plan_.rails) {
      Rail& rail = track_.rails.emplace_back();
      for (int step = 0; step <= nearest_int(plan.length / kRailStep); ++step) {
        rail.points.push_back(point_at(plan.from, static_cast<float>(step) * kRailStep));
      }
    }
    for (const Place& place : plan_.hunters) track_.hunters.push_back(pose_at(place));
    add_rows(track_.item_boxes, plan_.item_boxes);
    add_rows(track_.destructibles, plan_.destructibles);
  }

  const StagePlan& plan_;
  Track track_;
  std::vector<Marker> markers_;
  std::vector<RoundedPath> paths_;  // the main road, then each shortcut
};

}  // namespace

Track build_stage(const StagePlan& plan, const ModelReader& read_model) {
  return StageBuilder(plan).build(read_model);
}

}  // namespace hookline
