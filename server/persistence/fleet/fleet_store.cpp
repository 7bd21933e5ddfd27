#include "persistence/fleet/fleet_store.hpp"

#include <algorithm>

namespace hookline {

void FleetStore::know_courses(const std::vector<std::shared_ptr<const PackedCourse>>& courses) {
  queue_.take_up([this, courses]() -> StorageQueue::Reply {
    courses_.clear();
    for (const auto& course : courses)
      courses_[course_key(course->bytes, kSimulationVersion)] = course;
    return nullptr;
  });
}

void FleetStore::add(const std::shared_ptr<JournalCopy>& copy) {
  copy->set_keeping_up(is_keeping_up_);
  copies_[copy->race()] = copy;
}

void FleetStore::forget(std::uint64_t race) {
  if (const auto lost = copies_.extract(race)) lost.mapped()->lose();
}

bool FleetStore::has_news() const {
  return std::ranges::any_of(copies_, [](const auto& each) { return each.second->has_news(); });
}

bool FleetStore::has_endings() const {
  return std::ranges::any_of(copies_, [](const auto& each) {
    return each.second->is_ending() || !each.second->is_in_database();
  });
}

void FleetStore::set_keeping_up(bool is_keeping_up) {
  if (std::exchange(is_keeping_up_, is_keeping_up) == is_keeping_up) return;
  for (const auto& [race, copy] : copies_) copy->set_keeping_up(is_keeping_up);
}

// After an outage there is much to write, and one exchange must stay well within the lease.
void FleetStore::add_journals(FleetReport& report) {
  constexpr std::size_t kMostAtOnce = 4'000'000;
  constexpr std::size_t kMostWaiting = 256'000'000;
  std::size_t waiting = 0;
  for (const auto& [race, copy] : copies_) {
    if (waiting > kMostWaiting && copy->is_ending()) copy->drop_recording();
    report.known_races.insert(race);
    if (copy->is_in_database()) report.races[race] = copy->fence();
    const bool is_leaving = std::ranges::count(report.handovers, race, &Handover::race) != 0;
    // A race that is ending is reported with its end or not at all, as the database may have that.
    if (copy->has_news() && (waiting < kMostAtOnce || is_leaving)) {
      report.journals.push_back(copy->update());
    } else if (copy->is_ending()) {
      report.races.erase(race);
    }
    waiting += copy->update().bytes.size();
  }
  for (const auto& [room, race] : arriving_) {
    report.known_rooms.insert(room);
    if (race != 0) report.known_races.insert(race);
  }
}

void FleetStore::exchange(FleetReport report, NewsListener listener) {
  is_exchanging_ = true;
  add_journals(report);
  queue_.share([this, told = std::make_shared<const FleetReport>(std::move(report)),
                tell = std::move(listener)]() -> StorageQueue::Reply {
    std::shared_ptr<FleetNews> news;
    std::string problem;
    try {
      queue_.database().use([&](Database& database) {
        news = std::make_shared<FleetNews>(exchange_with_fleet(database, *told));
      });
    } catch (const std::exception& error) {
      problem = error.what();
      news = nullptr;
    }
    return [=, this] {
      is_exchanging_ = false;
      problem_ = problem;
      if (news) take(*told, *news);
      tell(news.get());
    };
  });
}

void FleetStore::take(const FleetReport& report, FleetNews& news) {
  is_leader_ = news.is_leader;
  for (const std::uint64_t race : news.lost_races) forget(race);
  for (const JournalUpdate& written : report.journals) {
    const auto copy = copies_.find(written.race);
    if (copy != copies_.end() && copy->second->confirm(written)) copies_.erase(copy);
  }
  for (Transfer& transfer : news.transfers) take_up(std::move(transfer));
}

// Finding a race's state takes milliseconds, which neither the races nor the next exchange wait
// for.
void FleetStore::take_up(Transfer transfer) {
  arriving_.emplace(transfer.room, transfer.race);
  queue_.take_up([this, given = std::make_shared<const Transfer>(
                            std::move(transfer))]() -> StorageQueue::Reply {
    const auto moved = std::make_shared<MovedRoom>(MovedRoom{given->room});
    if (given->race != 0) {
      moved->ticket =
          moved->race.emplace(take_up_race(folder_, *given, courses_, queue_.disk(), log_)).ticket;
    }
    try {
      if (!given->room_ticket.empty()) moved->ticket = ticket_in(given->room_ticket);
    } catch (const InputError& error) {
      log_.error("the room ", in_quotes(given->room),
                 " cannot be taken over: ", printable(error.what()));
    }
    return [this, given, moved] {
      arriving_.erase({given->room, given->race});
      if (moved->race) add(moved->race->journal->copy());
      on_arrival_(std::move(*moved));
    };
  });
}

}  // namespace hookline
