#ifndef HOOKLINE_CATALOG_ARTWORKS_HPP
#define HOOKLINE_CATALOG_ARTWORKS_HPP

// The looks of the models that content names. Each has no figure if it names none.

#include "sim/tuning.hpp"
#include "track/artwork.hpp"
#include "track/stage.hpp"

namespace hookline {

Artwork track_artwork(std::span<const PiecePlan> pieces);
Artwork vehicle_artwork(const Tuning& tuning);

}  // namespace hookline

#endif
