#include "track/circuit.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "math/trig.hpp"
#include "track/layout.hpp"
#include "track/mechanics.hpp"
#include "track/road_mesh.hpp"
#include "track/road_size.hpp"

namespace hookline {
namespace {

constexpr float kVerge = 2.5F;
constexpr float kWallHeight = 1.5F;

// Without repeated points, which a closing point that repeats the first also is.
std::vector<Station> distinct_points(std::span<const CentrePoint> centre_line) {
  const auto coincide = [](const Station& a, const Station& b) {
    return length2(a.position - b.position) < square(0.05F);
  };
  std::vector<Station> points;
  std::vector<Vec3> places;
  for (const CentrePoint& row : centre_line) {
    Station station;
    station.position = places.emplace_back(Vec3{row.x, 0, -row.y});
    station.road = {-row.right_width, row.left_width};
    station.verge = kVerge;
    station.surface = kRoadSurface;
    station.verge_surface = kVergeSurface;
    if (points.empty() || !coincide(points.back(), station)) points.push_back(station);
  }
  if (places.size() >= 3) check_road_length(places, true);
  if (points.size() > 1 && coincide(points.back(), points.front())) points.pop_back();
  if (points.size() < 3) {
    refuse("a circuit needs at least 3 different points; this has ", points.size());
  }
  return points;
}

// A smooth loop through the points. Tangents are no longer than the shorter neighbouring chord,
// so that a long chord beside a short one makes no loop.
std::vector<Station> smooth_loop(const std::vector<Station>& points) {
  const auto at = [&](std::size_t i) -> const Station& { return points[i % points.size()]; };
  const auto tangent = [&](std::size_t i, float chord) {
    const Vec3 before = at(i).position - at(i + points.size() - 1).position;
    const Vec3 after = at(i + 1).position - at(i).position;
    return (unit(before) + unit(after)) *
           (lesser(chord, 2 * lesser(length(before), length(after))) / 2);
  };
  std::vector<Station> line;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Station& from = at(i);
    const Station& to = at(i + 1);
    const float chord = length(to.position - from.position);
    const Vec3 leave = from.position + tangent(i, chord) * (1.0F / 3);
    const Vec3 arrive = to.position - tangent(i + 1, chord) * (1.0F / 3);
    const int pieces = std::clamp(static_cast<int>(chord), 1, 64);
    for (int piece = 0; piece < pieces; ++piece) {
      const float t = static_cast<float>(piece) / static_cast<float>(pieces);
      const Vec3 middle = mix(leave, arrive, t);
      Station station = from;
      station.position = mix(mix(mix(from.position, leave, t), middle, t),
                             mix(middle, mix(arrive, to.position, t), t), t);
      station.road = {mix(from.road.right, to.road.right, t), mix(from.road.left, to.road.left, t)};
      line.push_back(station);
    }
  }
  return line;
}

struct Corner {
  StationRange stations;
  int apex = 0;
  float curvature = 0;  // at the apex
};

std::vector<Corner> find_corners(const Ribbon& ribbon) {
  constexpr float kGentlestCurvature = 1.0F / 400;
  constexpr float kLeastTurn = radians(30);
  std::vector<Corner> corners;
  for (int i = 0; i < ribbon.size();) {
    Corner corner{{i, i}, i, 0};
    const float side = sign(ribbon.curvature(i, 2));
    float turn = 0;
    for (; i < ribbon.size() && ribbon.curvature(i, 2) * side > kGentlestCurvature; ++i) {
      const float curvature = ribbon.curvature(i, 2);
      turn += magnitude(curvature) * ribbon.spacing;
      corner.stations.last = i;
      if (magnitude(curvature) > magnitude(corner.curvature)) {
        corner.apex = i;
        corner.curvature = curvature;
      }
    }
    if (turn > kLeastTurn && corner.stations.last > corner.stations.first) {
      corners.push_back(corner);
    }
    i = std::max(i, corner.stations.first + 1);
  }
  return corners;
}

void add_pickups_and_hunters(Track& track, const Ribbon& ribbon) {
  constexpr int kStationsApart = 120;
  const int stretches = std::max(1, ribbon.size() / kStationsApart);
  const int size = ribbon.size() / stretches;
  for (int stretch = 0; stretch < stretches; ++stretch) {
    const int start = stretch * size;
    add_row(track.item_boxes, ribbon, start + size / 4, 4);
    add_row(track.destructibles, ribbon, start + size * 3 / 5, 2);
    if (stretch + 1 < stretches && track.hunters.size() < kMaxHunters / 4) {
      const int station = start + size / 2;
      track.hunters.push_back(
          pose_on(ribbon, static_cast<float>(station), ribbon[station].road.left * 0.6F));
    }
  }
}

}  // namespace

Track build_circuit(std::string name, std::span<const CentrePoint> centre_line) {
  constexpr float kFarthestAnchor = 30;
  Ribbon ribbon = resample(smooth_loop(distinct_points(centre_line)), true);
  raise_bridges(ribbon);
  fit_edges(ribbon);

  Track track{.name = std::move(name),
              .theme = "circuit",
              .mechanics = kGrapple,
              .surfaces = basic_surfaces()};
  add_road(track, ribbon, kWallHeight);
  std::vector<StationRange> drift_zones;
  for (const Corner& corner : find_corners(ribbon)) {
    track.anchors.push_back(corner_anchor(
        ribbon[corner.apex], clamp_size(1 / corner.curvature, kFarthestAnchor), kWallHeight));
    drift_zones.push_back(corner.stations);
  }
  lay_out_route(track, ribbon, {0, ribbon.size() - 1}, drift_zones);
  add_pickups_and_hunters(track, ribbon);
  return track;
}

}  // namespace hookline
