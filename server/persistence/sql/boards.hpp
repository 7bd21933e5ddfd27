#ifndef HOOKLINE_PERSISTENCE_SQL_BOARDS_HPP
#define HOOKLINE_PERSISTENCE_SQL_BOARDS_HPP

// What people read from the database: the same tables for the command, the API and the page.

#include <array>

#include "persistence/sql/database.hpp"

namespace hookline {

inline constexpr long long kMaxBoardRows = 1'000'000;

// Whatever is empty selects all.
struct BoardQuery {
  std::string mode;
  std::string track;
  std::string player;    // a name, or a key or its first 8 or more digits
  long long limit = 20;  // rows for each mode or course
  std::string season;    // for leaderboards, one that has ended
};

// Of one who has raced. Refuses a name that is unknown, or that several have.
std::string key_of(Database& database, const std::string& player);

// With a player, that player's row of each.
Table leaderboards(Database& database, const BoardQuery& query);
// The best laps on each course, for each kind of driver; with a player, that player's best laps and
// stars.
Table records(Database& database, const BoardQuery& query);
// Newest first. A player who is unknown, or not the only one of that name, is refused.
Table history(Database& database, const BoardQuery& query);
Table latest_races(Database& database, const BoardQuery& query);

// Those that have ended, newest first.
Table seasons(Database& database, const BoardQuery& query);
// Those whose key begins with the query's player, or else whose names have it in them.
Table players_like(Database& database, const BoardQuery& query);

struct Board {
  std::string_view name;
  Table (*read)(Database&, const BoardQuery&);
};

inline constexpr std::array<Board, 5> kBoards{{{"ratings", leaderboards},
                                               {"records", records},
                                               {"history", history},
                                               {"races", latest_races},
                                               {"seasons", seasons}}};

}  // namespace hookline

#endif
