#ifndef HOOKLINE_PERSISTENCE_PRUNING_HPP
#define HOOKLINE_PERSISTENCE_PRUNING_HPP

#include "persistence/data_folder.hpp"

namespace hookline {

struct Pruning {
  std::size_t files_removed = 0;
  std::uintmax_t bytes_left = 0;
};

// Removes the oldest recordings until the folder fits the budget. It spares those that prove a
// record, those of races not yet stored, and every file that no stored race names.
Pruning prune_recordings(Database& database, const DataFolder& folder, std::uintmax_t budget);

}  // namespace hookline

#endif
