#include "track/road_size.hpp"

#include "base/error.hpp"
#include "track/track.hpp"

namespace hookline {
namespace {

constexpr std::string_view kHowToScale = "with --scale or a stage file's `scale`";

std::string advice_to_grow(float size, float needed) {
  if (size * kMostScale < needed) return "";
  const auto tenths = static_cast<int>(10 * needed / size) + 1;
  return text("; make it at least ", static_cast<float>(tenths) / 10, " times as large, ",
              kHowToScale);
}

}  // namespace

void check_road_length(std::span<const Vec3> points, bool closed) {
  constexpr float kLongest = kMaxRoutePoints * kRouteSpacing;
  const float shortest = closed ? 150 : 50;
  float total = closed ? length(flat(points.front() - points.back())) : 0;
  for (std::size_t i = 1; i < points.size(); ++i) total += length(flat(points[i] - points[i - 1]));
  const std::string found = text(closed ? "the lap is " : "the road is ", total, " m long, and ");
  if (total < shortest) {
    refuse(found, "cars need at least ", shortest, " m", advice_to_grow(total, shortest));
  }
  if (total > kLongest) {
    refuse(found, "the limit is ", kLongest, " m; make it smaller ", kHowToScale);
  }
}

void check_road_width(float width, std::string_view where) {
  if (width < kNarrowestRoad) {
    refuse(where, ": the road is ", width, " m wide here, and cars need at least ", kNarrowestRoad,
           " m", advice_to_grow(width, kNarrowestRoad));
  }
}

}  // namespace hookline
