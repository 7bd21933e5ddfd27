#ifndef HOOKLINE_ANALYSIS_REPORT_LINKS_HPP
#define HOOKLINE_ANALYSIS_REPORT_LINKS_HPP

#include "analysis/evidence.hpp"

namespace hookline {

// The part of a report about the players' connections.
class ReportLinks {
 public:
  explicit ReportLinks(const Recording& recording)
      : recording_(recording),
        attendance_(player_count(recording.options())),
        seats_(attendance_.player_count()) {}

  void gather(const TickBlock& block);
  // Empty for a race of bots.
  std::string section() const;

 private:
  struct Seat {
    LinkTotals totals;
    std::vector<std::pair<std::uint32_t, LinkSample>> samples;  // by their last tick
  };

  std::string table() const;
  std::string chart(const std::string& title, double least_top,
                    std::optional<double> (*value_of)(const LinkSample&)) const;

  const Recording& recording_;
  Attendance attendance_;
  std::vector<Seat> seats_;
};

}  // namespace hookline

#endif
