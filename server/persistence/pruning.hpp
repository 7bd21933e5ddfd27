#ifndef HOOKLINE_PERSISTENCE_PRUNING_HPP
#define HOOKLINE_PERSISTENCE_PRUNING_HPP

#include "persistence/data_folder.hpp"
#include "persistence/sql/database.hpp"

namespace hookline {

struct Pruning {
  std::size_t files_removed = 0;
  std::uintmax_t bytes_left = 0;
  std::string problem;  // of a file that could not be removed
};

// Removes recordings, oldest first, until the folder fits the budget: first those that prove
// nothing, then those of players' own bests. It spares each course's best lap, races that are not
// yet stored, and every file that no stored race names. In a fleet they are spare copies of the
// database's.
Pruning prune_recordings(Database& database, const DataFolder& folder, std::uintmax_t budget,
                         bool are_spare = false);

}  // namespace hookline

#endif
