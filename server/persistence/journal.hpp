#ifndef HOOKLINE_PERSISTENCE_JOURNAL_HPP
#define HOOKLINE_PERSISTENCE_JOURNAL_HPP

#include <mutex>

#include "persistence/append_file.hpp"
#include "persistence/data_folder.hpp"
#include "persistence/fleet/journal_copy.hpp"
#include "race/race_opening.hpp"
#include "system/retry_queue.hpp"

namespace hookline {

// The files of one race: its recording, and the ticket that says that its result is not yet stored.
// Each call only notes what is wanted. One job at a time on the disk's queue brings the files up to
// that, so a slow disk gets fewer and larger writes.
class Journal final : public RaceJournal, public std::enable_shared_from_this<Journal> {
 public:
  struct Paths {
    // `name` is the time of the start, and the race's id.
    Paths(const DataFolder& folder, const std::string& name);
    Paths(const DataFolder& folder, std::uint64_t race);

    std::filesystem::path ticket;
    std::filesystem::path recording;
  };

  // For a new race, whose course is null if it is not recorded. It is in memory until write_on().
  Journal(RetryQueue& disk, Paths paths, const Ticket& ticket, std::shared_ptr<const Setup> setup,
          std::shared_ptr<const PackedCourse> course);
  // For one that an earlier server left. Its recording goes on after so many bytes, or with 0
  // stays.
  Journal(RetryQueue& disk, Paths paths, const Ticket& ticket, std::size_t recording_bytes);

  // For one that comes from another server, with its recording so far.
  Journal(RetryQueue& disk, Paths paths, const Ticket& ticket, ByteSpan recording);

  const Paths& paths() const { return paths_; }
  // In a fleet, what it is given goes to this as well. Otherwise null.
  const std::shared_ptr<JournalCopy>& copy() const { return copy_; }
  void set_copy(std::shared_ptr<JournalCopy> copy) { copy_ = std::move(copy); }
  // Writes what it has, and then whatever comes, until hold(). It does not begin while the disk's
  // queue is full.
  void write_on();
  void hold() { is_held_ = true; }
  bool has_begun() const { return has_begun_; }
  // Not if the disk fell so far behind that some of the race had to be dropped.
  bool has_recording() const { return has_recording_; }
  bool has_shared_recording() const { return copy_ && copy_->has_recording(); }
  // That this server has given it, with the course.
  std::size_t size() const { return size_; }

  void append(ChunkTag tag, std::uint32_t tick, ByteSpan payload) override;
  bool is_about_to_write() const override;

  // Puts the recording safely on disk, and only then the result: a result never names a recording
  // that a crash could still change. `on_sealed` runs on the disk's thread, and is told whether the
  // recording is there: one that finds no room for a minute is given up.
  void seal(const RaceRecord& result, std::function<void(bool)> on_sealed);
  // Once the result is stored.
  void remove_ticket();
  // Leaves no trace of the race.
  void discard();

 private:
  struct Orders {
    std::uint64_t revision = 0;
    std::optional<RaceRecord> result;
    std::function<void(bool)> on_sealed;
    double sealed_at = 0;
    bool drops_recording = false;
    bool drops_ticket = false;
  };

  // These two with the mutex held.
  void note_change();
  void add_job();
  // These on the disk's thread.
  void work();
  void carry_out(Orders& orders);
  void write_recording(bool is_last);

  RetryQueue& disk_;
  const Paths paths_;
  std::shared_ptr<JournalCopy> copy_;
  bool has_begun_;
  bool is_held_ = true;
  bool has_recording_;
  std::size_t size_ = 0;

  mutable std::mutex mutex_;
  Orders orders_;
  Bytes unwritten_;
  bool has_job_ = false;
  double expected_by_ = 0;  // when what it was last given should be written; 0 once it is

  // Only the job uses these.
  std::shared_ptr<const Setup> setup_;
  std::shared_ptr<const PackedCourse> course_;
  AppendFile ticket_;
  std::optional<AppendFile> recording_;
  bool has_lost_recording_ = false;
  bool has_result_ = false;
  bool is_sealed_ = false;
};

// The race that a server's recording is named after.
std::optional<std::uint64_t> race_in_name(const std::string& file_name);

}  // namespace hookline

#endif
