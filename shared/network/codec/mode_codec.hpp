#ifndef HOOKLINE_CODEC_MODE_CODEC_HPP
#define HOOKLINE_CODEC_MODE_CODEC_HPP

// What a mode and a stage add to a race, to and from the tables of race.fbs. Clients outlive
// servers, so a shape or a style that this version does not know is loaded as the plainest.

#include "protocol/buffers.hpp"
#include "protocol/race_generated.h"
#include "sim/modes/outline.hpp"

namespace hookline {

flatbuffers::Offset<fb::ModeOutline> store(flatbuffers::FlatBufferBuilder& builder,
                                           const ModeOutline& outline);
std::optional<ModeOutline> load_outline(const fb::ModeOutline* stored);

// Nothing, for a track without any.
flatbuffers::Offset<fb::Fixtures> store_fixtures(flatbuffers::FlatBufferBuilder& builder,
                                                 const Track& track);
void load_fixtures(const fb::Fixtures* stored, Track& track);

}  // namespace hookline

#endif
