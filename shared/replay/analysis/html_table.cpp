#include "analysis/html_table.hpp"

#include "base/error.hpp"

namespace hookline {

HtmlTable::HtmlTable(const std::vector<std::string>& headings)
    : markup_("<div class='scroll'><table><thead><tr>") {
  for (const std::string& heading : headings) {
    is_numeric_.push_back(heading.starts_with('>'));
    markup_ +=
        is_numeric_.back() ? text("<th class='n'>", heading.substr(1)) : text("<th>", heading);
  }
  markup_ += "</thead><tbody>\n";
}

void HtmlTable::add_row(std::string_view classes, const std::vector<std::string>& cells) {
  markup_ += text("<tr class='", classes, "'>");
  for (std::size_t column = 0; column < cells.size(); ++column) {
    markup_ += text(is_numeric_[column] ? "<td class='n'>" : "<td>", cells[column]);
  }
  markup_ += '\n';
}

std::string HtmlTable::finish() && { return std::move(markup_) + "</tbody></table></div>\n"; }

}  // namespace hookline
