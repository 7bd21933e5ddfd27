#include "output/csv.hpp"

#include <iomanip>
#include <sstream>

namespace hookline {

std::string csv_text(std::string_view words) {
  std::string cell(words.find_first_of("=+-@\t\r") == 0 ? "'" : "");
  cell += words;
  // Where the separator is a semicolon, an unquoted one would begin a new cell.
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  std::ostringstream quoted;
  quoted << std::quoted(cell, '"', '"');
  return quoted.str();
}

}  // namespace hookline
