#ifndef HOOKLINE_RACE_RACE_RECORD_HPP
#define HOOKLINE_RACE_RACE_RECORD_HPP

#include <array>
#include <string_view>

#include "recording/attendance.hpp"

namespace hookline {

// What set a record. The numbers and the names are stored: only ever append.
enum class Driver : std::uint8_t {
  kUnknown,  // it was not yet noted
  kPerson,
  kProgram,  // as the client said
  kStrict,   // with all the time that it wanted for each tick
};
inline constexpr std::array<std::string_view, 4> kDrivers{"unknown", "person", "program", "strict"};

// Where a player races from, as far as ratings need to know; see persistence/rivalry.hpp.
struct Origin {
  static constexpr std::uint8_t kNetworks = 63;

  std::uint8_t circle = 0;   // within a race, the same for players who may be one person
  std::uint8_t network = 0;  // a hash, too short to tell an address by
};

enum class Ending : std::uint8_t {
  kFinished,
  kAbandoned,    // by its players
  kInterrupted,  // by the server, and never resumed: nobody is rated
  kFailed,       // by its mode's script: likewise
};
inline constexpr std::array<std::string_view, 4> kEndings{"finished", "abandoned", "interrupted",
                                                          "failed"};

inline bool is_rated(Ending ending) {
  return ending == Ending::kFinished || ending == Ending::kAbandoned;
}

// All that is stored about a race.
struct RaceRecord {
  struct Seat {
    std::string key;  // in hex
    Standing standing = Standing::kDrove;
    Origin origin;
    Driver driver = Driver::kPerson;
    bool owns_best_lap = true;
  };

  std::uint64_t id = 0;
  std::int64_t ended = 0;  // seconds since 1970
  Ending ending = Ending::kFinished;
  std::string room;
  std::string mode;
  std::string track;
  std::uint64_t course = 0;  // the checksum of the track and the tuning
  int laps = 0;
  std::string recording;    // the file's name; empty if there is none
  std::vector<Seat> seats;  // the players have the first seats, and bots the rest
  Outcome outcome;

  // The player's result, unless it is not one that they earned.
  const Result* earned(std::size_t seat) const {
    if (!is_rated(ending) || !keeps_place(seats[seat].standing)) {
      return nullptr;
    }
    return result_of(seat);
  }
  bool unlocks_track_for(std::size_t seat) const {
    const Result* result = earned(seat);
    return result != nullptr && result->finished && !result->is_out &&
           seats[seat].standing != Standing::kCutOff;
  }
  const Result* result_of(std::size_t seat) const {
    for (const Result& result : outcome.results) {
      if (result.seat == static_cast<int>(seat)) return &result;
    }
    return nullptr;
  }
};

}  // namespace hookline

#endif
