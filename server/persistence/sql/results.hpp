#ifndef HOOKLINE_PERSISTENCE_SQL_WRITES_HPP
#define HOOKLINE_PERSISTENCE_SQL_WRITES_HPP

// What servers write to the database, and read back to run.

#include <map>
#include <optional>
#include <set>

#include "persistence/sql/database.hpp"
#include "race/race_record.hpp"

namespace hookline {

struct Receipt {
  struct Change {
    std::size_t seat = 0;
    double before = 0;
    double after = 0;
  };

  bool is_new = false;
  std::vector<Change> ratings;  // empty for a race that is not rated
};

// Stores a race with its ratings, bests and unlocks, all or nothing. Entering it again changes
// nothing, and gives the same ratings. With `has_webhook`, a delivery is stored along with it.
Receipt enter_race(Database& database, const RaceRecord& race, bool has_webhook = false);
std::vector<Receipt::Change> rating_changes_in(Database& database, std::uint64_t race);
// The mean of their means in a mode.
double skill_of(Database& database, const std::string& mode, std::span<const std::string> keys);

// Records on the track's other courses are then outdated.
void set_current_course(Database& database, const std::string& board, std::uint64_t course);

std::set<std::string> tracks_finished_by(Database& database, const std::string& key);

// The recordings that prove somebody's best lap or stars, and the best lap of all on a course.
std::set<std::string> recordings_of_bests(Database& database);
std::set<std::string> recordings_of_course_records(Database& database);
// Whether it is the recording of a stored race that, unless that is allowed, proves nobody's best.
// A spare copy counts even if the race no longer names it.
bool is_prunable(Database& database, std::uint64_t race, const std::string& name,
                 bool may_prove_a_best, bool is_spare);
void set_recording(Database& database, std::uint64_t race, const std::optional<std::string>& name);

}  // namespace hookline

#endif
