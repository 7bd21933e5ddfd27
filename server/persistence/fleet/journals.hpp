#ifndef HOOKLINE_PERSISTENCE_FLEET_JOURNALS_HPP
#define HOOKLINE_PERSISTENCE_FLEET_JOURNALS_HPP

// The journals of a fleet's races, in the database. One is running, then sealed with its result in
// its ticket, and then kept as a recording. Each course is stored once for all of them.

#include "persistence/fleet/exchange.hpp"

namespace hookline {

// Of its id in hex; 0 for null.
std::uint64_t race_in(const Cell& cell);

// With their fences.
std::map<std::uint64_t, long long> running_races_of(Database& database, const std::string& server);
// In a transaction that holds the server's row. Returns the races that are no longer its own.
std::set<std::uint64_t> write_journals(Database& database, const FleetReport& report, double now);
// Fills in all about the transfer's race.
void read_journal(Database& database, Transfer& transfer);

// While its ticket is there.
std::optional<RaceRecord> sealed_result(Database& database, std::uint64_t race);
std::vector<RaceRecord> unstored_results_of(Database& database, const std::string& server);
// Of races that were stored a while ago. A ticket holds its room's password.
void retire_tickets(Database& database, double now);

// Nothing if the database does not know it, and empty while its race runs.
std::optional<Bytes> shared_recording(Database& database, const std::string& name);
// Oldest first, sparing what prune_recordings() spares. Returns how many it has removed.
std::size_t prune_shared_recordings(Database& database, long long budget);

}  // namespace hookline

#endif
