#ifndef HOOKLINE_ANALYSIS_EXPORT_HPP
#define HOOKLINE_ANALYSIS_EXPORT_HPP

#include <ostream>

#include "analysis/vocabulary.hpp"

namespace hookline {

struct ExportRequest {
  enum class Format { kCsv, kJsonLines };

  Format format = Format::kCsv;
  bool has_telemetry = true;
  bool has_events = true;
  bool is_from_poses = false;  // as it always is for another simulation version
  std::uint32_t first_tick = 0;
  std::uint32_t last_tick = kMaxRecordedTicks;
  std::uint32_t every = 1;        // telemetry is of the ticks that are multiples of this
  std::vector<std::string> cars;  // names or seats; none means all, hunters too
};

class ExportMismatch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Rows of telemetry and events, tick by tick; docs/replays.md lists the columns.
class Export {
 public:
  // Refuses ticks and cars that the recording lacks, before anything is written.
  Export(const Recording& recording, ExportRequest request);

  // Throws ExportMismatch if the race turns out not to re-simulate as it was recorded.
  void write(std::ostream& out) const;

 private:
  const Recording& recording_;
  ExportRequest request_;
  std::vector<bool> is_wanted_;  // by car
  SetupHistory history_;         // empty unless it is re-simulated
};

}  // namespace hookline

#endif
