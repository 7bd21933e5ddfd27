#ifndef HOOKLINE_ANALYSIS_CHART_HPP
#define HOOKLINE_ANALYSIS_CHART_HPP

#include <span>
#include <string>
#include <vector>

namespace hookline {

struct ChartPoint {
  double x = 0;
  double y = 0;
  bool is_after_gap = false;
};

// SVG path data, to a tenth of a unit.
std::string path_data(std::span<const ChartPoint> points);

struct ChartAxis {
  struct Mark {
    double value = 0;
    std::string label;
  };

  // From 0, with about `marks` round numbers.
  static ChartAxis from_zero(std::string title, double high, int marks);

  std::string title;
  double start = 0;  // at the left or the bottom
  double end = 1;
  std::vector<Mark> marks;
};

// Lines over a grid, as inline SVG that a narrow screen pans. Classes and labels are markup.
class Chart {
 public:
  Chart(int width, int height, ChartAxis x, ChartAxis y, int room_for_labels = 0);

  void add_line(std::string_view classes, std::string_view title, std::vector<ChartPoint> points);
  // To the right of the grid.
  void add_label(std::string_view classes, std::string_view label, double y);
  // Inside the grid, at its foot.
  void add_marker(std::string_view label, double x);
  std::string finish(std::string_view description) &&;

 private:
  ChartPoint placed(ChartPoint point) const;

  int width_;
  int height_;
  double right_;
  ChartAxis x_;
  ChartAxis y_;
  std::string body_;
};

}  // namespace hookline

#endif
