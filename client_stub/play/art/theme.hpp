#ifndef HOOKLINE_PLAY_ART_THEME_HPP
#define HOOKLINE_PLAY_ART_THEME_HPP

#include <string_view>

#include "math/random.hpp"
#include "play/art/walls.hpp"

namespace hookline {

struct Theme {
  enum class Ground { kLand, kGrid, kClouds };

  std::string_view name;
  Colour zenith;
  Colour horizon;  // and the fog
  Colour land;
  Colour depths;  // the bottom of a chasm
  Colour road;
  Colour verge;
  Colour wall;
  Colour accent;  // of the kerbs
  WallStyle walls;
  void (*plant)(const Painter&, Random&) = nullptr;
  Light light{{0.45F, 0.8F, 0.4F}, 0.66F};
  float fog_distance = 480;
  float hills = 14;  // metres
  Ground ground = Ground::kLand;
  bool has_stars = false;
  bool is_built_up = false;  // its scenery stands close together, and faces the road
};

// An unknown name gets the first theme.
const Theme& theme_named(std::string_view name);
Colour surface_colour(const Theme& theme, std::string_view surface);

}  // namespace hookline

#endif
