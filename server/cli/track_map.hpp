#ifndef HOOKLINE_CLI_TRACK_MAP_HPP
#define HOOKLINE_CLI_TRACK_MAP_HPP

#include <span>
#include <string>

#include "track/track.hpp"

namespace hookline {

struct MapMark {
  Vec3 place;
  std::string label;
};

// The track from above as an SVG picture, north up, with a driven line and marks on top.
std::string track_map(const Track& track, std::span<const Vec3> driven_line,
                      std::span<const MapMark> marks);

}  // namespace hookline

#endif
