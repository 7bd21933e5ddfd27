#ifndef HOOKLINE_CODEC_ART_CODEC_HPP
#define HOOKLINE_CODEC_ART_CODEC_HPP

#include "track/artwork.hpp"

namespace hookline {

// A compressed fb::Art, whose id is the checksum of these bytes. Both refuse what passes its
// limits.
Bytes pack_art(const Artwork& art);
Artwork unpack_art(ByteSpan packed);

}  // namespace hookline

#endif
