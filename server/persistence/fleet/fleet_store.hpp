#ifndef HOOKLINE_PERSISTENCE_FLEET_FLEET_STORE_HPP
#define HOOKLINE_PERSISTENCE_FLEET_FLEET_STORE_HPP

#include "persistence/fleet/journal_copy.hpp"
#include "persistence/recovery.hpp"
#include "persistence/storage_queue.hpp"

namespace hookline {

// A room that has come from another server, with its race if it has one.
struct MovedRoom {
  std::string name;  // in the fleet; empty for a race whose room is gone
  Ticket ticket;
  std::optional<LeftRace> race;
};

// A server's side of the fleet's database: one exchange at a time, with the journals of its races.
class FleetStore {
 public:
  // Null if the exchange has failed.
  using NewsListener = std::function<void(const FleetNews*)>;

  FleetStore(DataFolder folder, StorageQueue& queue, const Log& log)
      : folder_(std::move(folder)), queue_(queue), log_(log) {}

  void on_arrival(std::function<void(MovedRoom)> listener) { on_arrival_ = std::move(listener); }
  // So that races that arrive on these need not build them again.
  void know_courses(const std::vector<std::shared_ptr<const PackedCourse>>& courses);

  void add(const std::shared_ptr<JournalCopy>& copy);
  // It is no longer this server's.
  void forget(std::uint64_t race);
  bool is_busy() const { return is_exchanging_; }
  bool has_news() const;
  bool has_endings() const;
  bool has_arrivals() const { return !arriving_.empty(); }
  bool is_leader() const { return is_leader_; }
  void set_keeping_up(bool is_keeping_up);

  // Adds the journals to the report. Not while it is busy.
  void exchange(FleetReport report, NewsListener listener);
  // Why the last one failed.
  const std::string& problem() const { return problem_; }

 private:
  void add_journals(FleetReport& report);
  void take(const FleetReport& report, FleetNews& news);
  void take_up(Transfer transfer);

  const DataFolder folder_;
  StorageQueue& queue_;
  const Log& log_;
  std::function<void(MovedRoom)> on_arrival_;
  std::map<std::uint64_t, std::shared_ptr<JournalCopy>> copies_;
  std::set<std::pair<std::string, std::uint64_t>> arriving_;
  Courses courses_;  // only for the jobs that take races up
  std::string problem_;
  bool is_exchanging_ = false;
  bool is_keeping_up_ = false;
  bool is_leader_ = false;
};

}  // namespace hookline

#endif
