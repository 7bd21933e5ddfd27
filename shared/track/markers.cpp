#include "track/markers.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "track/layout.hpp"
#include "track/mechanics.hpp"

namespace hookline {
namespace {

using Words = std::vector<std::string>;

struct MarkerName {
  std::string_view word;
  Marker::Kind kind;
  bool takes_more_words;  // "anchor_bridge" is an anchor, but "start_light" is not the start
};

constexpr std::array<MarkerName, 12> kMarkerNames{{{"route", Marker::kRoute, false},
                                                   {"start", Marker::kStart, false},
                                                   {"finish", Marker::kFinish, false},
                                                   {"grid", Marker::kGrid, false},
                                                   {"spawn", Marker::kSpawn, false},
                                                   {"zone", Marker::kZone, true},
                                                   {"anchor", Marker::kAnchor, true},
                                                   {"rail", Marker::kRail, true},
                                                   {"item", Marker::kItemBox, true},
                                                   {"itembox", Marker::kItemBox, true},
                                                   {"destructible", Marker::kDestructible, true},
                                                   {"hunter", Marker::kHunter, true}}};

bool is_number(const std::string& word) { return word.front() <= '9'; }

// With numbers padded to one length, so that they sort by value.
Words sortable_words(std::string_view name) {
  constexpr std::size_t kDigits = 12;
  Words words = words_of(name);
  for (std::string& word : words) {
    if (is_number(word)) word.insert(0, kDigits - std::min(word.size(), kDigits), '0');
  }
  return words;
}

std::optional<Marker::Kind> kind_named(const Words& words) {
  if (words.empty()) return std::nullopt;
  const auto known = std::ranges::find(kMarkerNames, words.front(), &MarkerName::word);
  if (known == kMarkerNames.end() ||
      !(known->takes_more_words || std::all_of(words.begin() + 1, words.end(), is_number))) {
    return std::nullopt;
  }
  return known->kind;
}

struct NamedMarker {
  Marker marker;
  Words words;
  Words rail;  // the words that the points of one rail share
};

// A rail's points differ in their last number. Blender leaves it off the first, so "rail_2" is a
// point of "rail", unless there is also a "rail_2.001".
void group_rails(std::vector<NamedMarker>& found) {
  std::set<Words> rails;
  for (NamedMarker& each : found) {
    if (each.marker.kind != Marker::kRail) continue;
    each.rail.assign(each.words.begin(), each.words.end() - (is_number(each.words.back()) ? 1 : 0));
    rails.insert(each.rail);
  }
  for (NamedMarker& each : found) {
    if (rails.contains(each.words)) each.rail = each.words;
  }
}

// A place, as measured from the road.
struct RoadSpot {
  int nearest = 0;
  float station = 0;
  float offset = 0;
};

RoadSpot spot_of(Vec3 place, const Ribbon& ribbon) {
  const int nearest = ribbon.nearest(place);
  const Vec3 apart = place - ribbon[nearest].position;
  return {nearest,
          static_cast<float>(nearest) + dot(apart, ribbon.heading(nearest)) / ribbon.spacing,
          dot(flat(apart), ribbon[nearest].left) / length2(flat(ribbon[nearest].left))};
}

// From one station to another, the short way round.
float stations_ahead(float from, float to, const Ribbon& ribbon) {
  const auto lap = static_cast<float>(ribbon.size());
  return to - from - (ribbon.closed ? lap * static_cast<float>(nearest_int((to - from) / lap)) : 0);
}

std::optional<int> only_station(std::span<const Marker> markers, Marker::Kind kind,
                                const Ribbon& ribbon) {
  std::optional<int> station;
  for (const Marker& marker : markers) {
    if (marker.kind != kind) continue;
    if (station) refuse(marker.origin, ": another node marks this line already");
    station = ribbon.nearest(marker.position);
  }
  return station;
}

// Cars face along the route, however the node is turned.
Pose car_pose(const Marker& marker, const Ribbon& ribbon) {
  const RoadSpot spot = spot_of(marker.position, ribbon);
  const Station& station = ribbon[spot.nearest];
  if (spot.offset != station.edge.nearest(spot.offset) || (station.flags & RoutePoint::kGap) != 0 ||
      magnitude(spot.station - static_cast<float>(spot.nearest)) > 1) {
    refuse(marker.origin, ": a car cannot start here, off the road");
  }
  return pose_on(ribbon, spot.station, spot.offset);
}

void add_grid_slot(std::vector<Pose>& grid, const Marker& marker, const Ribbon& ribbon, int start) {
  const Pose slot = car_pose(marker, ribbon);
  if (stations_ahead(static_cast<float>(start), spot_of(slot.position, ribbon).station, ribbon) >
      0) {
    refuse(marker.origin, ": the grid must be behind the start line");
  }
  const Basis basis = basis_of(slot.orientation);
  for (const Pose& other : grid) {
    const Vec3 apart = magnitudes(basis.to_local(other.position - slot.position));
    if (apart.x < 2 && apart.y < 2 && apart.z < 3.2F) {
      refuse(marker.origin, ": cars on the grid need 2 m from side to side or 3.2 m from front to ",
             "back; move the nodes apart, or scale the track");
    }
  }
  grid.push_back(slot);
}

// One that was left lying on the road is lifted to where cars reach it.
Vec3 pickup_at(Vec3 place, const Ribbon& ribbon) {
  const RoadSpot spot = spot_of(place, ribbon);
  const float lowest = ribbon.point(spot.station, spot.offset).y + kPickupHeight;
  return {place.x, place.y < lowest - 2 ? place.y : greater(place.y, lowest), place.z};
}

Anchor anchor_at(const Marker& marker, const Ribbon& ribbon) {
  const bool is_over_gap = (ribbon[ribbon.nearest(marker.position)].flags & RoutePoint::kGap) != 0;
  return {marker.position,
          is_over_gap || has_word(marker.name, "overhead") ? Anchor::kOverhead : Anchor::kPost};
}

// Returns how many points it added.
int extend(Rail& rail, Vec3 to) {
  constexpr float kStep = 2;
  const Vec3 from = rail.points.back();
  const float distance = length(to - from);
  const int steps = distance < 0.05F ? 0 : std::max(nearest_int(distance / kStep), 1);
  for (int step = 1; step <= steps; ++step) {
    rail.points.push_back(mix(from, to, static_cast<float>(step) / static_cast<float>(steps)));
  }
  return steps;
}

}  // namespace

std::vector<Marker> markers_in(const Scene& model) {
  std::vector<NamedMarker> found;
  for (const Scene::Node& node : model.nodes) {
    if (node.mesh || node.has_children) continue;
    Words words = sortable_words(node.name);
    if (const auto kind = kind_named(words)) {
      found.push_back(
          {{*kind, node.name, node.transform.origin, node.transform.axes}, std::move(words)});
    }
    if (found.size() > kMaxMarkers) {
      refuse("there are more markers than the limit of ", kMaxMarkers);
    }
  }
  group_rails(found);
  std::ranges::stable_sort(found, {}, [](const NamedMarker& each) {
    return std::tie(each.marker.kind, each.rail, each.words);
  });
  std::vector<Marker> markers;
  for (std::size_t i = 0; i < found.size(); ++i) {
    Marker& marker = markers.emplace_back(found[i].marker);
    marker.begins_rail = i == 0 || found[i].rail != found[i - 1].rail;
    if (i > 0 && found[i].words == found[i - 1].words &&
        (marker.kind == Marker::kRoute || marker.kind == Marker::kRail)) {
      refuse("the nodes ", in_quotes(found[i - 1].marker.name), " and ", in_quotes(marker.name),
             " have the same number, so their order is not known");
    }
  }
  return markers;
}

std::optional<int> marked_start(std::span<const Marker> markers, const Ribbon& ribbon) {
  if (const auto start = only_station(markers, Marker::kStart, ribbon)) return start;
  std::optional<float> front;
  for (const Marker& marker : markers) {
    if (marker.kind != Marker::kGrid) continue;
    const float station = spot_of(marker.position, ribbon).station;
    if (!front || stations_ahead(*front, station, ribbon) > 0) front = station;
  }
  return front ? std::optional(ribbon.index(nearest_int(*front + 1))) : std::nullopt;
}

std::optional<int> marked_finish(std::span<const Marker> markers, const Ribbon& ribbon) {
  return only_station(markers, Marker::kFinish, ribbon);
}

void add_marked_rails(Track& track, std::span<const Marker> markers) {
  std::size_t points = 0;
  for (std::size_t i = 0; i < markers.size(); ++i) {
    const Marker& marker = markers[i];
    if (marker.kind != Marker::kRail) continue;
    if (marker.begins_rail) track.rails.push_back({{marker.position}});
    points += extend(track.rails.back(), marker.position);
    if (points > kMaxRoutePoints) refuse(marker.origin, ": the rails are over 60 km long in all");
    const bool ends_rail = i + 1 == markers.size() || markers[i + 1].kind != Marker::kRail ||
                           markers[i + 1].begins_rail;
    if (ends_rail && track.rails.back().points.size() < 2) {
      refuse(marker.origin, ": a rail needs two nodes or more, such as rail_a.001 and rail_a.002");
    }
    track.mechanics |= kRails;
  }
}

// The node is as Blender's cube, which reaches one unit each way.
Zone zone_of(const Marker& marker, Vec3 ground) {
  Words words = words_of(marker.name);
  while (words.size() > 2 && is_number(words.back())) words.pop_back();
  std::string name;
  for (const std::string& word : std::span(words).subspan(1)) {
    name += text(name.empty() ? "" : "_", word);
  }
  const Basis& axes = marker.axes;
  const Vec3 size{2 * length(axes.left), marker.position.y + length(axes.up) - ground.y,
                  2 * length(axes.forward)};
  return {name.substr(0, 32),
          {{ground, facing(unit(flat(axes.forward)))}, greater(size, {2, 2, 2})}};
}

void add_marked_features(Track& track, std::span<const Marker> markers, const Ribbon& ribbon) {
  std::vector<Pose> grid;
  for (const Marker& marker : markers) {
    switch (marker.kind) {
      case Marker::kGrid:
        add_grid_slot(grid, marker, ribbon, static_cast<int>(track.checkpoints.front()));
        break;
      case Marker::kAnchor:
        track.anchors.push_back(anchor_at(marker, ribbon));
        track.mechanics |= kGrapple;
        break;
      case Marker::kItemBox: track.item_boxes.push_back(pickup_at(marker.position, ribbon)); break;
      case Marker::kDestructible:
        track.destructibles.push_back(pickup_at(marker.position, ribbon));
        break;
      case Marker::kHunter: track.hunters.push_back(car_pose(marker, ribbon)); break;
      case Marker::kZone: {
        const RoadSpot spot = spot_of(marker.position, ribbon);
        const float ground = ribbon.point(spot.station, spot.offset).y;
        track.zones.push_back(zone_of(marker, flat(marker.position) + kUp * ground));
        break;
      }
      default: break;
    }
  }
  if (!grid.empty()) track.grid = std::move(grid);
  add_marked_rails(track, markers);
}

}  // namespace hookline
