#ifndef HOOKLINE_PERSISTENCE_RESULT_STORE_HPP
#define HOOKLINE_PERSISTENCE_RESULT_STORE_HPP

#include <deque>
#include <map>

#include "persistence/journal.hpp"
#include "persistence/sql/results.hpp"
#include "persistence/storage_queue.hpp"
#include "settings/settings.hpp"
#include "system/log.hpp"

namespace hookline {

// Sees each result into the database exactly once: docs/architecture.md lists the steps.
class ResultStore {
 public:
  ResultStore(const Settings& settings, StorageQueue& queue, const Log& log)
      : settings_(settings), queue_(queue), log_(log) {}

  // Seals the journal, stores the result, and later removes the ticket.
  void enter(const RaceRecord& result, const std::shared_ptr<Journal>& journal,
             std::function<void(const Receipt&)> on_receipt);
  void update(double now);
  // For a server that is stopping: no result waits for the disk any longer.
  void store_unsealed();
  void remove_spent_tickets();

  // That are not in the database, and of those, that are not on disk for the next start either.
  std::size_t waiting_count() const;
  std::size_t unsafe_count() const;
  // Whether a result is still on its way to the database.
  bool is_busy() const { return waiting_count() > set_aside_; }
  // Why the last result that had to be set aside was.
  const std::string& problem() const { return problem_; }
  // Whether a recording has been completed since the last call.
  bool take_growth() { return std::exchange(has_grown_, false); }

 private:
  struct Entry {
    RaceRecord result;
    std::shared_ptr<Journal> journal;
    std::function<void(const Receipt&)> on_receipt;
    double entered_at = 0;
    bool is_sealed = false;
    bool awaits_fleet = false;  // which says whether the race was still this server's
    bool is_submitted = false;
    bool is_stored = false;
  };

  void take_seal(std::uint64_t race, bool has_recording);
  void take_fleets_word(std::uint64_t race, bool is_own);
  void submit(Entry& entry);
  void take_receipt(std::uint64_t race, const Receipt& receipt);
  void retire_if_done(Entry& entry);
  void set_aside(std::uint64_t race, const std::string& why);

  const Settings& settings_;
  StorageQueue& queue_;
  const Log& log_;
  std::map<std::uint64_t, Entry> entries_;
  std::deque<std::pair<double, std::shared_ptr<Journal>>> spent_;  // and since when
  std::size_t set_aside_ = 0;
  std::size_t lost_ = 0;
  std::string problem_;
  bool has_grown_ = true;
  double now_ = 0;
};

}  // namespace hookline

#endif
