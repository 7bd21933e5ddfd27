#include "persistence/pruning.hpp"

#include "persistence/journal.hpp"
#include "persistence/sql/writes.hpp"

namespace hookline {

Pruning prune_recordings(Database& database, const DataFolder& folder, std::uintmax_t budget) {
  Pruning pruning;
  if (!exists(folder.recordings())) return pruning;
  std::map<std::string, std::uintmax_t> sizes;  // by name, and so by age
  for (const auto& file : std::filesystem::directory_iterator(folder.recordings())) {
    if (file.is_regular_file()) {
      pruning.bytes_left += sizes[file.path().filename()] = file.file_size();
    }
  }
  if (pruning.bytes_left <= budget) return pruning;
  const std::set proofs = recordings_of_records(database);
  for (const auto& [name, size] : sizes) {
    if (pruning.bytes_left <= budget) break;
    const std::optional race = race_in_name(name);
    if (!race || proofs.contains(name) || !is_spare_recording(database, *race, name)) continue;
    // The file goes first, which makes room for the database on a full disk.
    remove(folder.recordings() / name);
    forget_recording(database, *race);
    pruning.bytes_left -= size;
    ++pruning.files_removed;
  }
  return pruning;
}

}  // namespace hookline
