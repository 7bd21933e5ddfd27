#ifndef HOOKLINE_PLAY_ART_WALLS_HPP
#define HOOKLINE_PLAY_ART_WALLS_HPP

#include <array>

#include "play/art/mesh.hpp"

namespace hookline {

// A wall is painted in bands, from its foot up. Its stretches take each band's two colours in turn.
struct WallStyle {
  struct Band {
    float top = 1;  // as a share of its height
    Colour even;
    Colour odd;
    bool glows = false;
  };

  std::array<Band, 4> bands;
  float stretch = 4;          // metres
  bool is_staggered = false;  // as bricks are
  bool is_motley = false;     // the second band has a colour of its own for each stretch
};

// Its corners are two at the foot and then two at the top, going round. `along` is the length of
// wall before it. A very tall one is mostly a net.
void paint_wall(const Painter& painter, const WallStyle& style, std::array<Vec3, 4> corners,
                float along);

}  // namespace hookline

#endif
