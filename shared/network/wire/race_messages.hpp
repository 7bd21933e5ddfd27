#ifndef HOOKLINE_WIRE_RACE_MESSAGES_HPP
#define HOOKLINE_WIRE_RACE_MESSAGES_HPP

// The tables of session.fbs, which explains the fields.

#include "sim/results.hpp"
#include "sim/setup.hpp"
#include "wire/snapshot.hpp"

namespace hookline {

// Of packed art; the size is 0 if there is none.
struct ArtTag {
  std::uint64_t id = 0;
  std::uint32_t size = 0;
};

struct RaceStart {
  std::uint64_t race = 0;
  std::uint64_t course_id = 0;
  std::uint32_t course_size = 0;
  std::string stage;
  RaceOptions options;
  std::uint32_t simulation_version = kSimulationVersion;
  std::uint8_t car_count = 0;
  std::uint32_t go_tick = 0;
  std::vector<std::uint8_t> seats;
  bool strict = false;
  std::uint8_t ticks_per_snapshot = 1;
  std::uint32_t first_event = 0;
  std::vector<std::uint32_t> box_returns;
  std::vector<std::uint32_t> destructible_returns;
  std::vector<std::uint32_t> tile_falls;
  std::optional<ModeOutline> outline;
  ArtTag art;
};

struct RatingChange {
  std::uint32_t seat = 0;
  float before = 0;
  float after = 0;
};

struct RaceEnd {
  std::uint64_t race = 0;
  Outcome outcome;
  std::vector<NumberedEvent> events;
  std::uint32_t inputs_on_time = 0;
  std::uint32_t inputs_missed = 0;
  std::vector<RatingChange> ratings;
  bool is_restarted = false;

  std::optional<RatingChange> rating_of(int seat) const;
};

Bytes encode_race_start(const RaceStart& start);
RaceStart decode_race_start(ByteSpan message);
Bytes encode_race_end(const RaceEnd& end);
RaceEnd decode_race_end(ByteSpan message);

}  // namespace hookline

#endif
