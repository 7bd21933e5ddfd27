#ifndef HOOKLINE_PERSISTENCE_STORAGE_HPP
#define HOOKLINE_PERSISTENCE_STORAGE_HPP

#include <set>

#include "persistence/cup_store.hpp"
#include "persistence/fleet/fleet_store.hpp"
#include "persistence/folder_claim.hpp"
#include "persistence/recovery.hpp"
#include "persistence/result_store.hpp"
#include "persistence/rule_store.hpp"
#include "settings/settings.hpp"

namespace hookline {

// All that a server keeps. Only the constructor, recover(), settle() and close() wait for the disk
// or the database.
class Storage {
 public:
  using FinishedTracks = std::map<PublicKey, std::set<std::string>>;

  // Claims the data folder.
  Storage(const Settings& settings, Mailbox& mailbox, const Log& log);
  ~Storage() { queue_.stop(); }
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;

  const DataFolder& folder() const { return folder_; }
  ResultStore& results() { return results_; }
  const ResultStore& results() const { return results_; }
  RuleStore& rules() { return rules_; }
  FleetStore& fleet() { return fleet_; }
  StorageQueue& queue() { return queue_; }
  CupStore& cups() { return cups_; }
  // For other threads, which may wait.
  ConnectionPool& database() { return queue_.database(); }

  std::vector<LeftRace> recover();
  std::shared_ptr<Journal> new_journal(Ticket ticket, const RaceOpening& race, bool may_record);
  // By the names of their tracks.
  void declare_courses(const std::map<std::string, std::uint64_t>& courses);
  void read_finished_tracks(std::set<PublicKey> players,
                            std::function<void(const FinishedTracks&)> answer);
  // Nothing if the database is away.
  void read_skill(std::string mode, std::vector<std::string> keys,
                  std::function<void(std::optional<double>)> answer);
  // `read` runs on another thread, and gives a message for `answer`.
  void read_for_player(std::function<Bytes(Database&, const DataFolder&)> read,
                       std::function<void(const Bytes&)> answer);
  void update(double now);

  // Each is empty while all is well.
  std::string disk_problem() const;
  std::string database_problem() const;
  bool is_database_away() const;

  // Waits until all is done that can be, and delivers the answers.
  void settle(double seconds) { queue_.settle(seconds); }
  // Returns whether nothing has been lost.
  bool close(double seconds);

 private:
  void check_folder(bool is_last);
  void prune();

  const Settings& settings_;
  const Log& log_;
  const DataFolder folder_;
  FolderClaim claim_;
  std::mutex claim_mutex_;
  StorageQueue queue_;
  ResultStore results_;
  RuleStore rules_;
  FleetStore fleet_;
  CupStore cups_;
  bool is_checking_folder_ = false;
  bool has_lost_folder_ = false;
  bool is_pruning_ = false;
  bool needs_pruning_ = false;
  double update_at_ = 0;
  double check_at_ = 0;
  double prune_at_ = 0;
};

}  // namespace hookline

#endif
