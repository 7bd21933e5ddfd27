#ifndef HOOKLINE_TRACK_RIBBON_HPP
#define HOOKLINE_TRACK_RIBBON_HPP

// A road while it is being built: evenly spaced cross-sections along a centre line.

#include <span>
#include <vector>

#include "track/track.hpp"

namespace hookline {

// Two stretches of road this far apart in height do not get in each other's way.
inline constexpr float kHeadroom = 5;

struct Station : RoutePoint {
  enum Crumble : std::uint8_t { kSolid = 0, kLeft = 1, kRight = 2, kSides = 3, kAll = 7 };

  float bank = 0;  // rise per metre toward the left
  float verge = 0;
  std::uint16_t verge_surface = 0;
  Crumble crumble = kSolid;
};

struct Ribbon {
  std::vector<Station> stations;
  bool closed = false;
  float spacing = kRouteSpacing;

  int size() const { return static_cast<int>(stations.size()); }
  int segment_count() const { return closed ? size() : size() - 1; }
  // Wraps round a closed ribbon, and stops at the ends of an open one.
  int index(int i) const;
  const Station& operator[](int i) const { return stations[index(i)]; }
  Station& operator[](int i) { return stations[index(i)]; }
  // The fewest steps from one station to another.
  int steps_between(int a, int b) const;
  Vec3 heading(int i) const;  // level and unit
  // In radians per metre, positive to the left, measured over `reach` stations each way.
  float curvature(int i, int reach) const;
  std::vector<Vec3> positions() const;
  int nearest(Vec3 place) const;
  // The point on the surface at a fractional station.
  Vec3 point(float station, float offset) const;
};

// Spaces the stations evenly along a finely divided line.
Ribbon resample(std::span<const Station> line, bool closed);

// Averages `field` with its neighbours, over roughly `metres` each way.
template <class Field>
void blur(Ribbon& ribbon, float metres, Field field) {
  std::vector<float> blurred(ribbon.stations.size());
  const int passes = nearest_int(square(metres / ribbon.spacing) / 2);
  const int margin = ribbon.closed ? 0 : 1;
  for (int pass = 0; pass < passes; ++pass) {
    for (int i = margin; i < ribbon.size() - margin; ++i) {
      blurred[i] = (field(ribbon[i - 1]) + 2 * field(ribbon[i]) + field(ribbon[i + 1])) / 4;
    }
    for (int i = margin; i < ribbon.size() - margin; ++i) field(ribbon[i]) = blurred[i];
  }
}

// Sets each station's direction and its edge, road and lane. An edge stops short of halfway to
// any other part of the road, so hairpins never fold over and near stretches keep a wall between.
void fit_edges(Ribbon& ribbon);

// Narrows `span` along the ribbon until neither side closes in faster than `slope`.
void taper(Ribbon& ribbon, Span RoutePoint::*span, float slope);

// Lifts one stretch over the other wherever the centre line crosses or touches itself.
void raise_bridges(Ribbon& ribbon);

}  // namespace hookline

#endif
