#include "persistence/ban_store.hpp"

#include <sstream>

#include "persistence/append_file.hpp"
#include "persistence/sql/results.hpp"
#include "system/files.hpp"

namespace hookline {
namespace {

constexpr std::string_view kWholeList = "complete";

}  // namespace

BanStore::BanStore(const DataFolder& folder, StorageQueue& queue, const Log& log)
    : copy_(folder.bans()), queue_(queue) {
  try {
    if (exists(copy_)) read_copy();
  } catch (const InputError& error) {
    log.warn(printable(error.what()), "; the bans are read from the database");
  }
  if (!stored_ && queue.database().is_yet_to_be_made()) stored_.emplace();
}

// Lines of "stored TARGET", then "complete", then "ban TARGET REASON" and "unban TARGET".
void BanStore::read_copy() {
  std::istringstream lines(copied_.emplace(read_text_file(copy_)));
  std::set<std::string> stored;
  for (std::string line; std::getline(lines, line);) {
    std::string kind;
    std::string target;
    std::string reason;
    std::istringstream words(line);
    std::getline(words >> kind >> target >> std::ws, reason);
    if (kind == "stored") stored.insert(target);
    if (kind == kWholeList) stored_ = stored;
    if (kind == "ban") changes_[target] = reason;
    if (kind == "unban") changes_[target] = std::nullopt;
  }
}

void BanStore::write_copy() {
  if (is_copying_) return;
  std::string lines;
  if (stored_) {
    for (const std::string& target : *stored_) lines += text("stored ", target, "\n");
    lines += text(kWholeList, "\n");
  }
  for (const auto& [target, reason] : changes_) {
    lines += reason ? text("ban ", target, " ", *reason, "\n") : text("unban ", target, "\n");
  }
  if (lines == copied_) return;
  is_copying_ = true;
  queue_.on_disk([this, lines]() -> StorageQueue::Reply {
    AppendFile file(copy_, 0, 0600);
    file.append(bytes_of(std::span(lines)));
    file.sync();
    return [this, lines] {
      copied_ = lines;
      is_copying_ = false;
      write_copy();
    };
  });
}

void BanStore::watch(Listener listener) {
  listener_ = std::move(listener);
  announce();
}

void BanStore::announce() {
  write_copy();
  if (!stored_) return;
  std::set<std::string> targets = *stored_;
  for (const auto& [target, reason] : changes_) {
    if (reason) {
      targets.insert(target);
    } else {
      targets.erase(target);
    }
  }
  listener_(targets);
}

void BanStore::change(const std::string& target, const std::optional<std::string>& reason) {
  changes_[target] = reason;
  announce();
  exchange();
}

void BanStore::update(double now) {
  constexpr double kBetweenExchanges = 2;
  if (now < exchange_at_) return;
  exchange_at_ = now + (problem_.empty() ? kBetweenExchanges : 0.5);
  exchange();
}

void BanStore::exchange() {
  if (std::exchange(is_exchanging_, true)) return;
  queue_.query([this, sent = changes_]() -> StorageQueue::Reply {
    Changes taken;
    std::optional<std::set<std::string>> stored;
    std::string problem;
    try {
      queue_.database().use([&](Database& database) {
        for (const auto& change : sent) {
          try {
            set_ban(database, change.first, change.second);
            taken.insert(change);
          } catch (const DataRejected& error) {
            problem = text("the ban of ", change.first, ": ", error.what());
          }
        }
        const std::vector targets = database.texts("target", "from bans");
        stored.emplace(targets.begin(), targets.end());
      });
    } catch (const std::exception& error) {
      problem = error.what();
      stored.reset();
    }
    return [this, sent, taken, stored, problem] {
      is_exchanging_ = false;
      problem_ = problem;
      if (!stored) return;
      const bool has_newer_changes = changes_ != sent;
      for (const auto& [target, reason] : taken) {
        if (changes_.at(target) == reason) changes_.erase(target);
      }
      if (std::exchange(stored_, stored) != stored || !taken.empty()) announce();
      if (has_newer_changes) exchange();
    };
  });
}

}  // namespace hookline
