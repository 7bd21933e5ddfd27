#include "lobby/race_lifecycle.hpp"

#include <spdlog/logger.h>

namespace hookline {

RaceLifecycle::RaceLifecycle(const Settings& settings, ResultStore& result_store,
                             spdlog::logger& log, RaceListener on_race_end,
                             std::function<void(const RaceRecord&)> on_stored_late)
    : settings_(settings),
      result_store_(result_store),
      log_(log),
      on_race_end_(std::move(on_race_end)),
      on_stored_late_(std::move(on_stored_late)) {}

void RaceLifecycle::recover(const std::function<Room&(const fb::JoinRoomT&)>& room_for,
                            double now) {
  std::set<std::string> oldest_first;
  for (const auto& file : std::filesystem::directory_iterator(result_store_.folder().tickets())) {
    const std::string name = file.path().stem();
    if (file.path().extension() == ".ticket" && race_in_name(text(name, ".hlr"))) {
      oldest_first.insert(name);
    }
  }
  Recovery recovery;
  for (const std::string& name : oldest_first) {
    take_up({result_store_.folder(), name}, recovery, room_for, now);
  }
}

void RaceLifecycle::take_up(const Journal::Paths& paths, Recovery& recovery,
                            const std::function<Room&(const fb::JoinRoomT&)>& room_for,
                            double now) {
  Ticket ticket{.race = race_in_name(paths.recording.filename()).value_or(0)};
  fb::JoinRoomT opening;
  try {
    ticket = read_ticket(paths.ticket);
    if (ticket.result) {
      return enter(*ticket.result, std::make_shared<Journal>(paths, ticket, std::nullopt));
    }
    if (ticket.opening.empty()) refuse("its ticket names no room");
    opening = decode<fb::JoinRoomT>(ticket.opening);
    if (!settings_.resume) refuse("resuming is switched off");
    RaceOpening race = recovery.reopen(paths, ticket);
    const std::uint32_t tick = race.state.clock.tick;
    Room& room = room_for(opening);
    if (room.race() != nullptr) refuse("its room has another race");
    room.restore(ticket.progress);
    room.resume_race(std::move(race), now);
    ++started_;
    ++counts_.races_resumed;
    log_.info("race {:016x} in room {} resumes at tick {}", ticket.race, in_quotes(room.name()),
              tick);
  } catch (const InputError& error) {
    log_.error("race {:016x} cannot resume, and is closed unrated: {}", ticket.race, error.what());
    RaceRecord result = interrupted_race(paths, ticket);
    result.room = opening.name;
    ++counts_.races_ended.at(static_cast<std::size_t>(result.ending));
    enter(result, std::make_shared<Journal>(paths, ticket, std::nullopt));
  }
}

void RaceLifecycle::tend(Room& room, double now) {
  if (room.race() != nullptr && room.race()->is_done(now)) conclude(room, now);
  if (room.race() != nullptr && room.race()->phase() == LiveRace::Phase::kConcluded &&
      now >= closing_.at(room.race()->id()).deadline) {
    end(room);
  }
}

bool RaceLifecycle::stop(Room& room, double now) {
  LiveRace* race = room.race();
  if (race == nullptr || race->phase() == LiveRace::Phase::kConcluded) return false;
  if (!settings_.resume || !race->is_recorded() || race->is_done(now)) {
    conclude(room, now);
    return false;
  }
  race->save();
  if (const std::string problem = race->disk_problem(); !problem.empty()) {
    log_.error("race {:016x} is not saved whole: {}", race->id(), problem);
  } else {
    log_.info("race {:016x} is saved at tick {}", race->id(), race->state().clock.tick);
  }
  return true;
}

void RaceLifecycle::start(Room& room, double now) {
  // Packets carry the low byte, which must differ from one race to the next.
  room.start_race((unpredictable_number() | 0x100U) << 8U | static_cast<std::uint8_t>(started_++),
                  result_store_.folder(), now);
  const Setup& setup = *room.race()->setup();
  log_.info("race {:016x} starts in room {}: {} on {}, {} cars", room.race()->id(),
            in_quotes(room.name()), setup.mode->name, in_quotes(setup.track().name),
            setup.seat_count());
}

void RaceLifecycle::conclude(Room& room, double now) {
  constexpr double kLongestWaitForRatings = 1;
  auto [result, journal] = room.race()->conclude(now);
  result.room = room.name();
  room.take_result(result);
  const std::filesystem::path recording =
      result.recording.empty() ? "" : journal->paths().recording;
  closing_[result.id] = {{result.id, result.room, room.race()->setup(), result.outcome,
                          result.ending == Ending::kFinished, recording},
                         now + kLongestWaitForRatings};
  const auto ending = static_cast<std::size_t>(result.ending);
  ++counts_.races_ended.at(ending);
  log_.info("race {:016x} is {} after {} ticks{}", result.id, kEndings.at(ending),
            result.outcome.ticks,
            recording.empty() ? "" : text("; recorded in ", recording.string()));
  enter(result, std::move(journal));
}

void RaceLifecycle::enter(const RaceRecord& result, std::shared_ptr<Journal> journal) {
  constexpr std::size_t kRecentKept = 256;
  if (recent_.size() > kRecentKept + closing_.size()) {
    recent_.erase(std::ranges::find_if(
        recent_, [&](const RaceEnd& end) { return !closing_.contains(end.race); }));
  }
  recent_.push_back({.race = result.id, .outcome = result.outcome});
  result_store_.enter(result, std::move(journal), [this, result](const Receipt& receipt) {
    if (const auto end = std::ranges::find(recent_, result.id, &RaceEnd::race);
        end != recent_.end()) {
      for (const Receipt::Change& change : receipt.ratings) {
        end->ratings.push_back({static_cast<std::uint32_t>(change.seat),
                                static_cast<float>(change.before),
                                static_cast<float>(change.after)});
      }
    }
    if (const auto closing = closing_.find(result.id); closing != closing_.end()) {
      closing->second.deadline = 0;
    } else if (receipt.is_new) {
      log_.info("the result of race {:016x} is stored", result.id);
      on_stored_late_(result);
    }
  });
}

const RaceEnd* RaceLifecycle::results_of(std::uint64_t race) const {
  const auto end = std::ranges::find(recent_, race, &RaceEnd::race);
  return end == recent_.end() ? nullptr : &*end;
}

void RaceLifecycle::end(Room& room) {
  const LiveRace& race = *room.race();
  const RaceReport report = std::move(closing_.extract(race.id()).mapped().report);
  race.tell_results(*results_of(race.id()));
  counts_.inputs += race.input_counts();
  ++ended_;
  room.end_race();
  on_race_end_(report);
}

}  // namespace hookline
