#ifndef HOOKLINE_PLAY_ART_SCENERY_HPP
#define HOOKLINE_PLAY_ART_SCENERY_HPP

// What stands beside each theme's roads. Each paints one piece, on the painter's origin.

#include "math/random.hpp"
#include "play/art/mesh.hpp"

namespace hookline {

void meadow_scenery(const Painter& painter, Random& random);
void desert_scenery(const Painter& painter, Random& random);
void canyon_scenery(const Painter& painter, Random& random);
void souk_scenery(const Painter& painter, Random& random);
void harbour_scenery(const Painter& painter, Random& random);
void glacier_scenery(const Painter& painter, Random& random);
void neon_scenery(const Painter& painter, Random& random);
void mars_scenery(const Painter& painter, Random& random);
void ruins_scenery(const Painter& painter, Random& random);
void colosseum_scenery(const Painter& painter, Random& random);
void castle_scenery(const Painter& painter, Random& random);
void stadium_scenery(const Painter& painter, Random& random);
void dusk_scenery(const Painter& painter, Random& random);
void sky_scenery(const Painter& painter, Random& random);

}  // namespace hookline

#endif
