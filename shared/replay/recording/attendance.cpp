#include "recording/attendance.hpp"

#include <algorithm>
#include <utility>

namespace hookline {

void Attendance::note(std::span<const Input> inputs, std::span<const Event> events) {
  is_under_way_ = is_under_way_ || std::ranges::count(events, EventKind::kGo, &Event::kind) != 0;
  if (!is_under_way_) return;
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    Seat& seat = seats_[index];
    const Input input = inputs[index];
    const std::uint32_t stood_in = input == kAutopilot ? 1 : 0;
    // One who was cut off over the finish can still come back, but leaving after it costs nothing.
    if (stood_in == 0) seat.away_ticks = 0;
    if (seat.has_finished) continue;
    ++seat.ticks;
    seat.stand_in_ticks += stood_in;
    seat.away_ticks += stood_in;
    seat.ticks_after_quitting += seat.has_quit ? 1 : 0;
    seat.driven_ticks += input.throttle != 0 || input.steer != 0 ? 1 : 0;
    seat.has_used_program = seat.has_used_program || input.holds(Input::kByProgram);
  }
  for (const Event& event : events) {
    if (event.car >= seats_.size()) continue;
    Seat& seat = seats_[event.car];
    const bool is_finish = event.kind == EventKind::kFinish;
    if (event.kind == EventKind::kLap || (is_finish && event.subject != kByTheMode)) seat.end_lap();
    if (is_finish || event.kind == EventKind::kOut) seat.has_finished = has_finisher_ = true;
  }
}

void Attendance::Seat::end_lap() {
  // A client that leaves as it shows the finish has not yet sent its last few inputs.
  constexpr std::uint32_t kUnsentTicks = kTickRate / 4;
  const std::uint32_t lap = ticks - std::exchange(ticks_before_lap, ticks);
  const std::uint32_t stood_in =
      stand_in_ticks - std::exchange(stand_in_ticks_before_lap, stand_in_ticks);
  std::uint32_t& best = stood_in <= kUnsentTicks ? best_own_lap : best_shared_lap;
  best = std::min(best, lap);
}

void Attendance::note(const SeatChange& change) {
  if (change.seat >= seats_.size()) return;
  Seat& seat = seats_[change.seat];
  seat.is_connected = change.kind == SeatChange::kJoined;
  if (change.kind == SeatChange::kJoined) seat.excuse.reset();
  if (change.kind == SeatChange::kExcused) {
    seat.excuse = has_finisher_ ? Standing::kCutOff : Standing::kExcused;
  }
  if (change.kind == SeatChange::kQuit) seat.has_quit = true;
}

void Attendance::note(const TickBlock& block) {
  auto change = block.seat_changes.begin();
  for (std::uint32_t tick = block.first_tick; tick < block.end_tick(); ++tick) {
    for (; change != block.seat_changes.end() && change->tick <= tick; ++change) note(*change);
    note(block.inputs_at(tick), block.events_at(tick));
  }
  for (; change != block.seat_changes.end(); ++change) note(*change);
}

bool Attendance::have_all_quit() const { return std::ranges::all_of(seats_, &Seat::has_quit); }

bool Attendance::has_driven(std::size_t more_ticks) const {
  constexpr std::size_t kLeastTicks = 2 * kTickRate;
  return std::ranges::any_of(seats_, [&](const Seat& seat) {
    return seat.driven_ticks >= kLeastTicks + (seat.has_finished ? 0 : more_ticks);
  });
}

Standing Attendance::standing(std::size_t index) const {
  constexpr std::uint32_t kHiccupTicks = 3 * kTickRate;
  constexpr std::uint32_t kNearlyHomeTicks = 10 * kTickRate;
  const Seat& seat = seats_[index];
  if (!is_under_way_) return Standing::kExcused;
  if (seat.excuse == Standing::kExcused) return Standing::kExcused;
  if (2 * seat.stand_in_ticks >= seat.ticks) return Standing::kAbsent;
  if (seat.excuse) return *seat.excuse;
  if ((!seat.is_connected && !seat.has_finished) || seat.away_ticks > kNearlyHomeTicks ||
      seat.ticks_after_quitting > kTickRate) {
    return Standing::kAbsent;
  }
  return seat.stand_in_ticks <= kHiccupTicks ? Standing::kDrove : Standing::kRejoined;
}

Outcome Attendance::classify(Outcome outcome) const {
  for (Result& result : outcome.results) {
    const auto seat = static_cast<std::size_t>(result.seat);
    result.has_left = is_under_way_ && seat < seats_.size() && !keeps_place(standing(seat));
  }
  std::ranges::stable_sort(outcome.results, {}, &Result::has_left);
  for (int place = 0; Result & result : outcome.results) result.place = ++place;
  return outcome;
}

}  // namespace hookline
