#ifndef HOOKLINE_PERSISTENCE_CUP_STORE_HPP
#define HOOKLINE_PERSISTENCE_CUP_STORE_HPP

#include <map>

#include "persistence/data_folder.hpp"
#include "persistence/storage_queue.hpp"
#include "persistence/ticket.hpp"
#include "system/log.hpp"

namespace hookline {

// The cups that are under way, for the next server to take up between two races. Each is a ticket
// of no race, in a file named after its room.
class CupStore {
 public:
  // It waits for the disk, to read those that an earlier server left.
  CupStore(const DataFolder& folder, StorageQueue& queue, const Log& log);

  std::vector<Ticket> take_left() { return std::exchange(left_, {}); }
  void save(const std::string& room, const Ticket& cup);
  // Removes those of the rooms that `is_over` picks.
  void remove_if(const std::function<bool(const std::string& room)>& is_over);

 private:
  struct File {
    Bytes wanted;  // empty once it should be gone
    bool is_busy = false;
  };

  void write(const std::string& room);

  const std::filesystem::path folder_;
  StorageQueue& queue_;
  std::vector<Ticket> left_;
  std::map<std::string, File> files_;
};

}  // namespace hookline

#endif
