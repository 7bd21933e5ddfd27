#ifndef HOOKLINE_CATALOG_CENTRE_LINE_CSV_HPP
#define HOOKLINE_CATALOG_CENTRE_LINE_CSV_HPP

#include <string>
#include <string_view>
#include <vector>

#include "track/circuit.hpp"

namespace hookline {

// Reads x, y, right width and left width: in that order, or as a header names them.
std::vector<CentrePoint> parse_centre_line(std::string_view contents, const std::string& origin,
                                           SurveyScale scale = {});

}  // namespace hookline

#endif
