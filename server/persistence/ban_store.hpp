#ifndef HOOKLINE_PERSISTENCE_BAN_STORE_HPP
#define HOOKLINE_PERSISTENCE_BAN_STORE_HPP

#include <map>
#include <set>

#include "persistence/data_folder.hpp"
#include "persistence/storage_queue.hpp"
#include "system/log.hpp"

namespace hookline {

// The bans in the database, which other servers may write too. A copy in the data folder, with the
// changes that the database has not taken yet, carries them through an outage and a restart.
class BanStore {
 public:
  using Listener = std::function<void(const std::set<std::string>& targets)>;

  BanStore(const DataFolder& folder, StorageQueue& queue, const Log& log);

  // It is called as soon as the bans are known, and whenever they change.
  void watch(Listener listener);
  // Holds at once. No reason lifts the ban.
  void change(const std::string& target, const std::optional<std::string>& reason);
  bool is_in_database(const std::string& target) const { return !changes_.contains(target); }
  void update(double now);

  // Why the last exchange with the database failed.
  const std::string& problem() const { return problem_; }

 private:
  using Changes = std::map<std::string, std::optional<std::string>>;

  void read_copy();
  void exchange();
  void announce();
  void write_copy();

  const std::filesystem::path copy_;
  StorageQueue& queue_;
  Listener listener_;
  std::optional<std::set<std::string>> stored_;
  Changes changes_;
  std::optional<std::string> copied_;  // the copy's text
  std::string problem_;
  bool is_exchanging_ = false;
  bool is_copying_ = false;
  double exchange_at_ = 0;
};

}  // namespace hookline

#endif
