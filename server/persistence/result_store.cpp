#include "persistence/result_store.hpp"

#include "output/formats.hpp"

namespace hookline {

void ResultStore::enter(const RaceRecord& result, const std::shared_ptr<Journal>& journal,
                        std::function<void(const Receipt&)> on_receipt) {
  Entry& entry = entries_[result.id] = {result, journal, std::move(on_receipt), now_};
  if (journal->copy()) {
    entry.awaits_fleet = true;
    journal->copy()->seal(
        result, [this, race = result.id](bool is_own) { take_fleets_word(race, is_own); });
  }
  if (!journal->has_begun()) return submit(entry);
  journal->seal(result, [this, race = result.id](bool has_recording) {
    queue_.reply([=, this] { take_seal(race, has_recording); });
  });
}

void ResultStore::take_seal(std::uint64_t race, bool has_recording) {
  const auto found = entries_.find(race);
  if (found == entries_.end()) return;
  Entry& entry = found->second;
  entry.is_sealed = true;
  const bool is_shared = entry.journal->has_shared_recording();
  if (!has_recording && !is_shared) entry.result.recording.clear();
  if (!entry.is_submitted) return submit(entry);
  if (!entry.result.recording.empty() && !is_shared) {
    queue_.store([this, race, name = entry.result.recording]() -> StorageQueue::Reply {
      queue_.database().use([&](Database& database) { set_recording(database, race, name); });
      return nullptr;
    });
  }
  retire_if_done(entry);
}

void ResultStore::take_fleets_word(std::uint64_t race, bool is_own) {
  Entry& entry = entries_.at(race);
  entry.awaits_fleet = false;
  if (is_own) return submit(entry);
  log_.warn("race ", hash_text(race),
            " has moved to another server, so its result here does not count");
  entry.journal->discard();
  entries_.erase(race);
}

void ResultStore::submit(Entry& entry) {
  if (entry.awaits_fleet) return;
  entry.is_submitted = true;
  RaceRecord result = entry.result;
  if (!entry.is_sealed && !entry.journal->has_shared_recording()) result.recording.clear();
  if (queue_.results().is_full()) {
    return queue_.reply([this, race = result.id] { set_aside(race, "too many are waiting"); });
  }
  queue_.store([this, result, has_webhook = !settings_.webhook.empty()]() -> StorageQueue::Reply {
    try {
      Receipt receipt;
      queue_.database().use(
          [&](Database& database) { receipt = enter_race(database, result, has_webhook); });
      return [this, race = result.id, receipt] { take_receipt(race, receipt); };
    } catch (const DataRejected& error) {
      return [this, race = result.id, why = std::string(error.what())] { set_aside(race, why); };
    }
  });
}

void ResultStore::take_receipt(std::uint64_t race, const Receipt& receipt) {
  const auto found = entries_.find(race);
  if (found == entries_.end()) return;
  found->second.is_stored = true;
  found->second.on_receipt(receipt);
  retire_if_done(found->second);
}

void ResultStore::retire_if_done(Entry& entry) {
  if (!entry.is_stored || (!entry.is_sealed && entry.journal->has_begun())) return;
  has_grown_ = true;
  spent_.emplace_back(now_, entry.journal);
  entries_.erase(std::uint64_t{entry.result.id});
}

// One result that cannot be stored must not hold up those behind it.
void ResultStore::set_aside(std::uint64_t race, const std::string& why) {
  const auto entry = entries_.extract(race);
  if (entry.empty()) return;
  const Journal& journal = *entry.mapped().journal;
  ++set_aside_;
  lost_ += journal.has_begun() ? 0 : 1;
  problem_ = text("the result of race ", hash_text(race),
                  journal.has_begun()
                      ? text(" waits in ", journal.paths().ticket.string(), " for the next start")
                      : " is lost",
                  ": ", why);
  log_.error(printable(problem_));
}

void ResultStore::update(double now) {
  constexpr double kLongestWaitForDisk = 10;
  // After a crash, players who missed the end of their race are told of it from its ticket.
  constexpr double kTicketLingers = 30;
  now_ = now;
  for (auto& [race, entry] : entries_) {
    if (!entry.is_submitted && now - entry.entered_at > kLongestWaitForDisk) submit(entry);
  }
  for (; !spent_.empty() && now - spent_.front().first > kTicketLingers; spent_.pop_front()) {
    spent_.front().second->remove_ticket();
  }
}

void ResultStore::store_unsealed() {
  for (auto& [race, entry] : entries_) {
    if (!entry.is_submitted) submit(entry);
  }
}

void ResultStore::remove_spent_tickets() {
  for (const auto& [since, journal] : std::exchange(spent_, {})) journal->remove_ticket();
  // Or the next server would take a race up again whose result is stored.
  for (const auto& [race, entry] : entries_) {
    if (entry.is_stored) entry.journal->remove_ticket();
  }
}

std::size_t ResultStore::waiting_count() const {
  return set_aside_ +
         std::ranges::count_if(entries_, [](const auto& each) { return !each.second.is_stored; });
}

std::size_t ResultStore::unsafe_count() const {
  return lost_ + std::ranges::count_if(entries_, [](const auto& each) {
           return !each.second.is_stored && !each.second.is_sealed;
         });
}

}  // namespace hookline
