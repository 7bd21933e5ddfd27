#ifndef HOOKLINE_TRACK_MARKERS_HPP
#define HOOKLINE_TRACK_MARKERS_HPP

// The empty nodes whose names give a model's places a meaning; docs/models.md lists them.

#include <optional>

#include "track/model.hpp"
#include "track/ribbon.hpp"

namespace hookline {

inline constexpr std::size_t kMaxMarkers = 8000;

struct Marker {
  enum Kind {
    kRoute,
    kStart,
    kFinish,
    kGrid,
    kSpawn,
    kAnchor,
    kRail,
    kItemBox,
    kDestructible,
    kHunter,
    kZone
  };

  Kind kind = kRoute;
  std::string name;
  Vec3 position;
  Basis axes;  // with the node's scale
  bool begins_rail = false;
  std::string origin;  // for errors
};

// By kind, and then in the order of the numbers in their names.
std::vector<Marker> markers_in(const Scene& model);

// The station that the markers put the start or the finish line at, if they do. Without a marker
// of its own, the start is just ahead of the grid.
std::optional<int> marked_start(std::span<const Marker> markers, const Ribbon& ribbon);
std::optional<int> marked_finish(std::span<const Marker> markers, const Ribbon& ribbon);

void add_marked_rails(Track& track, std::span<const Marker> markers);
Zone zone_of(const Marker& marker, Vec3 ground);

// Adds the anchors, rails, pickups, hunters and zones to a track with a route, and replaces its
// grid if the markers give one.
void add_marked_features(Track& track, std::span<const Marker> markers, const Ribbon& ribbon);

}  // namespace hookline

#endif
