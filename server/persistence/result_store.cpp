#include "persistence/result_store.hpp"

#include <spdlog/logger.h>

#include <algorithm>

#include "persistence/pruning.hpp"
#include "transport/host.hpp"

namespace hookline {
namespace {

void discard(const std::filesystem::path& ticket) {
  std::error_code harmless;  // one that stays is entered again, which changes nothing
  remove(ticket, harmless);
}

}  // namespace

ResultStore::ResultStore(DataFolder folder, const DatabaseAddress& database,
                         std::uintmax_t recordings_budget, Mailbox& mailbox, spdlog::logger& log)
    : folder_(std::move(folder)),
      budget_(recordings_budget),
      mailbox_(mailbox),
      log_(log),
      claim_(folder_.claim()),
      write_store_(database),
      read_store_(database),
      prune_store_(database) {}

void ResultStore::submit(RetryQueue& retry_queue, Store& store, Work work) {
  retry_queue.add([this, &store, job = std::move(work)] {
    store.use([&](Database& database) { mailbox_.post(job(database)); });
  });
}

void ResultStore::enter(const RaceRecord& result, std::shared_ptr<Journal> journal,
                        std::function<void(const Receipt&)> on_receipt) {
  waiting_[result.id] = {result, journal->paths().ticket, std::move(on_receipt)};
  sealing_.add([this, result, files = std::move(journal)] {
    files->seal(result);
    mailbox_.post([this, id = result.id] {
      const auto entry = waiting_.find(id);
      if (entry == waiting_.end()) return;
      entry->second.is_sealed = true;
      store(entry->second.result);
    });
  });
}

void ResultStore::store(const RaceRecord& result) {
  write([this, result](Database& database) -> Reply {
    return [this, id = result.id, receipt = enter_race(database, result)] {
      const auto entry = waiting_.extract(id);
      if (entry.empty()) return;
      spent_tickets_.emplace_back(now_, entry.mapped().ticket);
      has_grown_ = true;
      entry.mapped().on_receipt(receipt);
    };
  });
}

void ResultStore::update(double now) {
  // After a crash, players who missed the end of their race are told of it from its ticket.
  constexpr double kTicketLingers = 30;
  constexpr double kBetweenPrunings = 60;
  now_ = now;
  if (!spent_tickets_.empty() && now - spent_tickets_.front().first > kTicketLingers) {
    discard(spent_tickets_.front().second);
    spent_tickets_.pop_front();
  }
  if (budget_ != 0 && has_grown_ && now >= prune_at_ && pruning_.is_idle()) {
    has_grown_ = false;
    prune_at_ = now + kBetweenPrunings;
    prune();
  }
}

void ResultStore::prune() {
  submit(pruning_, prune_store_, [this](Database& database) -> Reply {
    return [this, pruning = prune_recordings(database, folder_, budget_)] {
      if (pruning.files_removed > 0) {
        log_.info("removed {} old recording(s)", pruning.files_removed);
      }
      if (pruning.bytes_left > budget_) {
        log_.warn("the recordings that must be kept take {} MB, which is over the budget",
                  pruning.bytes_left / 1'000'000);
      }
    };
  });
}

std::string ResultStore::database_problem() const {
  for (const RetryQueue* retry_queue : {&writes_, &reads_, &pruning_}) {
    if (std::string problem = retry_queue->problem(); !problem.empty()) return problem;
  }
  return {};
}

void ResultStore::settle(double seconds) {
  const double deadline = seconds_now() + seconds;
  do {
    for (RetryQueue* retry_queue : {&sealing_, &writes_, &reads_, &pruning_}) {
      retry_queue->hurry(deadline - seconds_now());
    }
  } while (mailbox_.deliver() && seconds_now() < deadline);
}

std::size_t ResultStore::close(double seconds) {
  settle(seconds * 2 / 3);
  // With the disk still full, a result without its recording is better than none.
  for (auto& [id, entry] : waiting_) {
    if (entry.is_sealed) continue;
    entry.result.recording.clear();
    store(entry.result);
  }
  // So that a host who copies just the database's file has all of it.
  if (writes_.problem().empty()) {
    write([](Database& database) -> Reply {
      database.checkpoint();
      return [] {};
    });
  }
  settle(seconds / 3);
  for (const auto& [since, ticket] : spent_tickets_) discard(ticket);
  spent_tickets_.clear();
  return std::ranges::count_if(waiting_, [](const auto& entry) { return !entry.second.is_sealed; });
}

}  // namespace hookline
