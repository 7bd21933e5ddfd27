#ifndef HOOKLINE_PERSISTENCE_TICKET_HPP
#define HOOKLINE_PERSISTENCE_TICKET_HPP

#include <filesystem>
#include <optional>

#include "race/race_record.hpp"
#include "recording/chunk_file.hpp"

namespace hookline {

// How far a room has come, from race to race.
struct RoomProgress {
  std::uint64_t races_run = 0;
  std::uint64_t seed = 0;
  std::string cup;
  std::size_t cup_races_done = 0;
  std::vector<CupStanding> cup_standings;
};

// What a server needs, beside the recording, to take a race up again (protocol/ticket.fbs).
struct Ticket {
  std::uint64_t race = 0;
  Bytes opening;  // the JoinRoom message that opened the room
  std::vector<std::string> keys;
  RoomProgress progress;

  // Of one that was read.
  std::optional<RaceRecord> result;
  std::size_t whole_bytes = 0;
};

void write_ticket(ChunkWriter& file, const Ticket& ticket);
void add_result(ChunkWriter& file, const RaceRecord& result);
Ticket read_ticket(const std::filesystem::path& file);

}  // namespace hookline

#endif
