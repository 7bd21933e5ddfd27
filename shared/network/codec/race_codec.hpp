#ifndef HOOKLINE_CODEC_RACE_CODEC_HPP
#define HOOKLINE_CODEC_RACE_CODEC_HPP

// Between the simulation's types and the tables of race.fbs. Loading refuses what is not valid.

#include <map>

#include "codec/mode_codec.hpp"
#include "protocol/buffers.hpp"
#include "protocol/race_generated.h"
#include "sim/events.hpp"
#include "sim/results.hpp"
#include "sim/setup.hpp"

namespace hookline {

inline constexpr std::size_t kMaxCourseBytes = 128U << 20U;  // unpacked

// A course as it is stored and sent: a compressed fb::Course.
struct PackedCourse {
  explicit PackedCourse(std::shared_ptr<const Course> unpacked);

  std::shared_ptr<const Course> course;
  Bytes bytes;
  std::uint64_t id = 0;  // the checksum of the table before compression
  // For each mode, a checksum that leaves out looks and the other modes' scripts. Lap records go by
  // it.
  std::map<std::string, std::uint64_t> ids_by_mode;
};

std::shared_ptr<const Course> unpack_course(ByteSpan packed);
std::string tuning_text_in(const fb::Course& stored);
// For a track that will not become a course.
Track load_track(const fb::Track& stored);

flatbuffers::Offset<fb::RaceOptions> store(flatbuffers::FlatBufferBuilder& builder,
                                           const RaceOptions& options);
RaceOptions load(const fb::RaceOptions& stored);

flatbuffers::Offset<fb::Outcome> store(flatbuffers::FlatBufferBuilder& builder,
                                       const Outcome& outcome);
Outcome load(const fb::Outcome& stored);

// Without those of kinds that this version does not know.
std::vector<Event> load_events(const flatbuffers::Vector<const fb::Event*>* stored);

}  // namespace hookline

#endif
