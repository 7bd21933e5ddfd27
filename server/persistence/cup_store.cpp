#include "persistence/cup_store.hpp"

#include "output/formats.hpp"
#include "persistence/append_file.hpp"
#include "wire/messages.hpp"

namespace hookline {

CupStore::CupStore(const DataFolder& folder, StorageQueue& queue, const Log& log)
    : folder_(folder.cups()), queue_(queue) {
  std::error_code absent;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder_, absent)) {
    if (file.extension() != ".cup") continue;
    try {
      Ticket cup = read_ticket(file);
      if (cup.opening.empty()) refuse("it names no room");
      files_[decode<fb::JoinRoomT>(cup.opening).name].wanted = ticket_start(cup);
      left_.push_back(std::move(cup));
    } catch (const std::runtime_error& error) {
      log.error(file.string(), ": the cup cannot go on: ", printable(error.what()));
    }
  }
}

void CupStore::save(const std::string& room, const Ticket& cup) {
  files_[room].wanted = ticket_start(cup);
  write(room);
}

void CupStore::remove_if(const std::function<bool(const std::string&)>& is_over) {
  for (auto& [room, file] : files_) {
    if (file.wanted.empty() || !is_over(room)) continue;
    file.wanted.clear();
    write(room);
  }
}

// One job at a time for each file, as the disk's jobs overtake each other.
void CupStore::write(const std::string& room) {
  File& file = files_.at(room);
  if (std::exchange(file.is_busy, true)) return;
  queue_.on_disk([this, room, bytes = file.wanted]() -> StorageQueue::Reply {
    const std::filesystem::path path =
        folder_ / text(hash_text(checksum(bytes_of(std::span(room)))), ".cup");
    if (std::error_code absent; bytes.empty()) {
      remove(path, absent);
    } else {
      AppendFile out(path, 0, 0600);  // it holds the room's password
      out.append(bytes);
      out.sync();
    }
    return [this, room, bytes] {
      File& done = files_.at(room);
      done.is_busy = false;
      if (done.wanted != bytes) return write(room);
      if (bytes.empty()) files_.erase(room);
    };
  });
}

}  // namespace hookline
