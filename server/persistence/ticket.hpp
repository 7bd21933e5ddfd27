#ifndef HOOKLINE_PERSISTENCE_TICKET_HPP
#define HOOKLINE_PERSISTENCE_TICKET_HPP

#include <filesystem>
#include <optional>

#include "race/race_record.hpp"
#include "recording/chunk_file.hpp"

namespace hookline {

// The numbers are stored: only ever append.
enum class RoomKind : std::uint8_t { kOwned, kOwnerless, kGathering };

// How far a room has come, from race to race.
struct RoomProgress {
  std::uint64_t races_run = 0;
  std::uint64_t seed = 0;
  std::string cup;
  std::size_t cup_races_done = 0;
  std::vector<CupStanding> cup_standings;
  std::string owner;  // in hex, as are the keys below
  RoomKind kind = RoomKind::kOwned;
  float skill = 0;  // of those whom it is gathering
  std::string track;
  std::vector<CupStanding> qualified;
  std::vector<std::string> muted;
  std::vector<std::string> kept_out;
  std::string paused_by;
};

// What a server needs, beside the recording, to take a race up again (protocol/ticket.fbs).
struct Ticket {
  std::uint64_t race = 0;
  Bytes opening;  // the JoinRoom message that opened the room
  std::vector<std::string> keys;
  RoomProgress progress;
  std::vector<Origin> origins;  // for each key
  long long fence = 0;

  // Of one that was read.
  std::optional<RaceRecord> result;
  std::size_t whole_bytes = 0;
};

// The bytes that its file begins with, and those that the end of the race adds.
Bytes ticket_start(const Ticket& ticket);
Bytes ticket_result(const RaceRecord& result);
// Throws InputError if it is damaged, and another error if it cannot be read at all.
Ticket read_ticket(const std::filesystem::path& file);
Ticket ticket_in(ByteSpan bytes);

}  // namespace hookline

#endif
