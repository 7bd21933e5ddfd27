#ifndef HOOKLINE_PERSISTENCE_RESULT_STORE_HPP
#define HOOKLINE_PERSISTENCE_RESULT_STORE_HPP

#include <spdlog/fwd.h>

#include <map>

#include "persistence/journal.hpp"
#include "persistence/sql/migrations.hpp"
#include "persistence/sql/writes.hpp"
#include "system/mailbox.hpp"
#include "system/retry_queue.hpp"

namespace hookline {

// The races' thread's way to the disk and the database. No call waits for either: answers come
// through the mailbox, however long an outage lasts.
class ResultStore {
 public:
  using Reply = std::function<void()>;
  using Work = std::function<Reply(Database&)>;

  // Claims the folder. A budget of 0 bytes keeps every recording.
  ResultStore(DataFolder folder, const DatabaseAddress& database, std::uintmax_t recordings_budget,
              Mailbox& mailbox, spdlog::logger& log);

  const DataFolder& folder() const { return folder_; }

  // Seals the journal, stores the result, and later removes the ticket.
  void enter(const RaceRecord& result, std::shared_ptr<Journal> journal,
             std::function<void(const Receipt&)> on_receipt);
  // Writes are done in order, after the results that are sealed. Reads do not wait for them.
  void write(Work work) { submit(writes_, write_store_, std::move(work)); }
  void read(Work work) { submit(reads_, read_store_, std::move(work)); }
  void update(double now);

  std::string disk_problem() const { return sealing_.problem(); }
  std::string database_problem() const;
  std::size_t results_waiting() const { return waiting_.size(); }
  bool is_writing() const { return !waiting_.empty() || !writes_.is_idle(); }

  // Waits until all is done that can be, and delivers the answers.
  void settle(double seconds);
  // Returns how many results are neither stored nor on disk for the next start.
  std::size_t close(double seconds);

 private:
  struct Waiting {
    RaceRecord result;
    std::filesystem::path ticket;
    std::function<void(const Receipt&)> on_receipt;
    bool is_sealed = false;
  };

  void submit(RetryQueue& retry_queue, Store& store, Work work);
  void store(const RaceRecord& result);
  void prune();

  const DataFolder folder_;
  const std::uintmax_t budget_;
  Mailbox& mailbox_;
  spdlog::logger& log_;
  Descriptor claim_;
  std::map<std::uint64_t, Waiting> waiting_;
  std::deque<std::pair<double, std::filesystem::path>> spent_tickets_;  // and since when
  double now_ = 0;
  double prune_at_ = 0;
  bool has_grown_ = true;

  // Each store belongs to one thread. The threads come last, and so end first.
  Store write_store_;
  Store read_store_;
  Store prune_store_;
  RetryQueue sealing_{"the disk"};
  RetryQueue writes_{"the database"};
  RetryQueue reads_{"the database"};
  RetryQueue pruning_{"the disk"};
};

}  // namespace hookline

#endif
