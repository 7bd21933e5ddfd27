#ifndef HOOKLINE_PERSISTENCE_RECOVERY_HPP
#define HOOKLINE_PERSISTENCE_RECOVERY_HPP

#include "persistence/journal.hpp"
#include "settings/settings.hpp"
#include "system/log.hpp"

namespace hookline {

// A race that an earlier server left a ticket for. Either it goes on, or it has a result.
struct LeftRace {
  Ticket ticket;
  std::shared_ptr<Journal> journal;
  std::optional<RaceOpening> opening;
  RaceRecord result;
};

// Races on the same course share it.
using Courses = std::map<std::uint64_t, std::shared_ptr<const PackedCourse>>;
std::uint64_t course_key(ByteSpan packed, std::uint32_t simulation_version);

// Oldest first, and at most one that goes on for each room. It waits for the disk.
std::vector<LeftRace> recover_races(const DataFolder& folder, const Settings& settings,
                                    RetryQueue& disk, const Log& log);
// The same for one that another server of the fleet left.
LeftRace take_up_race(const DataFolder& folder, const Transfer& transfer, Courses& courses,
                      RetryQueue& disk, const Log& log);

}  // namespace hookline

#endif
