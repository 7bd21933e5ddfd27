#include "lobby/race_lifecycle.hpp"

#include "lobby/fair_share.hpp"
#include "output/formats.hpp"

namespace hookline {

namespace {

std::vector<RatingChange> changes_to_tell(std::span<const Receipt::Change> changes) {
  std::vector<RatingChange> told;
  for (const Receipt::Change& change : changes) {
    told.push_back({static_cast<std::uint32_t>(change.seat), static_cast<float>(change.before),
                    static_cast<float>(change.after)});
  }
  return told;
}

}  // namespace

RaceLifecycle::RaceLifecycle(const Settings& settings, const TrackCache& tracks,
                             RoomDirectory& rooms, Pacer& pacer, Storage& storage,
                             const AddressRules& addresses, const Log& log,
                             RaceListener on_race_end)
    : settings_(settings),
      tracks_(tracks),
      rooms_(rooms),
      pacer_(pacer),
      storage_(storage),
      log_(log),
      on_race_end_(std::move(on_race_end)),
      quota_(addresses),
      starts_(addresses, {0.5, 64}) {}

Room& RaceLifecycle::take_up(const Ticket& ticket, double now) {
  Room& room = rooms_.reopen(decode<fb::JoinRoomT>(ticket.opening), now);
  room.hold_open(now);
  return room;
}

void RaceLifecycle::move_on(Room& room, const RaceRecord& result) {
  room.take_result(result);
  // In a fleet, the room's listing holds its cup.
  if (room.cup() && room.cup()->is_under_way() && !settings_.is_in_fleet())
    storage_.cups().save(room.name(), room.ticket());
}

void RaceLifecycle::resume(std::vector<LeftRace> races, double now) {
  for (const Ticket& cup : storage_.cups().take_left())
    take_up(cup, now).restore(cup.progress, now);
  for (LeftRace& race : races) {
    if (!race.opening) {
      close_left(race);
      // The crash may have come between the result and the cup's file.
      if (race.ticket.progress.cup.empty() || settings_.is_in_fleet()) continue;
      if (Room& room = take_up(race.ticket, now);
          room.race() == nullptr && room.races_run() <= race.ticket.progress.races_run) {
        room.restore(race.ticket.progress, now);
        move_on(room, race.result);
      }
      continue;
    }
    Room& room = take_up(race.ticket, now);
    room.restore(race.ticket.progress, now);
    go_on(room, race, now);
  }
}

void RaceLifecycle::go_on(Room& room, LeftRace& race, double now) {
  host(room, std::move(race.opening).value(), {race.journal, Address{}}, now);
  ++counts_.resumed;
  log_.info("race ", hash_text(race.ticket.race), " in room ", in_quotes(room.name()),
            " resumes at tick ", room.race()->state().clock.tick);
}

void RaceLifecycle::close_left(const LeftRace& race) {
  if (!race.ticket.result) ++counts_.ended.at(static_cast<std::size_t>(race.result.ending));
  remember(race.result);
  enter(race.result, race.journal);
}

void RaceLifecycle::let_go(Room& room, double now) {
  const LiveRace* race = room.race();
  if (race == nullptr) return;
  const Running running = std::move(running_.extract(race->id()).mapped());
  if (race->phase() != LiveRace::Phase::kConcluded) quota_.write_off(running.bytes_lent);
  std::erase_if(recent_, [&](const RaceEnd& end) { return end.race == race->id(); });
  running.journal->discard();
  ++counts_.moved;
  counts_.inputs += race->input_counts();
  pacer_.remove(*race);
  room.end_race(now);
}

void RaceLifecycle::excuse_stall(double seconds, double now) {
  if (running_.empty()) return;
  log_.warn("the server stood still for ", std::lround(seconds),
            " s, so its races wait for their players");
  for (Room* room : rooms_.all()) {
    if (room->race() != nullptr) room->race()->excuse_stall(now);
  }
}

void RaceLifecycle::update(double now) {
  storage_.cups().remove_if([&](const std::string& name) {
    const Room* room = rooms_.find(name);
    return room == nullptr || !room->cup() || !room->cup()->is_under_way() ||
           settings_.is_in_fleet();
  });
  std::vector<Room*> ready;
  for (Room* room : rooms_.all()) {
    if (room->race() != nullptr) tend(*room, now);
    if (room->race() == nullptr && room->wants_to_start(now) &&
        starts_.has_token(room->address(), now)) {
      ready.push_back(room);
    }
  }
  // One race starts at a time, so that no tick waits for many.
  if (ready.empty() || now < next_start_at_ || !may_start()) return;
  next_start_at_ = now + kTickSeconds;
  start_one_of(ready, now);
}

// The address that takes the least time goes first, and then the longest wait.
void RaceLifecycle::start_one_of(const std::vector<Room*>& ready, double now) {
  const Shares shares = shares_of_time(rooms_);
  Room& next = **std::ranges::min_element(ready, {}, [&](const Room* room) {
    return std::pair(shares.of(room->address()), room->ready_since());
  });
  if (pacer_.is_full()) {
    Room* displaced = race_to_displace(rooms_, next.address());
    if (displaced == nullptr) return;
    cut_short(*displaced, now);
  }
  start(next, now);
}

bool RaceLifecycle::has_time_for(Address address) const {
  return !pacer_.is_full() || race_to_displace(rooms_, address) != nullptr;
}

void RaceLifecycle::start(Room& room, double now) {
  starts_.charge(room.address(), now);
  Running running{.payer = quota_.payer_in(room, now)};
  // Packets carry the low byte, which must differ from one race to the next.
  auto [opening, ticket] =
      room.plan_race((unpredictable_number() | 0x100U) << 8U | static_cast<std::uint8_t>(started_));
  running.journal = storage_.new_journal(ticket, opening,
                                         running.payer && quota_.may_record(*running.payer, now));
  if (!running.payer) {
    log_.warn(room.address().host_text(), " has used up its storage, so its race will not be kept");
    running.journal->discard();
  }
  const Setup& setup = *opening.setup;
  log_.info("race ", hash_text(ticket.race), " starts in room ", in_quotes(room.name()), ": ",
            setup.mode->name, " on ", in_quotes(setup.track().name), ", ", setup.seat_count(),
            " cars");
  host(room, std::move(opening), std::move(running), now);
}

void RaceLifecycle::host(Room& room, RaceOpening opening, Running running, double now) {
  const int slot =
      pacer_.free_slot(Capacity::weight_of(opening.state.cars.size(), opening.keys.size()));
  opening.art = tracks_.art_of(opening.setup->track().name);
  auto race = std::make_unique<LiveRace>(
      settings_, std::move(opening), running.journal->has_recording() ? running.journal : nullptr,
      slot, now);
  pacer_.add(*race);
  pay_for_journal(*race, running_[race->id()] = std::move(running), now);
  room.host_race(std::move(race), now);
  ++started_;
}

void RaceLifecycle::tend(Room& room, double now) {
  const LiveRace& race = *room.race();
  Running& running = running_.at(race.id());
  if (race.phase() != LiveRace::Phase::kConcluded) {
    pay_for_journal(race, running, now);
    if (const std::optional ending = race.ending(now)) {
      conclude(room, *ending, now);
    } else if (must_give_way(room, now)) {
      cut_short(room, now);
      return;
    }
  }
  if (race.phase() == LiveRace::Phase::kConcluded && now >= running.ends_at) end(room, now);
}

// A race that nobody attends holds its room against others only for as long as reconnecting takes.
bool RaceLifecycle::must_give_way(Room& room, double now) const {
  constexpr double kSecondsToReconnect = 5;
  const LiveRace& race = *room.race();
  const std::optional since = race.unattended_since();
  if (!since || race.weight() > 0) return false;
  const bool is_resumed = race.phase() == LiveRace::Phase::kRegrouping;
  return room.wants_to_start(now) &&
         now - *since > (is_resumed ? settings_.resume_time : kSecondsToReconnect);
}

void RaceLifecycle::pay_for_journal(const LiveRace& race, Running& running, double now) {
  Journal& journal = *running.journal;
  if (!running.payer) return;
  if (!running.is_kept && race.is_driven()) {
    running.is_kept = true;
    quota_.repay(std::exchange(running.bytes_lent, 0));
  }
  if (running.is_kept) {
    if (const std::size_t before = std::exchange(running.bytes_charged, journal.size());
        before != journal.size()) {
      quota_.charge(*running.payer, journal.size() - before, now);
    }
    return journal.write_on();
  }
  if (!quota_.lend(journal.size() - running.bytes_lent, now)) return journal.hold();
  running.bytes_lent = journal.size();
  journal.write_on();
}

void RaceLifecycle::cut_short(Room& room, double now) {
  const LiveRace* race = room.race();
  if (race == nullptr) return;
  if (race->phase() != LiveRace::Phase::kConcluded) conclude(room, race->early_ending(), now);
  end(room, now);
}

void RaceLifecycle::interrupt(Room& room, double now) {
  const LiveRace* race = room.race();
  if (race != nullptr && race->phase() != LiveRace::Phase::kConcluded)
    conclude(room, Ending::kInterrupted, now);
  cut_short(room, now);
}

void RaceLifecycle::break_off(Room& room, double now) {
  conclude(room, Ending::kInterrupted, now);
  recent_.back().is_restarted = true;
  end(room, now);
}

void RaceLifecycle::conclude(Room& room, Ending ending, double now) {
  constexpr double kLongestWaitForRatings = 1;
  constexpr std::size_t kBytesInDatabase = 20'000;
  LiveRace& race = *room.race();
  Running& running = running_.at(race.id());
  Journal& journal = *running.journal;
  pay_for_journal(race, running, now);
  RaceRecord result = race.conclude(ending);
  result.room = room.name();
  if (ending == Ending::kFailed) {
    log_.warn("the script of race ", hash_text(result.id), " has failed: ", result.outcome.failure);
  }
  move_on(room, result);
  remember(result);
  running.report = {result.id, result.room, race.setup(), result.outcome,
                    ending == Ending::kFinished};

  std::string fate;
  if (!running.is_kept || !running.payer) {
    journal.discard();
    quota_.write_off(running.bytes_lent);
    fate = running.payer ? "; nobody drove, so it is not kept" : "";
  } else {
    if ((journal.has_begun() && journal.has_recording()) || journal.has_shared_recording()) {
      running.report.recording = journal.paths().recording;
      result.recording = running.report.recording.filename();
      fate = text("; recorded in ", running.report.recording.string());
    } else if (settings_.record) {
      fate = "; it is not recorded, as the disk was behind or its address is over its quota";
    }
    quota_.charge(*running.payer, kBytesInDatabase, now);
    running.ends_at = now + kLongestWaitForRatings;
    enter(result, running.journal);
  }
  ++counts_.ended.at(static_cast<std::size_t>(ending));
  log_.info("race ", hash_text(result.id), " is ", kEndings.at(static_cast<std::size_t>(ending)),
            " after ", result.outcome.ticks, " ticks", fate);
}

void RaceLifecycle::remember(const RaceRecord& result, std::span<const Receipt::Change> ratings) {
  constexpr std::size_t kRecentKept = 256;
  std::erase_if(recent_, [&](const RaceEnd& end) { return end.race == result.id; });
  if (recent_.size() > kRecentKept + running_.size()) {
    // Those that never began go first, so that a flood of them pushes no real result out.
    auto spare = recent_.end();
    for (auto each = recent_.begin(); each != recent_.end(); ++each) {
      if (running_.contains(each->race)) continue;
      if (spare == recent_.end() || each->outcome.ticks < spare->outcome.ticks / 16) spare = each;
    }
    recent_.erase(spare);
  }
  recent_.push_back(
      {.race = result.id, .outcome = result.outcome, .ratings = changes_to_tell(ratings)});
}

void RaceLifecycle::enter(const RaceRecord& result, const std::shared_ptr<Journal>& journal) {
  storage_.results().enter(
      result, journal, [this, result](const Receipt& receipt) { take_receipt(result, receipt); });
}

void RaceLifecycle::take_receipt(const RaceRecord& result, const Receipt& receipt) {
  if (const auto told = std::ranges::find(recent_, result.id, &RaceEnd::race);
      told != recent_.end()) {
    told->ratings = changes_to_tell(receipt.ratings);
  }
  if (const auto running = running_.find(result.id); running != running_.end()) {
    running->second.ends_at = 0;
  } else if (receipt.is_new) {
    log_.info("the result of race ", hash_text(result.id), " is stored");
    for (const RaceRecord::Seat& seat : result.seats) {
      stored_late_.push_back(key_from_hex(seat.key).value_or(PublicKey{}));
    }
  }
}

const RaceEnd* RaceLifecycle::results_of(std::uint64_t race) const {
  const auto found = std::ranges::find(recent_, race, &RaceEnd::race);
  return found == recent_.end() ? nullptr : &*found;
}

void RaceLifecycle::end(Room& room, double now) {
  const LiveRace& race = *room.race();
  const RaceReport report = std::move(running_.extract(race.id()).mapped().report);
  race.tell_results(*results_of(race.id()));
  counts_.inputs += race.input_counts();
  pacer_.remove(race);
  room.end_race(now);
  on_race_end_(report);
}

bool RaceLifecycle::stop_all(double now) {
  bool has_saved = false;
  for (Room* room : rooms_.all()) {
    LiveRace* race = room->race();
    if (race == nullptr || race->phase() == LiveRace::Phase::kConcluded) continue;
    Running& running = running_.at(race->id());
    pay_for_journal(*race, running, now);
    const bool is_wanted =
        running.is_kept || running.journal->has_begun() || !race->unattended_since();
    if (!settings_.resume || !running.journal->has_recording() || !is_wanted || race->ending(now)) {
      conclude(*room, race->ending(now).value_or(Ending::kInterrupted), now);
      continue;
    }
    race->save();
    running.journal->write_on();
    log_.info("race ", hash_text(race->id()), " is saved at tick ", race->state().clock.tick);
    has_saved = true;
  }
  return has_saved;
}

void RaceLifecycle::end_concluded(double now) {
  for (Room* room : rooms_.all()) {
    if (room->race() != nullptr && room->race()->phase() == LiveRace::Phase::kConcluded) {
      end(*room, now);
    }
  }
}

RaceCounts RaceLifecycle::counts() const {
  RaceCounts counts = counts_;
  counts.running = running_.size();
  for (const Room* room : rooms_.all()) {
    if (room->race() != nullptr) counts.inputs += room->race()->input_counts();
  }
  return counts;
}

}  // namespace hookline
