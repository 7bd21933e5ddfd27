#ifndef HOOKLINE_ANALYSIS_CORNERS_HPP
#define HOOKLINE_ANALYSIS_CORNERS_HPP

#include <vector>

#include "sim/route.hpp"

namespace hookline {

// A stretch of road that keeps turning one way. Distances are in metres from the start line.
struct Corner {
  float entry = 0;
  float exit = 0;
  float apex = 0;  // where half of the turning is done
  std::uint16_t apex_node = 0;
  bool turns_left = false;
};

// In the order in which they are driven, and numbered from 1 in that order.
std::vector<Corner> corners_of(const Track& track, const Route& route);

// The number of the one that a distance lies in or just around; 0 on a straight.
std::size_t corner_at(const std::vector<Corner>& corners, float distance);

}  // namespace hookline

#endif
