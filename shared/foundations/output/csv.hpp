#ifndef HOOKLINE_OUTPUT_CSV_HPP
#define HOOKLINE_OUTPUT_CSV_HPP

#include <string>
#include <string_view>

namespace hookline {

// Text as a cell, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view words);

}  // namespace hookline

#endif
