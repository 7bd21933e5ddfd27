#include "persistence/storage.hpp"

#include "persistence/fleet/journals.hpp"
#include "persistence/pruning.hpp"
#include "recording/recorder.hpp"

namespace hookline {

Storage::Storage(const Settings& settings, Mailbox& mailbox, const Log& log)
    : settings_(settings),
      log_(log),
      folder_{settings.data},
      claim_(folder_),
      queue_(settings.blaming("database", [&] { return folder_.database(settings.database); }),
             mailbox),
      results_(settings, queue_, log),
      rules_(folder_, queue_, log),
      fleet_(folder_, queue_, log),
      cups_(folder_, queue_, log) {}

std::vector<LeftRace> Storage::recover() {
  std::vector races = recover_races(folder_, settings_, queue_.disk(), log_);
  for (const LeftRace& race : races) {
    if (race.journal->copy()) fleet_.add(race.journal->copy());
  }
  return races;
}

std::shared_ptr<Journal> Storage::new_journal(Ticket ticket, const RaceOpening& race,
                                              bool may_record) {
  const std::shared_ptr course = settings_.record && may_record ? race.course : nullptr;
  ticket.fence = settings_.is_in_fleet() ? 1 : 0;
  auto journal = std::make_shared<Journal>(queue_.disk(), Journal::Paths(folder_, ticket.race),
                                           ticket, race.setup, course);
  if (!settings_.is_in_fleet()) return journal;
  journal->set_copy(std::make_shared<JournalCopy>(
      ticket, journal->paths().recording.filename(), pack_head(*race.setup),
      course ? std::shared_ptr<const Bytes>(course, &course->bytes) : nullptr));
  fleet_.add(journal->copy());
  return journal;
}

void Storage::declare_courses(const std::map<std::string, std::uint64_t>& courses) {
  queue_.store([this, courses]() -> StorageQueue::Reply {
    try {
      queue_.database().use([&](Database& database) {
        database.transact(Database::kShared, [&] {
          for (const auto& [board, course] : courses) set_current_course(database, board, course);
        });
      });
    } catch (const DataRejected& error) {
      return [this, why = std::string(error.what())] {
        log_.error("cannot mark the current courses: ", printable(why));
      };
    }
    return nullptr;
  });
}

void Storage::read_finished_tracks(std::set<PublicKey> players,
                                   std::function<void(const FinishedTracks&)> answer) {
  queue_.query(
      [this, keys = std::move(players), tell = std::move(answer)]() -> StorageQueue::Reply {
        FinishedTracks finished;
        queue_.database().use([&](Database& database) {
          for (const PublicKey& key : keys)
            finished[key] = tracks_finished_by(database, hex_of(key));
        });
        return [tell, finished] { tell(finished); };
      });
}

void Storage::read_skill(std::string mode, std::vector<std::string> keys,
                         std::function<void(std::optional<double>)> answer) {
  queue_.query([this, of = std::move(mode), players = std::move(keys),
                tell = std::move(answer)]() -> StorageQueue::Reply {
    std::optional<double> skill;
    try {
      queue_.database().use([&](Database& database) { skill = skill_of(database, of, players); });
    } catch (const std::runtime_error&) {
      // Health hears of the database from its other work.
    }
    return [tell, skill] { tell(skill); };
  });
}

void Storage::read_for_player(std::function<Bytes(Database&, const DataFolder&)> read,
                              std::function<void(const Bytes&)> answer) {
  queue_.query([this, work = std::move(read), tell = std::move(answer)]() -> StorageQueue::Reply {
    Bytes message;
    // What can never succeed must not be tried again, or it would hold up all other reads.
    const auto give_up = [&] {
      fb::RefusalT refusal;
      refusal.reason = fb::Reason::BadRequest;
      refusal.text = "the database cannot answer that";
      message = encode(fb::Kind::Refusal, refusal);
    };
    try {
      queue_.database().use([&](Database& database) { message = work(database, folder_); });
    } catch (const DataRejected&) {
      give_up();
    } catch (const InputError&) {
      give_up();
    }
    return [tell, message] { tell(message); };
  });
}

void Storage::update(double now) {
  constexpr double kBetweenUpdates = 0.1;
  constexpr double kBetweenFolderChecks = 2;
  constexpr double kBetweenPrunings = 10;
  if (now < update_at_) return;
  update_at_ = now + kBetweenUpdates;
  results_.update(now);
  rules_.update(now);
  if (now >= check_at_ && !is_checking_folder_) {
    check_at_ = now + kBetweenFolderChecks;
    check_folder(false);
  }
  needs_pruning_ = results_.take_growth() || needs_pruning_ || fleet_.is_leader();
  if (settings_.recordings_budget != 0 && needs_pruning_ && now >= prune_at_ && !is_pruning_) {
    prune_at_ = now + kBetweenPrunings;
    prune();
  }
}

void Storage::check_folder(bool is_last) {
  is_checking_folder_ = true;
  queue_.on_disk([this, is_last]() -> StorageQueue::Reply {
    const std::lock_guard lock(claim_mutex_);
    const bool was_lost = claim_.mend();
    if (std::error_code absent; is_last) remove(folder_.http_address(), absent);
    return [this, was_lost] {
      is_checking_folder_ = false;
      has_lost_folder_ = has_lost_folder_ || was_lost;
    };
  });
}

void Storage::prune() {
  constexpr std::uintmax_t kMegabyte = 1'000'000;
  const std::uintmax_t budget = settings_.recordings_budget * kMegabyte;
  is_pruning_ = true;
  needs_pruning_ = false;
  queue_.on_disk([this, budget, is_in_fleet = settings_.is_in_fleet(),
                  is_leader = fleet_.is_leader()]() -> StorageQueue::Reply {
    std::optional<Pruning> pruning;
    try {
      queue_.database().use([&](Database& database) {
        pruning = prune_recordings(database, folder_, budget, is_in_fleet);
        if (is_leader)
          pruning->files_removed +=
              prune_shared_recordings(database, static_cast<long long>(budget));
      });
    } catch (const std::runtime_error&) {
      // Health hears of the database from its other work.
    }
    return [this, budget, pruning] {
      is_pruning_ = false;
      if (!pruning) return void(needs_pruning_ = true);
      if (pruning->files_removed > 0) {
        log_.info("removed ", pruning->files_removed, " old recording(s)");
      }
      if (!pruning->problem.empty()) log_.warn("cannot remove ", printable(pruning->problem));
      if (pruning->bytes_left > budget) {
        log_.warn("the recordings that must be kept take ", pruning->bytes_left / kMegabyte,
                  " MB, which is over the budget");
      }
    };
  });
}

std::string Storage::disk_problem() const {
  if (!has_lost_folder_) return queue_.disk().problem();
  return text(folder_.root.string(), " was removed while the server ran, and what it held is lost");
}

std::string Storage::database_problem() const {
  for (const std::string& problem :
       {queue_.results().problem(), rules_.problem(), fleet_.problem(),
        queue_.exchanges().problem(), queue_.queries().problem(), results_.problem()}) {
    if (!problem.empty()) return problem;
  }
  return {};
}

bool Storage::is_database_away() const {
  return !rules_.problem().empty() || !queue_.queries().problem().empty();
}

bool Storage::close(double seconds) {
  results_.store_unsealed();
  check_folder(true);
  // So that a host who copies just the database's file has all of it.
  queue_.store([this]() -> StorageQueue::Reply {
    queue_.database().use([](Database& database) { database.checkpoint(); });
    return nullptr;
  });
  settle(seconds * 3 / 4);
  results_.remove_spent_tickets();
  queue_.disk().hurry(seconds / 4);

  const std::size_t lost = results_.unsafe_count();
  if (lost > 0)
    log_.error(lost, " result(s) are lost, as neither the disk nor the database took them");
  if (const std::size_t kept = results_.waiting_count() - lost; kept > 0) {
    log_.warn(kept, " result(s) wait in the data folder for the next start");
  }
  if (!queue_.disk().is_idle()) {
    log_.warn("the disk has not taken everything, so races may go on from an earlier tick");
  }
  const bool was_removed = has_lost_folder_ || queue_.database().has_lost_its_file();
  if (was_removed) log_.error("the data folder or the database was removed while the server ran");
  return lost == 0 && !was_removed;
}

}  // namespace hookline
