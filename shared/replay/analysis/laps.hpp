#ifndef HOOKLINE_ANALYSIS_LAPS_HPP
#define HOOKLINE_ANALYSIS_LAPS_HPP

// Laps and standings from the recorded events and poses, and so for any simulation version.

#include "analysis/pose_reader.hpp"

namespace hookline {

// An event tells in which tick a car crossed the line, so the ends are taken to be in mid-tick.
struct Lap {
  int number = 0;    // from 1
  double start = 0;  // in ticks
  double end = 0;

  double seconds() const { return (end - start) / kTickRate; }
};

// Null if there are none.
const Lap* fastest_of(std::span<const Lap> laps);

class LapRecord {
 public:
  explicit LapRecord(const Recording& recording);

  // Those that it has completed after that many ticks.
  std::span<const Lap> laps(std::size_t seat, double ticks = kMaxRecordedTicks) const;
  // The race's or, without a finish, as many as anyone began.
  int lap_count() const;
  bool has_finished(std::size_t seat, double ticks) const;
  // The seats from first to last on the road; a mode that ranks by score would differ.
  std::vector<std::uint8_t> order(PoseReader& poses, double ticks) const;
  // At the recording's end, without a hash.
  Outcome standings() const;

 private:
  struct Seat {
    std::vector<Lap> laps;
    std::optional<double> finish;  // in ticks
    bool is_out = false;
    int respawns = 0;
  };

  void note(const Event& event);

  const Recording& recording_;
  std::vector<Seat> seats_;
};

// The results or, for a file that was cut short, the standings at the cut. Players who left come
// last.
Outcome outcome_or_standings(const Recording& recording);

}  // namespace hookline

#endif
