#ifndef HOOKLINE_PERSISTENCE_RECOVERY_HPP
#define HOOKLINE_PERSISTENCE_RECOVERY_HPP

#include <map>

#include "codec/race_codec.hpp"
#include "persistence/journal.hpp"
#include "race/attendance.hpp"
#include "sim/state.hpp"

namespace hookline {

// All that a race begins or goes on from.
struct RaceOpening {
  std::uint64_t id = 0;
  std::shared_ptr<const Setup> setup;
  std::shared_ptr<const PackedCourse> course;
  std::vector<std::string> keys;  // in hex, of the players, who have the first seats
  std::shared_ptr<Journal> journal;
  RaceState state;
  Attendance attendance{0};

  bool is_resumed = false;
  std::vector<Event> events;  // so far
  std::vector<Input> last_inputs;
};

// Reads what an earlier server left unfinished. Races on the same course share it.
class Recovery {
 public:
  // Throws, with the reason, if the race cannot go on exactly where its recording ends.
  RaceOpening reopen(const Journal::Paths& paths, const Ticket& ticket);

 private:
  std::map<std::uint64_t, std::shared_ptr<const PackedCourse>> courses_;
};

// The result of a race that will not go on, from as much as can be read.
RaceRecord interrupted_race(const Journal::Paths& paths, const Ticket& ticket);

}  // namespace hookline

#endif
