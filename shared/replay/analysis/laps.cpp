#include "analysis/laps.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/evidence.hpp"
#include "analysis/vocabulary.hpp"
#include "recording/playback.hpp"
#include "wire/world_items.hpp"

namespace hookline {

const Lap* fastest_of(std::span<const Lap> laps) {
  return laps.empty() ? nullptr : &*std::ranges::min_element(laps, {}, &Lap::seconds);
}

LapRecord::LapRecord(const Recording& recording)
    : recording_(recording), seats_(recording.options().entrants.size()) {
  for (std::size_t index = 0; index < recording.block_count(); ++index) {
    for (const Event& event : recording.block(index).events) note(event);
  }
}

void LapRecord::note(const Event& event) {
  if (event.car == kNoCar) return;
  Seat& seat = seats_[event.car];
  if (event.kind == EventKind::kRespawn) ++seat.respawns;
  if (event.kind == EventKind::kOut ||
      (event.kind == EventKind::kFinish && event.subject == kByTheMode)) {
    seat.is_out = event.kind == EventKind::kOut;
    seat.finish = seat.finish.value_or(event.tick + 1);
  }
  if (event.kind != EventKind::kLap && event.kind != EventKind::kFinish) return;
  const Lap lap{static_cast<int>(seat.laps.size()) + 1,
                seat.laps.empty() ? recording_.go_tick() : seat.laps.back().end, event.tick + 0.5};
  if (seat.finish || lap.number > recording_.options().laps || lap.end <= lap.start) return;
  seat.laps.push_back(lap);
  if (event.kind == EventKind::kFinish) seat.finish = lap.end;
}

int LapRecord::lap_count() const {
  if (recording_.outline().has_finish()) return recording_.options().laps;
  std::size_t most = 0;
  for (const Seat& seat : seats_) most = std::max(most, seat.laps.size());
  return static_cast<int>(most) + 1;
}

std::span<const Lap> LapRecord::laps(std::size_t seat, double ticks) const {
  const std::vector<Lap>& all = seats_[seat].laps;
  return {all.begin(), std::ranges::upper_bound(all, ticks, {}, &Lap::end)};
}

bool LapRecord::has_finished(std::size_t seat, double ticks) const {
  return seats_[seat].finish.value_or(kMaxRecordedTicks + 1) <= ticks;
}

std::vector<std::uint8_t> LapRecord::order(PoseReader& poses, double ticks) const {
  if (std::vector told = standings_in(poses.world_at(ticks), seats_.size()); !told.empty())
    return told;
  std::vector<std::pair<bool, double>> lateness;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const bool is_racing = !has_finished(seat, ticks);
    lateness.emplace_back(
        is_racing, is_racing ? -poses.at(seat, ticks).distance : seats_[seat].finish.value_or(0));
  }
  std::vector<std::uint8_t> seats(seats_.size());
  std::iota(seats.begin(), seats.end(), 0);
  // Of two cars that finish in one tick, the results know which was first.
  if (const auto& outcome = recording_.outcome()) {
    std::ranges::stable_sort(seats, {}, [&](int seat) {
      return std::ranges::find(outcome->results, seat, &Result::seat);
    });
  }
  std::ranges::stable_sort(seats, {}, [&](std::uint8_t seat) { return lateness[seat]; });
  return seats;
}

Outcome LapRecord::standings() const {
  const std::uint32_t ticks = recording_.ticks();
  Outcome outcome{ticks};
  if (ticks == 0) return outcome;
  PoseReader poses(recording_);
  for (const std::uint8_t seat : order(poses, ticks)) {
    const Seat& own = seats_[seat];
    const Entrant& entrant = recording_.options().entrants[seat];
    const Lap* best = fastest_of(own.laps);
    outcome.results.push_back(
        {.place = static_cast<int>(outcome.results.size()) + 1,
         .seat = seat,
         .name = entrant.name,
         .vehicle = entrant.vehicle,
         .finished = own.finish.has_value(),
         .time_s = std::max(race_seconds(recording_, own.finish.value_or(ticks)), 0.0),
         .best_lap_s = best != nullptr ? best->seconds() : 0,
         .laps = static_cast<int>(own.laps.size()),
         .respawns = own.respawns,
         .is_out = own.is_out});
  }
  return outcome;
}

Outcome outcome_or_standings(const Recording& recording) {
  const Attendance attendance = attendance_in(recording);
  if (const auto& outcome = recording.outcome()) return attendance.classify(*outcome);
  if (!recording.can_resimulate()) return attendance.classify(LapRecord(recording).standings());
  Resimulation race(recording);
  race.seek(recording.ticks());
  return attendance.classify(race.outcome());
}

}  // namespace hookline
