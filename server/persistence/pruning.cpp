#include "persistence/pruning.hpp"

#include "persistence/journal.hpp"
#include "persistence/sql/results.hpp"

namespace hookline {

Pruning prune_recordings(Database& database, const DataFolder& folder, std::uintmax_t budget,
                         bool are_spare) {
  Pruning pruning;
  std::map<std::string, std::uintmax_t> sizes;  // by name, and so by age
  std::error_code error;
  for (const auto& file : std::filesystem::directory_iterator(folder.recordings(), error)) {
    const std::uintmax_t size = file.file_size(error);
    if (!error) pruning.bytes_left += sizes[file.path().filename()] = size;
  }
  if (pruning.bytes_left <= budget) return pruning;
  const std::set of_bests = recordings_of_bests(database);
  const std::set of_records = recordings_of_course_records(database);
  for (const bool takes_bests : {false, true}) {
    for (const auto& [name, size] : sizes) {
      if (pruning.bytes_left <= budget) break;
      const std::optional race = race_in_name(name);
      if (!race || of_bests.contains(name) != takes_bests || of_records.contains(name) ||
          !is_prunable(database, *race, name, takes_bests, are_spare)) {
        continue;
      }
      // The file goes first, which makes room for the database on a full disk.
      remove(folder.recordings() / name, error);
      if (error) {
        pruning.problem = text((folder.recordings() / name).string(), ": ", error.message());
        continue;
      }
      if (database.whole("count(*)", "from journals where race = ? and course is not null",
                         {hash_text(*race)}) == 0) {
        set_recording(database, *race, std::nullopt);
      }
      pruning.bytes_left -= size;
      ++pruning.files_removed;
    }
  }
  return pruning;
}

}  // namespace hookline
