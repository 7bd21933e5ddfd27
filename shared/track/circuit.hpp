#ifndef HOOKLINE_TRACK_CIRCUIT_HPP
#define HOOKLINE_TRACK_CIRCUIT_HPP

#include <span>
#include <string>

#include "track/track.hpp"

namespace hookline {

// One row of a centre-line survey, in metres on a map: x to the east and y to the north.
struct CentrePoint {
  float x = 0;
  float y = 0;
  float right_width = 0;
  float left_width = 0;
};

// What a survey's numbers are multiplied by.
struct SurveyScale {
  float places = 1;
  float widths = 1;
};

// Builds a walled, closed track from a centre line, with everything that each mode needs.
Track build_circuit(std::string name, std::span<const CentrePoint> centre_line);

}  // namespace hookline

#endif
