#include "track/rounded_path.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "math/trig.hpp"

namespace hookline {
namespace {

struct Bend {
  Vec3 heading;       // on the way in
  float turn = 0;     // radians, positive to the left
  float setback = 0;  // from the waypoint to either end of the arc
  float radius = 0;
};

float tangent(float angle) { return sine(angle) / cosine(angle); }

std::vector<Bend> fit_bends(std::span<const Waypoint> points, bool closed) {
  constexpr float kSharpestTurn = radians(170);
  const std::size_t count = points.size();
  const auto leg_after = [&](std::size_t i) {
    return flat(points[(i + 1) % count].position - points[i % count].position);
  };
  std::vector<Bend> bends(count);
  for (std::size_t i = closed ? 0 : 1; i < (closed ? count : count - 1); ++i) {
    const Vec3 in = leg_after(i + count - 1);
    const Vec3 out = leg_after(i);
    Bend& bend = bends[i];
    bend.heading = unit(in);
    bend.turn = angle_of(cross(in, out).y, dot(in, out));
    if (magnitude(bend.turn) > kSharpestTurn) {
      refuse(points[i].origin, ": the road doubles back here; make a hairpin from two points");
    }
    if (magnitude(bend.turn) < 0.001F) continue;
    const float setback_per_radius = tangent(magnitude(bend.turn) / 2);
    bend.radius =
        points[i].radius.value_or(lesser(length(in), length(out)) / 2 / setback_per_radius);
    bend.setback = bend.radius * setback_per_radius;
  }
  for (std::size_t i = 0; i < (closed ? count : count - 1); ++i) {
    const float needed = greater(bends[i].setback + bends[(i + 1) % count].setback, 1);
    if (needed > length(leg_after(i)) + 0.05F) {
      const bool next_is_wider = bends[(i + 1) % count].setback > bends[i].setback;
      refuse(points[next_is_wider ? (i + 1) % count : i].origin, ": this corner and the ",
             next_is_wider ? "one before" : "next", " need ", needed,
             " m between their points, but have ", length(leg_after(i)),
             " m; move them apart or lower a radius");
    }
  }
  return bends;
}

// Straight-line blends of height and width, from the middle of one corner to the next.
void blend_between_corners(RoundedPath& path) {
  Ribbon& ribbon = path.ribbon;
  const float total = static_cast<float>(ribbon.segment_count()) * ribbon.spacing;
  std::size_t passed = 0;
  for (int i = 0; i < ribbon.size(); ++i) {
    const float distance = static_cast<float>(i) * ribbon.spacing;
    while (passed + 1 < path.corners.size() && path.corners[passed + 1].distance <= distance) {
      ++passed;
    }
    const bool is_last = passed + 1 == path.corners.size();
    const RoundedPath::Corner& from = path.corners[passed];
    const RoundedPath::Corner& to =
        is_last ? (ribbon.closed ? path.corners.front() : from) : path.corners[passed + 1];
    const float span = greater((is_last ? total : to.distance) - from.distance, 0.01F);
    const float t = clamp((distance - from.distance) / span, 0, 1);
    ribbon[i].position.y = mix(from.waypoint.position.y, to.waypoint.position.y, t);
    const float half_width = mix(from.waypoint.width, to.waypoint.width, t) / 2;
    ribbon[i].road = {-half_width, half_width};
  }
}

}  // namespace

RoundedPath round_off(std::span<const Waypoint> waypoints, bool closed, const Station& pattern) {
  const std::vector<Bend> bends = fit_bends(waypoints, closed);
  RoundedPath path;
  std::vector<Station> line;
  float distance = 0;
  std::size_t first_middle = 0;
  for (std::size_t i = 0; i < waypoints.size(); ++i) {
    const Bend& bend = bends[i];
    const float radius = bend.radius * sign(bend.turn);
    const Vec3 left = cross(kUp, bend.heading);
    const Vec3 entry = flat(waypoints[i].position) - bend.heading * bend.setback;
    const int half = std::min(static_cast<int>(bend.radius * magnitude(bend.turn) / 2) + 1, 200);
    for (int step = 0; step <= 2 * half; ++step) {
      const float angle = bend.turn * static_cast<float>(step) / static_cast<float>(2 * half);
      Station station = pattern;
      station.position = entry + (bend.heading * sine(angle) + left * (1 - cosine(angle))) * radius;
      if (step < 2 * half) station.bank = -sign(bend.turn) * tangent(radians(waypoints[i].bank));
      if (!line.empty()) distance += length(station.position - line.back().position);
      if (step == half) {
        if (i == 0) {
          first_middle = line.size();
          distance = 0;
        }
        path.corners.push_back({waypoints[i], distance, radius});
      }
      line.push_back(station);
    }
  }
  if (closed) {
    std::rotate(line.begin(), line.begin() + static_cast<std::ptrdiff_t>(first_middle), line.end());
  }
  path.ribbon = resample(line, closed);
  blend_between_corners(path);
  return path;
}

void soften(Ribbon& ribbon) {
  blur(ribbon, 30, [](Station& station) -> float& { return station.position.y; });
  blur(ribbon, 24, [](Station& station) -> float& { return station.bank; });
}

void start_at(RoundedPath& loop, int station) {
  std::vector<Station>& stations = loop.ribbon.stations;
  std::rotate(stations.begin(), stations.begin() + station, stations.end());
  for (RoundedPath::Corner& corner : loop.corners) {
    corner.distance -= static_cast<float>(station) * loop.ribbon.spacing;
  }
}

}  // namespace hookline
