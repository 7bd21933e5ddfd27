#ifndef HOOKLINE_ANALYSIS_HTML_TABLE_HPP
#define HOOKLINE_ANALYSIS_HTML_TABLE_HPP

#include <string>
#include <string_view>
#include <vector>

namespace hookline {

class HtmlTable {
 public:
  // A heading that begins with '>' is of a column of numbers, which are aligned to the right.
  explicit HtmlTable(const std::vector<std::string>& headings);

  // The cells are markup.
  void add_row(std::string_view classes, const std::vector<std::string>& cells);
  std::string finish() &&;

 private:
  std::vector<bool> is_numeric_;
  std::string markup_;
};

}  // namespace hookline

#endif
