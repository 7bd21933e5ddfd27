#ifndef HOOKLINE_CLI_TRACK_FLAGS_HPP
#define HOOKLINE_CLI_TRACK_FLAGS_HPP

#include "cli/command.hpp"
#include "track/road_size.hpp"

namespace hookline {

inline constexpr const char* kTrackHelp = "A stage's name, or a .toml, .csv, .glb or .gltf file";

inline void add_scale_flag(Command command, float& scale) {
  command.number("--scale", scale, kLeastScale, kMostScale, "Make the track N times as large");
}

}  // namespace hookline

#endif
