#ifndef HOOKLINE_ANALYSIS_EVIDENCE_HPP
#define HOOKLINE_ANALYSIS_EVIDENCE_HPP

// What a recording says about why a race went as it did: who hit whom, and whose link failed.

#include "recording/attendance.hpp"
#include "recording/recording.hpp"

namespace hookline {

// The car that caused one of a tick's events, if it is a hit and the recording knows. In a crash
// that may be the car itself.
std::optional<std::uint8_t> cause_of(const Event& event, std::span<const Event> of_its_tick);

// They have the first seats.
std::size_t player_count(const RaceOptions& options);
Attendance attendance_in(const Recording& recording);

// One seat's connection over any stretch of a race.
class LinkTotals {
 public:
  void add(const LinkSample& sample);

  // These are nothing if it was never heard, or sent nothing that could be lost.
  std::optional<int> median_round_trip_ms() const;
  std::optional<int> worst_round_trip_ms() const;
  std::optional<double> loss() const;
  int late_inputs() const { return late_inputs_; }

 private:
  std::vector<std::uint16_t> round_trips_;
  int late_inputs_ = 0;
  int sent_ = 0;
  int arrived_ = 0;
};

}  // namespace hookline

#endif
