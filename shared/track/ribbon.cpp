#include "track/ribbon.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "math/site_grid.hpp"
#include "math/trig.hpp"

namespace hookline {
namespace {

// The radius of the largest circle that touches the centre line at station `i`, on the side that
// `outward` points to, and holds no other station.
float room_beside(const Ribbon& ribbon, const SiteGrid& grid, int i, Vec3 outward) {
  float room = kMaxCoordinate;
  for (const std::uint32_t other : grid.near(ribbon[i].position)) {
    const Vec3 apart = ribbon.stations[other].position - ribbon[i].position;
    const float sideways = dot(apart, outward);
    if (sideways > 0.01F && magnitude(apart.y) < kHeadroom) {
      room = lesser(room, length2(flat(apart)) / (2 * sideways));
    }
  }
  return room;
}

}  // namespace

int Ribbon::index(int i) const {
  if (i >= 0 && i < size()) return i;
  return closed ? (i % size() + size()) % size() : std::clamp(i, 0, size() - 1);
}

int Ribbon::steps_between(int a, int b) const {
  const int steps = std::abs(index(a) - index(b));
  return closed ? std::min(steps, size() - steps) : steps;
}

Vec3 Ribbon::heading(int i) const {
  return unit(flat((*this)[i + 1].position - (*this)[i - 1].position));
}

float Ribbon::curvature(int i, int reach) const {
  const Vec3 before = heading(i - reach);
  const Vec3 after = heading(i + reach);
  return angle_of(cross(before, after).y, dot(before, after)) /
         (static_cast<float>(2 * reach) * spacing);
}

std::vector<Vec3> Ribbon::positions() const {
  std::vector<Vec3> all(stations.size());
  std::ranges::transform(stations, all.begin(), &Station::position);
  return all;
}

int Ribbon::nearest(Vec3 place) const {
  const auto found = std::ranges::min_element(
      stations, {}, [&](const Station& station) { return length2(station.position - place); });
  return static_cast<int>(found - stations.begin());
}

Vec3 Ribbon::point(float station, float offset) const {
  const int before = nearest_int(station - 0.5F);
  const auto beside = [&](const Station& at) { return at.position + at.left * offset; };
  return mix(beside((*this)[before]), beside((*this)[before + 1]),
             station - static_cast<float>(before));
}

Ribbon resample(std::span<const Station> line, bool closed) {
  const std::size_t pieces = closed ? line.size() : line.size() - 1;
  const auto after = [&](std::size_t i) -> const Station& { return line[(i + 1) % line.size()]; };
  std::vector<double> distance(pieces + 1);
  for (std::size_t i = 0; i < pieces; ++i) {
    distance[i + 1] = distance[i] + length(flat(after(i).position - line[i].position));
  }
  constexpr float kShortest = 4 * kRouteSpacing;
  constexpr float kLongest = kMaxRoutePoints * kRouteSpacing;
  if (distance.back() < kShortest || distance.back() > kLongest) {
    refuse("the road is ", distance.back(), " m long; it must be from ", kShortest, " to ",
           kLongest, " m");
  }
  const int steps = nearest_int(static_cast<float>(distance.back() / kRouteSpacing));
  Ribbon ribbon{.closed = closed, .spacing = static_cast<float>(distance.back() / steps)};
  std::size_t piece = 0;
  for (int step = 0; step < (closed ? steps : steps + 1); ++step) {
    const double along = distance.back() * step / steps;
    while (piece + 1 < pieces && distance[piece + 1] <= along) ++piece;
    const double size = std::max(distance[piece + 1] - distance[piece], 1e-6);
    const auto t = static_cast<float>((along - distance[piece]) / size);
    Station station = line[piece];
    const Station& next = after(piece);
    station.position = mix(station.position, next.position, t);
    station.road = {mix(station.road.right, next.road.right, t),
                    mix(station.road.left, next.road.left, t)};
    ribbon.stations.push_back(station);
  }
  return ribbon;
}

void taper(Ribbon& ribbon, Span RoutePoint::*span, float slope) {
  const float step = slope * ribbon.spacing;
  const int count = ribbon.closed ? 2 * ribbon.size() : ribbon.size();
  const auto follow = [&](int i, int from) {
    Span& here = ribbon[i].*span;
    const Span other = ribbon[from].*span;
    const float left = greater(lesser(here.left, other.left + step), here.right);
    here = {lesser(greater(here.right, other.right - step), left), left};
  };
  for (int i = 1; i < count; ++i) follow(i, i - 1);
  for (int i = count - 2; i >= 0; --i) follow(i, i + 1);
}

void fit_edges(Ribbon& ribbon) {
  constexpr float kShareOfRoom = 0.9F;
  float widest = 0;
  for (const Station& station : ribbon.stations) {
    widest = greater(widest, greater(station.road.left, -station.road.right) + station.verge);
  }
  const SiteGrid grid(ribbon.positions(), 2 * widest / kShareOfRoom);
  for (int i = 0; i < ribbon.size(); ++i) {
    Station& station = ribbon[i];
    const Vec3 left = cross(kUp, ribbon.heading(i));
    station.left = unit(left + kUp * station.bank);
    station.edge = {greater(station.road.right - station.verge,
                            -kShareOfRoom * room_beside(ribbon, grid, i, -left)),
                    lesser(station.road.left + station.verge,
                           kShareOfRoom * room_beside(ribbon, grid, i, left))};
  }
  taper(ribbon, &RoutePoint::edge, 0.25F);
  for (Station& station : ribbon.stations) {
    station.road = {station.edge.nearest(station.road.right),
                    station.edge.nearest(station.road.left)};
    station.lane = station.road;
  }
}

}  // namespace hookline
