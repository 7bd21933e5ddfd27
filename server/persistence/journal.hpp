#ifndef HOOKLINE_PERSISTENCE_JOURNAL_HPP
#define HOOKLINE_PERSISTENCE_JOURNAL_HPP

#include "persistence/data_folder.hpp"
#include "persistence/ticket.hpp"
#include "recording/recorder.hpp"

namespace hookline {

// The files of one race: its recording, and the ticket that says that its result is not yet stored.
// A failing disk is no reason to keep people from racing, so only seal() throws.
class Journal {
 public:
  struct Paths {
    // `name` is the time of the start, and the race's id.
    Paths(const DataFolder& folder, const std::string& name);
    Paths(const DataFolder& folder, std::uint64_t race);

    std::filesystem::path ticket;
    std::filesystem::path recording;
  };

  // For a new race. An empty course makes no recording.
  Journal(Paths paths, const Ticket& ticket, const Setup& setup, ByteSpan packed_course);
  // For one that an earlier server left.
  Journal(Paths paths, const Ticket& ticket, std::optional<Recorder> recorder);

  const Paths& paths() const { return paths_; }
  Recorder* recorder() { return recorder_ ? &*recorder_ : nullptr; }
  // Tries again, and returns what is still wrong.
  std::string retry();
  // Puts the recording safely on disk, and only then the result: a result never names a recording
  // that a crash could still change. It may be called until it succeeds.
  void seal(const RaceRecord& result);

 private:
  Paths paths_;
  std::optional<Recorder> recorder_;
  ChunkWriter ticket_;
  bool has_result_ = false;
};

// The race that a server's recording is named after.
std::optional<std::uint64_t> race_in_name(const std::string& file_name);

}  // namespace hookline

#endif
