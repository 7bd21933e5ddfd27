#ifndef HOOKLINE_PERSISTENCE_RULE_STORE_HPP
#define HOOKLINE_PERSISTENCE_RULE_STORE_HPP

#include <functional>

#include "persistence/data_folder.hpp"
#include "persistence/sql/rules.hpp"
#include "persistence/storage_queue.hpp"
#include "system/log.hpp"

namespace hookline {

// The host's rules in the database, which other servers may write too. A copy in the data folder,
// with the changes that the database has not taken yet, carries them through an outage and a
// restart.
class RuleStore {
 public:
  using Listener = std::function<void(const Rules&)>;

  RuleStore(const DataFolder& folder, StorageQueue& queue, const Log& log);

  // It is called as soon as the rules are known, and whenever they change or one runs out.
  void watch(Listener listener);
  // Holds at once. Nothing lifts the rule.
  void change(const RuleKey& key, const std::optional<Rule>& rule);
  bool is_in_database(const RuleKey& key) const { return !changes_.contains(key); }

  void note_visitor(const std::string& key, const std::string& name);
  const Visitors& unstored_visitors() const { return visitors_; }

  void update(double now);
  // Why the last exchange with the database failed.
  const std::string& problem() const { return problem_; }

 private:
  using Changes = std::map<RuleKey, std::optional<Rule>>;
  struct Exchange;

  void read_copy();
  void write_copy();
  void announce();
  void exchange();
  void take(const Exchange& done);

  const std::filesystem::path copy_;
  StorageQueue& queue_;
  Listener listener_;
  std::optional<Rules> stored_;
  std::optional<long long> stamp_;  // of those, if they are from the database
  Changes changes_;
  Visitors visitors_;
  std::optional<std::string> copied_;  // the copy's text
  std::string problem_;
  long long next_expiry_ = 0;
  int exchanges_ = 0;
  bool is_exchanging_ = false;
  bool is_copying_ = false;
  double exchange_at_ = 0;
};

}  // namespace hookline

#endif
