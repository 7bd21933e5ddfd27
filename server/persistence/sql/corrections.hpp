#ifndef HOOKLINE_PERSISTENCE_SQL_CORRECTIONS_HPP
#define HOOKLINE_PERSISTENCE_SQL_CORRECTIONS_HPP

// What a host can change about results that are stored. Each refuses what it cannot find, and says
// what it has done.

#include "persistence/sql/database.hpp"

namespace hookline {

// `race` is its id, the first 8 digits of that, or its recording's name. With no player, these hold
// for all of its players.
std::string void_result(Database& database, const std::string& race, const std::string& player);
// Only the best laps and stars, for each of which the player's next best steps in.
std::string void_record(Database& database, const std::string& race, const std::string& player);

// Keeps the leaderboards under this name, and starts new ones.
std::string end_season(Database& database, const std::string& name);

}  // namespace hookline

#endif
