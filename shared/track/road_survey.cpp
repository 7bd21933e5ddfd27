#include "track/road_survey.hpp"

#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "track/mesh_slicer.hpp"
#include "track/road_mesh.hpp"
#include "track/road_size.hpp"

namespace hookline {
namespace {

using Layer = MeshSlicer::Layer;

constexpr int kCutsPerStation = 4;
constexpr float kKerbHeight = 0.35F;  // anything higher is a wall
constexpr float kCarHeight = 1.8F;

// The highest ground from `below` under a height to `above` over it.
const Layer* ground_in(std::span<const Layer> column, float height, float below, float above) {
  const Layer* top = nullptr;
  for (const Layer& layer : column) {
    if (!layer.is_steep && layer.high >= height - below && layer.high <= height + above &&
        (top == nullptr || layer.high > top->high)) {
      top = &layer;
    }
  }
  return top;
}

// The ground nearest to a height, but a slab's top sooner than its underside.
const Layer* any_ground_in(std::span<const Layer> column, float height) {
  const auto best = std::ranges::min_element(column, {}, [&](const Layer& layer) {
    return std::tuple(layer.is_steep, !layer.faces_up, magnitude(layer.high - height));
  });
  return best == column.end() || best->is_steep ? nullptr : &*best;
}

bool has_solid_between(std::span<const Layer> column, float low, float high) {
  return std::ranges::any_of(
      column, [&](const Layer& layer) { return layer.high > low && layer.low < high; });
}

// What one cut across the route found.
struct RoadCut {
  struct Side {
    float road = 0;  // metres from the route
    float edge = 0;
    bool drops = false;
    Vec3 bank_point;  // on the ground, a car's width out
  };

  Vec3 position;
  bool has_ground = false;
  std::uint16_t surface = kRoadSurface;
  Side right;
  Side left;
  bool is_on_slope = false;  // that is too steep to be ground
};

class RoadSurvey {
 public:
  RoadSurvey(RoundedPath& path, const Track& track)
      : path_(path), ribbon_(path.ribbon), track_(track), slicer_(track, region_of(ribbon_)) {}

  void run() {
    const int count = ribbon_.segment_count() * kCutsPerStation + (ribbon_.closed ? 0 : 1);
    for (int i = 0; i < count; ++i) cuts_.push_back(cut_at(i));
    bridge_gaps();
    check_widths();
    std::vector<Span> edges;
    edges.reserve(ribbon_.stations.size());
    for (int i = 0; i < ribbon_.size(); ++i) edges.push_back(fit_station(i));
    blur(ribbon_, 8, [](Station& station) -> float& { return station.bank; });
    fit_edges(ribbon_);
    for (int i = 0; i < ribbon_.size(); ++i) {
      Span& edge = ribbon_[i].edge;
      edge = {edges[i].nearest(edge.right), edges[i].nearest(edge.left)};
    }
    mark_ramps();
  }

 private:
  static float reach_of(const Station& station) { return station.road.left + station.verge; }

  static Box region_of(const Ribbon& ribbon) {
    const float reach = reach_of(std::ranges::max(ribbon.stations, {}, reach_of)) + 1;
    const Box box = Box::around(ribbon.positions());
    return {box.low - Vec3{reach, 0, reach}, box.high + Vec3{reach, 0, reach}};
  }

  // The waypoint that a cut is nearest to, and the cut's own place on the map.
  std::string where(std::size_t cut) const {
    const float distance = static_cast<float>(cut) * ribbon_.spacing / kCutsPerStation;
    const auto corner = std::ranges::min_element(
        path_.corners, {}, [&](const auto& each) { return magnitude(each.distance - distance); });
    const Vec3 place = plan_of(static_cast<int>(cut));
    return text(corner->waypoint.origin, " (x = ", nearest_int(place.x),
                ", y = ", nearest_int(-place.z), ")");
  }

  static float share_of(int cut) {
    return static_cast<float>(cut % kCutsPerStation) / kCutsPerStation;
  }

  Vec3 plan_of(int cut) const {
    const int station = cut / kCutsPerStation;
    return mix(ribbon_[station].position, ribbon_[station + 1].position, share_of(cut));
  }

  RoadCut cut_at(int index) {
    const int station = index / kCutsPerStation;
    const Vec3 heading =
        mix(ribbon_.heading(station), ribbon_.heading(station + 1), share_of(index));
    RoadCut cut{plan_of(index)};
    slicer_.cut(cut.position, cross(kUp, unit(heading)), reach_of(ribbon_[station]));
    // Following on from the last cut keeps to the right level where the road crosses itself.
    const bool follows = !cuts_.empty() && cuts_.back().has_ground;
    const std::span middle = slicer_.column(0);
    const Layer* ground = follows ? ground_in(middle, cuts_.back().position.y, 2, 1) : nullptr;
    if (ground == nullptr) {
      ground = cuts_.empty() ? any_ground_in(middle, cut.position.y)
                             : ground_in(middle, cut.position.y, 5, 2);
    }
    if (ground == nullptr) {
      cut.is_on_slope = has_solid_between(middle, cut.position.y - 2, cut.position.y + 2);
      return cut;
    }
    // Markings and pads may lie on the ground that was found.
    ground = ground_in(middle, ground->high, 0, kKerbHeight);
    cut = {{cut.position.x, (ground->low + ground->high) / 2, cut.position.z},
           true,
           ground->surface,
           walk(*ground, -1),
           walk(*ground, 1)};
    if (follows) check_way_between(cuts_.back().position, cut.position);
    return cut;
  }

  RoadCut::Side walk(const Layer& start, int direction) const {
    constexpr float kDrop = 0.7F;
    constexpr float kBankReach = 2;
    const float slowest =
        lesser(track_.surfaces[start.surface].speed, track_.surfaces[kRoadSurface].speed);
    RoadCut::Side side{.bank_point = kUp * start.high};
    float height = start.high;
    bool is_road = true;
    for (int step = 1; step <= slicer_.reach(); ++step) {
      const std::span column = slicer_.column(step * direction);
      if (has_solid_between(column, height + kKerbHeight, height + kCarHeight)) break;
      side.drops = !has_solid_between(column, height - kDrop, height + kKerbHeight);
      if (side.drops) break;
      side.edge = static_cast<float>(step) * MeshSlicer::kColumnWidth;
      if (const Layer* ground = ground_in(column, height, kDrop, kKerbHeight)) {
        height = ground->high;
        is_road = is_road && track_.surfaces[ground->surface].speed >= slowest;
      }
      if (is_road) side.road = side.edge;
      if (side.edge <= kBankReach) side.bank_point = {side.edge, height, 0};
    }
    return side;
  }

  void check_way_between(Vec3 from, Vec3 to) {
    const float bumper = greater(from.y, to.y) + 2 * kKerbHeight;
    slicer_.cut(mix(from, to, 0.5F), unit(flat(to - from)), length(flat(to - from)) / 2);
    for (int i = -slicer_.reach(); i <= slicer_.reach(); ++i) {
      if (std::ranges::any_of(slicer_.column(i), [&](const Layer& layer) {
            return layer.is_steep && layer.low <= bumper && layer.high > bumper;
          })) {
        refuse(where(cuts_.size()),
               ": the route runs into a wall here; it must follow the middle of the road");
      }
    }
  }

  // A car can fly down a short slope as over a gap.
  void check_slope(std::size_t first, std::size_t end, bool is_long) const {
    constexpr std::ptrdiff_t kLeastCuts = 6;
    const std::span stretch = std::span(cuts_).subspan(first, end - first);
    if (std::ranges::count(stretch, true, &RoadCut::is_on_slope) >=
            std::max(kLeastCuts, std::ssize(stretch) / 2) &&
        (is_long || stretch.back().position.y > stretch.front().position.y - 2)) {
      refuse(where(first), ": ", kTooSteep);
    }
  }

  // Cuts without ground take after the road on either side.
  void bridge_gaps() {
    constexpr float kLongestGap = 100;
    const auto longest = static_cast<std::size_t>(kLongestGap / ribbon_.spacing * kCutsPerStation);
    for (std::size_t first = 0, end = 0; first < cuts_.size(); first = end + 1) {
      for (end = first; end < cuts_.size() && !cuts_[end].has_ground;) ++end;
      check_slope(first, end, end - first > longest);
      if (end - first > longest || end - first == cuts_.size()) {
        refuse(where(first), ": there is no ground under the route from here on; a gap can be ",
               kLongestGap, " m long at most");
      }
      const RoadCut& before = cuts_[first > 0 ? first - 1 : end];
      const RoadCut& after = end < cuts_.size() ? cuts_[end] : before;
      for (std::size_t i = first; i < end; ++i) {
        cuts_[i].position.y =
            mix(before.position.y, after.position.y,
                static_cast<float>(i - first + 1) / static_cast<float>(end - first + 1));
      }
    }
  }

  const RoadCut& cut(int index) const {
    const auto count = static_cast<int>(cuts_.size());
    return cuts_[ribbon_.closed ? (index + count) % count : std::clamp(index, 0, count - 1)];
  }

  // Beside a gap, a cut may cross only a corner of the road.
  bool is_whole(int index) const {
    for (int near = index - 2; near <= index + 2; ++near) {
      if (!cut(near).has_ground) return false;
    }
    return true;
  }

  void check_widths() const {
    float narrowest = kNarrowestRoad;
    std::size_t place = 0;
    for (int i = 0; i < std::ssize(cuts_); ++i) {
      const float width = cuts_[i].left.edge + cuts_[i].right.edge + MeshSlicer::kColumnWidth;
      if (is_whole(i) && width < narrowest) {
        narrowest = width;
        place = i;
      }
    }
    check_road_width(narrowest, where(place));
  }

  // Returns how far the ground reaches.
  Span fit_station(int index) {
    Station& station = ribbon_[index];
    const int own = index * kCutsPerStation;
    station.position.y = cut(own).position.y;
    station.surface = cut(own).surface;
    const Vec3 right = cut(own).right.bank_point;
    const Vec3 left = cut(own).left.bank_point;
    station.bank = clamp_size((left.y - right.y) / greater(left.x + right.x, 1), 1);
    const float slant = root(1 + square(station.bank));

    Span edge{-reach_of(station), reach_of(station)};
    bool is_measured = false;
    for (int i = own - kCutsPerStation / 2; i <= own + kCutsPerStation / 2; ++i) {
      if (!is_whole(i)) continue;
      is_measured = true;
      const auto narrow = [&](Span& span, float RoadCut::Side::*reach) {
        span = {greater(span.right, -(cut(i).right.*reach) * slant),
                lesser(span.left, cut(i).left.*reach * slant)};
      };
      narrow(station.road, &RoadCut::Side::road);
      narrow(edge, &RoadCut::Side::edge);
      if (cut(i).right.drops) station.flags |= RoutePoint::kOpenRight;
      if (cut(i).left.drops) station.flags |= RoutePoint::kOpenLeft;
    }
    if (!is_measured && index > 0) edge = station.road = ribbon_[index - 1].road;

    // One cut without ground has only found a crack between two pieces.
    int missing = 0;
    for (int i = own; i < own + kCutsPerStation; ++i) missing += cut(i).has_ground ? 0 : 1;
    if (missing > 1) station.flags |= RoutePoint::kGap;
    return edge;
  }

  void mark_ramps() {
    constexpr int kMostRampPoints = 5;
    constexpr float kLeastRise = 0.1F;
    const auto is_gap = [&](int i) { return (ribbon_[i].flags & RoutePoint::kGap) != 0; };
    for (int lip = 0; lip < ribbon_.size(); ++lip) {
      for (int i = lip - 1; is_gap(lip) && i >= lip - kMostRampPoints && !is_gap(i); --i) {
        if (ribbon_[i + 1].position.y - ribbon_[i].position.y < kLeastRise) break;
        ribbon_[i].flags |= RoutePoint::kRamp;
      }
    }
  }

  const RoundedPath& path_;
  Ribbon& ribbon_;
  const Track& track_;
  MeshSlicer slicer_;
  std::vector<RoadCut> cuts_;
};

}  // namespace

void survey_road(RoundedPath& path, const Track& track) { RoadSurvey(path, track).run(); }

}  // namespace hookline
