#include "analysis/evidence.hpp"

#include <algorithm>

namespace hookline {

std::optional<std::uint8_t> cause_of(const Event& event, std::span<const Event> of_its_tick) {
  const Event* naming = &event;
  switch (event.kind) {
    case EventKind::kRam:
    case EventKind::kShielded:
    case EventKind::kKnockback: break;
    case EventKind::kCrash:
    case EventKind::kPowerHit:
      if (&event == &of_its_tick.back() || (++naming)->kind != EventKind::kCause)
        return std::nullopt;
      break;
    default: return std::nullopt;
  }
  if (naming->subject >= kNoCar) return std::nullopt;
  return static_cast<std::uint8_t>(naming->subject);
}

std::size_t player_count(const RaceOptions& options) {
  return std::ranges::find(options.entrants, true, &Entrant::is_bot) - options.entrants.begin();
}

Attendance attendance_in(const Recording& recording) {
  Attendance attendance(player_count(recording.options()));
  for (std::size_t index = 0; attendance.player_count() > 0 && index < recording.block_count();
       ++index) {
    attendance.note(recording.block(index));
  }
  return attendance;
}

void LinkTotals::add(const LinkSample& sample) {
  if (sample.round_trip_ms != LinkSample::kUnheard) round_trips_.push_back(sample.round_trip_ms);
  late_inputs_ += sample.late_inputs;
  sent_ += sample.packets_sent;
  arrived_ += sample.packets_arrived;
}

std::optional<int> LinkTotals::median_round_trip_ms() const {
  if (round_trips_.empty()) return std::nullopt;
  std::vector sorted = round_trips_;
  std::ranges::sort(sorted);
  return sorted[sorted.size() / 2];
}

std::optional<int> LinkTotals::worst_round_trip_ms() const {
  if (round_trips_.empty()) return std::nullopt;
  return std::ranges::max(round_trips_);
}

std::optional<double> LinkTotals::loss() const {
  if (sent_ == 0) return std::nullopt;
  return std::max(sent_ - arrived_, 0) / static_cast<double>(sent_);
}

}  // namespace hookline
