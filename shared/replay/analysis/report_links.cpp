#include "analysis/report_links.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/html_table.hpp"
#include "analysis/report_charts.hpp"
#include "analysis/vocabulary.hpp"
#include "base/error.hpp"
#include "output/html.hpp"

namespace hookline {

void ReportLinks::gather(const TickBlock& block) {
  attendance_.note(block);
  for (const LinkSample& link : block.links) {
    if (link.seat >= seats_.size() || block.end_tick() <= recording_.go_tick()) continue;
    seats_[link.seat].totals.add(link);
    seats_[link.seat].samples.emplace_back(block.end_tick(), link);
  }
}

std::string ReportLinks::section() const {
  if (seats_.empty()) return {};
  std::string markup = "<h2>Connections</h2>\n";
  if (std::ranges::all_of(seats_, [](const Seat& seat) { return seat.samples.empty(); })) {
    return markup + "<p>This recording does not say how they fared.</p>\n" + table();
  }
  const auto round_trip = [](const LinkSample& link) {
    return link.round_trip_ms == LinkSample::kUnheard ? std::nullopt
                                                      : std::optional<double>(link.round_trip_ms);
  };
  const auto late = [](const LinkSample& link) { return std::optional<double>(link.late_inputs); };
  return markup +
         "<p>As the server saw them. Loss is of the packets to it, and a late input is replaced by "
         "the one before.</p>\n" +
         table() + chart("Round trip, ms", 100, round_trip) +
         chart("Late inputs a second", 10, late);
}

std::string ReportLinks::table() const {
  const auto in_ms = [](std::optional<int> time) { return time ? text(*time, " ms") : "-"; };
  HtmlTable table({"Name", "Standing", ">Median round trip", ">Worst second", ">Loss",
                   ">Late inputs", ">Stand-in drove"});
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const LinkTotals& totals = seats_[seat].totals;
    const std::optional loss = totals.loss();
    table.add_row(seat_classes(seat),
                  {name_markup(recording_.options(), seat),
                   text(kStandings.at(static_cast<std::size_t>(attendance_.standing(seat))),
                        attendance_.was_driven_by_program(seat) ? ", by a program" : ""),
                   in_ms(totals.median_round_trip_ms()), in_ms(totals.worst_round_trip_ms()),
                   loss ? fmt::format("{:.1f}%", 100 * *loss) : "-",
                   seats_[seat].samples.empty() ? "-" : text(totals.late_inputs()),
                   fmt::format("{:.1f} s", attendance_.stand_in_ticks(seat) / double{kTickRate})});
  }
  return std::move(table).finish();
}

// Where samples must be left out, the worst stay.
std::string ReportLinks::chart(const std::string& title, double least_top,
                               std::optional<double> (*value_of)(const LinkSample&)) const {
  constexpr std::size_t kMostPoints = 500;
  std::vector<std::vector<ChartPoint>> lines;
  double top = least_top;
  for (const Seat& seat : seats_) {
    std::vector<ChartPoint>& line = lines.emplace_back();
    const std::size_t group = seat.samples.size() / kMostPoints + 1;
    for (std::size_t count = 0; const auto& [tick, link] : seat.samples) {
      const std::optional value = value_of(link);
      if (!value) continue;
      if (count++ % group == 0) line.push_back({race_seconds(recording_, tick), *value});
      line.back().y = std::max(line.back().y, *value);
      top = std::max(top, *value);
    }
  }
  Chart chart(kChartWidth, 170,
              ChartAxis::from_zero("Seconds", race_seconds(recording_, recording_.ticks()), 12),
              ChartAxis::from_zero(title, 1.05 * top, 4));
  for (std::size_t seat = 0; seat < lines.size(); ++seat) {
    chart.add_line(seat_classes(seat), html_text(car_name(recording_.options(), seat)),
                   std::move(lines[seat]));
  }
  return std::move(chart).finish(title);
}

}  // namespace hookline
