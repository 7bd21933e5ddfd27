#ifndef HOOKLINE_PERSISTENCE_RECOVERY_HPP
#define HOOKLINE_PERSISTENCE_RECOVERY_HPP

#include "persistence/journal.hpp"
#include "system/log.hpp"

namespace hookline {

// A race that an earlier server left a ticket for. Either it goes on, or it has a result.
struct LeftRace {
  Ticket ticket;
  std::shared_ptr<Journal> journal;
  std::optional<RaceOpening> opening;
  RaceRecord result;
};

// Oldest first, and at most one that goes on for each room. It waits for the disk.
std::vector<LeftRace> recover_races(const DataFolder& folder, bool may_resume, RetryQueue& disk,
                                    const Log& log);

}  // namespace hookline

#endif
