#include "race/attendance.hpp"

#include <algorithm>

namespace hookline {

void Attendance::note(std::span<const Input> inputs, std::span<const Event> events) {
  is_under_way_ = is_under_way_ || std::ranges::count(events, EventKind::kGo, &Event::kind) != 0;
  if (!is_under_way_) return;
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    Seat& seat = seats_[index];
    const bool is_stand_in = inputs[index] == kAutopilot;
    // One who was cut off over the finish can still come back, but leaving after it costs nothing.
    if (!seat.has_finished || !is_stand_in) seat.is_stood_in_for = is_stand_in;
    if (seat.has_finished) continue;
    ++seat.ticks;
    seat.stand_in_ticks += is_stand_in ? 1 : 0;
    seat.driven_ticks += inputs[index].throttle != 0 || inputs[index].steer != 0 ? 1 : 0;
  }
  for (const Event& event : events) {
    if (event.kind == EventKind::kFinish && event.car < seats_.size()) {
      seats_[event.car].has_finished = has_finisher_ = true;
    }
  }
}

void Attendance::note(const SeatChange& change) {
  if (change.seat >= seats_.size()) return;
  Seat& seat = seats_[change.seat];
  seat.is_connected = change.kind == SeatChange::kJoined;
  if (change.kind == SeatChange::kJoined) seat.is_excused = false;
  if (change.kind == SeatChange::kExcused) seat.is_excused = true;
  if (change.kind == SeatChange::kQuit) {
    seat.has_quit = true;
    seat.has_quit_early = !seat.has_finished;
  }
}

bool Attendance::have_all_quit() const { return std::ranges::all_of(seats_, &Seat::has_quit); }

bool Attendance::has_driven(std::size_t more_ticks) const {
  constexpr std::size_t kLeastTicks = 2 * kTickRate;
  return std::ranges::any_of(seats_, [&](const Seat& seat) {
    return seat.driven_ticks >= kLeastTicks + (seat.has_finished ? 0 : more_ticks);
  });
}

Standing Attendance::standing(std::size_t index) const {
  const Seat& seat = seats_[index];
  if (!is_under_way_ || seat.is_excused) return Standing::kExcused;
  // A race stands still once its last player has gone, so that one never has a stand-in.
  const bool is_away = seat.is_stood_in_for || (!seat.is_connected && !seat.has_finished);
  if (seat.has_quit_early || is_away || 2 * seat.stand_in_ticks >= seat.ticks) {
    return Standing::kAbsent;
  }
  return seat.stand_in_ticks == 0 ? Standing::kDrove : Standing::kRejoined;
}

}  // namespace hookline
