#ifndef HOOKLINE_ANALYSIS_REPORT_CHARTS_HPP
#define HOOKLINE_ANALYSIS_REPORT_CHARTS_HPP

#include "analysis/chart.hpp"
#include "analysis/corners.hpp"
#include "analysis/laps.hpp"

namespace hookline {

inline constexpr int kChartWidth = 1000;

// What marks one seat's lines, labels and rows on the page.
std::string seat_classes(std::size_t seat);
// With its colour.
std::string name_markup(const RaceOptions& options, std::size_t car);

// An event that a report lists.
struct Incident {
  Event event;
  std::optional<std::uint8_t> cause;
};

// The pictures of a report, as SVG. Their size is bounded, however long the race.
class ReportCharts {
 public:
  ReportCharts(const Recording& recording, const Track& track, const LapRecord& laps);

  // Otherwise the map has each car's fastest lap.
  bool maps_whole_race() const { return stride_ <= kLongestMapStride; }
  // Marks hits, crashes and respawns.
  std::string map(std::span<const Incident> incidents);
  // The lap and the corner.
  std::string place_of(const Event& event);
  std::string positions() const;
  std::string gaps() const;
  std::string lap_speeds() const;
  std::string race_speed(std::size_t seat) const;

 private:
  static constexpr std::uint32_t kLongestMapStride = 2 * kTicksPerPose;

  struct Drive {
    std::vector<CarMotion> race;  // every `stride_` ticks from "go" to its finish
    std::vector<CarMotion>
        fastest_lap;  // or all of it, without a lap; distances are within the lap
  };

  void sample_race();
  void sample_fastest_lap(std::size_t seat);
  std::string road() const;
  std::string marks(std::span<const Incident> incidents, float unit_size);
  std::string corner_numbers(float unit_size) const;
  ChartAxis laps_axis() const;
  // When a seat got that many laps into the race, in ticks.
  std::optional<double> reaches(std::size_t seat, int lap, double share) const;
  std::string name(std::size_t seat) const;

  const Recording& recording_;
  const Track& track_;
  const LapRecord& laps_;
  PoseReader poses_;
  std::vector<Corner> corners_;
  float start_distance_ = 0;
  float lap_length_ = 0;
  std::uint32_t stride_;
  float top_speed_ = 0;
  std::vector<Drive> drives_;
};

}  // namespace hookline

#endif
