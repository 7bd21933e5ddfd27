#include "analysis/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace hookline {
namespace {

constexpr double kLeftMargin = 46;
constexpr double kTopMargin = 26;
constexpr double kBottomMargin = 40;

}  // namespace

std::string path_data(std::span<const ChartPoint> points) {
  std::string data;
  for (const ChartPoint& point : points) {
    fmt::format_to(std::back_inserter(data), "{}{} {}",
                   data.empty() || point.is_after_gap ? 'M' : ' ', std::round(point.x * 10) / 10,
                   std::round(point.y * 10) / 10);
  }
  return data;
}

ChartAxis ChartAxis::from_zero(std::string title, double high, int marks) {
  ChartAxis axis{std::move(title), 0, std::max(high, 1.0)};
  const double least = axis.end / marks;
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double step = power * (least <= power       ? 1
                               : least <= 2 * power ? 2
                               : least <= 5 * power ? 5
                                                    : 10);
  for (int mark = 0; mark * step <= axis.end; ++mark) {
    axis.marks.push_back({mark * step, fmt::format("{:g}", mark * step)});
  }
  return axis;
}

Chart::Chart(int width, int height, ChartAxis x, ChartAxis y, int room_for_labels)
    : width_(width),
      height_(height),
      right_(width - 20 - room_for_labels),
      x_(std::move(x)),
      y_(std::move(y)) {
  const double bottom = height - kBottomMargin;
  for (const ChartAxis::Mark& mark : x_.marks) {
    body_ += fmt::format(
        "<path class='grid' d='M{0:.1f} {1}V{2}'/><text x='{0:.1f}' y='{3}' "
        "text-anchor='middle'>{4}</text>\n",
        placed({mark.value, 0}).x, kTopMargin, bottom, bottom + 16, mark.label);
  }
  for (const ChartAxis::Mark& mark : y_.marks) {
    body_ += fmt::format(
        "<path class='grid' d='M{1} {0:.1f}H{2}'/><text x='{3}' y='{0:.1f}' dy='4' "
        "text-anchor='end'>{4}</text>\n",
        placed({0, mark.value}).y, kLeftMargin, right_, kLeftMargin - 8, mark.label);
  }
  body_ +=
      fmt::format("<text x='{}' y='{}' text-anchor='end'>{}</text><text x='6' y='14'>{}</text>\n",
                  right_, height - 6, x_.title, y_.title);
}

ChartPoint Chart::placed(ChartPoint point) const {
  const auto share = [](const ChartAxis& axis, double value) {
    return std::clamp((value - axis.start) / (axis.end - axis.start), 0.0, 1.0);
  };
  return {std::lerp(kLeftMargin, right_, share(x_, point.x)),
          std::lerp(height_ - kBottomMargin, kTopMargin, share(y_, point.y)), point.is_after_gap};
}

void Chart::add_line(std::string_view classes, std::string_view title,
                     std::vector<ChartPoint> points) {
  for (ChartPoint& point : points) point = placed(point);
  body_ += fmt::format("<path class='line {}' d='{}'><title>{}</title></path>\n", classes,
                       path_data(points), title);
}

void Chart::add_label(std::string_view classes, std::string_view label, double y) {
  body_ += fmt::format("<text class='{}' x='{}' y='{:.1f}' dy='4'>{}</text>\n", classes, right_ + 8,
                       placed({0, y}).y, label);
}

void Chart::add_marker(std::string_view label, double x) {
  const ChartPoint foot = placed({x, y_.start});
  body_ +=
      fmt::format("<text class='corner' x='{:.1f}' y='{:.1f}' text-anchor='middle'>{}</text>\n",
                  foot.x, foot.y - 6, label);
}

std::string Chart::finish(std::string_view description) && {
  return fmt::format(
      "<div class='pan'><svg role='img' aria-label='{0}' viewBox='0 0 {1} {2}' "
      "style='min-width:calc(.7*{1}px)'>\n{3}</svg></div>\n",
      description, width_, height_, body_);
}

}  // namespace hookline
