#ifndef HOOKLINE_OPERATIONS_PAGE_HPP
#define HOOKLINE_OPERATIONS_PAGE_HPP

#include "output/table.hpp"

namespace hookline {

struct PageSection {
  std::string title;
  Table table;
  std::vector<std::string> hidden_columns;
  std::string note;  // shown in place of an empty table
};

// A page with no script, which reloads itself. A column named "recording" becomes links.
std::string page_html(const std::vector<PageSection>& sections);

}  // namespace hookline

#endif
