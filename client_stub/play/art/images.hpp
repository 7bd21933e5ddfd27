#ifndef HOOKLINE_PLAY_ART_IMAGES_HPP
#define HOOKLINE_PLAY_ART_IMAGES_HPP

#include "track/artwork.hpp"

namespace hookline {

struct Pixels {
  int width = 0;
  int height = 0;
  Bytes rgba;
};

// Refuses an image that is not a sound PNG or JPEG file, or is too large, before it takes memory.
std::vector<Pixels> decode_images(const Artwork& art);

}  // namespace hookline

#endif
