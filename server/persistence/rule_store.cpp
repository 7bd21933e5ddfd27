#include "persistence/rule_store.hpp"

#include <ctime>
#include <nlohmann/json.hpp>

#include "persistence/append_file.hpp"
#include "system/files.hpp"

namespace hookline {
namespace {

Json rule_json(const RuleKey& key, const std::optional<Rule>& rule) {
  Json json{{"kind", key.kind}, {"target", key.target}};
  if (rule) json.update({{"note", rule->note}, {"until", rule->until}});
  return json;
}

std::pair<RuleKey, std::optional<Rule>> rule_in(const Json& json) {
  return {{json.at("kind"), json.at("target")},
          json.contains("note") ? std::optional(Rule{json.at("note"), json.at("until")})
                                : std::nullopt};
}

}  // namespace

struct RuleStore::Exchange {
  void carry_out(Database& database) {
    for (const auto& change : sent) {
      try {
        set_rule(database, change.first, change.second);
        taken.insert(change);
      } catch (const DataRejected& error) {
        problem = text("the ", change.first.kind, " of ", change.first.target, ": ", error.what());
      }
    }
    if (const long long present = stamp_of_rules(database);
        std::exchange(stamp, present) != present) {
      rules = stored_rules(database);
    }
    has_read = true;
    add_visitors(database, visitors);
    if (tidies) forget_the_past(database);
  }

  Changes sent;
  Visitors visitors;
  std::optional<long long> stamp;
  bool tidies = false;

  Changes taken;
  bool has_read = false;
  std::optional<Rules> rules;  // if they have changed
  std::string problem;
};

RuleStore::RuleStore(const DataFolder& folder, StorageQueue& queue, const Log& log)
    : copy_(folder.rules()), queue_(queue) {
  try {
    if (exists(copy_)) read_copy();
  } catch (const std::exception& error) {
    log.warn(copy_.string(),
             " cannot be read, so the bans are read from the database: ", printable(error.what()));
  }
  if (!stored_ && queue.database().is_yet_to_be_made()) stored_.emplace();
}

void RuleStore::read_copy() {
  const Json json = Json::parse(copied_.emplace(read_text_file(copy_)));
  for (const Json& change : json.at("changes")) changes_.insert(rule_in(change));
  if (!json.contains("stored")) return;
  Rules stored;
  for (const Json& each : json.at("stored")) {
    if (const auto [key, rule] = rule_in(each); rule) stored[key] = *rule;
  }
  stored_ = std::move(stored);
}

void RuleStore::write_copy() {
  if (is_copying_) return;
  const auto list = [](const auto& rules) {
    Json all = Json::array();
    for (const auto& [key, rule] : rules) all.push_back(rule_json(key, rule));
    return all;
  };
  Json json{{"changes", list(changes_)}};
  if (stored_) json["stored"] = list(*stored_);
  const std::string line = json_line(json);
  if (line == copied_) return;
  is_copying_ = true;
  queue_.on_disk([this, line]() -> StorageQueue::Reply {
    AppendFile file(copy_, 0, 0600);
    file.append(bytes_of(std::span(line)));
    file.sync();
    return [this, line] {
      copied_ = line;
      is_copying_ = false;
      write_copy();
    };
  });
}

void RuleStore::watch(Listener listener) {
  listener_ = std::move(listener);
  announce();
}

void RuleStore::announce() {
  write_copy();
  if (!stored_) return;
  Rules rules = *stored_;
  for (const auto& [key, rule] : changes_) {
    rules.erase(key);
    if (rule) rules[key] = *rule;
  }
  const long long now = std::time(nullptr);
  std::erase_if(
      rules, [&](const auto& each) { return each.second.until != 0 && each.second.until <= now; });
  next_expiry_ = 0;
  for (const auto& [key, rule] : rules) {
    if (rule.until != 0 && (next_expiry_ == 0 || rule.until < next_expiry_))
      next_expiry_ = rule.until;
  }
  listener_(rules);
}

void RuleStore::change(const RuleKey& key, const std::optional<Rule>& rule) {
  changes_[key] = rule;
  announce();
  exchange();
}

void RuleStore::note_visitor(const std::string& key, const std::string& name) {
  constexpr std::size_t kMostWaiting = 4096;
  if (visitors_.size() < kMostWaiting) visitors_[key] = name;
}

void RuleStore::update(double now) {
  constexpr double kBetweenExchanges = 2;
  if (next_expiry_ != 0 && std::time(nullptr) >= next_expiry_) announce();
  if (now < exchange_at_) return;
  exchange_at_ = now + (problem_.empty() ? kBetweenExchanges : 0.5);
  exchange();
}

void RuleStore::exchange() {
  constexpr int kExchangesPerTidying = 100;
  if (std::exchange(is_exchanging_, true)) return;
  const auto each = std::make_shared<Exchange>(
      Exchange{changes_, visitors_, stamp_, ++exchanges_ % kExchangesPerTidying == 0});
  queue_.query([this, each]() -> StorageQueue::Reply {
    try {
      queue_.database().use([&](Database& database) { each->carry_out(database); });
    } catch (const std::exception& error) {
      each->problem = error.what();
    }
    return [this, each] { take(*each); };
  });
}

void RuleStore::take(const Exchange& done) {
  is_exchanging_ = false;
  problem_ = done.problem;
  if (!done.has_read) return;
  for (const auto& [key, name] : done.visitors) {
    if (visitors_.at(key) == name) visitors_.erase(key);
  }
  const bool has_newer_changes = changes_ != done.sent;
  for (const auto& [key, rule] : done.taken) {
    if (changes_.at(key) == rule) changes_.erase(key);
  }
  stamp_ = done.stamp;
  if (done.rules) stored_ = done.rules;
  if (done.rules || !done.taken.empty()) announce();
  if (has_newer_changes) exchange();
}

}  // namespace hookline
