#include "operations/page.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "output/html.hpp"

namespace hookline {
namespace {

constexpr std::string_view kPageHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="10">
<title>Hookline</title>
<style>
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
body { max-width: 64rem; margin: 0 auto; padding: 1rem }
h2 { margin: 1.6rem 0 .4rem; font-size: 1.15rem }
section { overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { padding: .25rem .6rem; text-align: left; white-space: nowrap; unicode-bidi: isolate }
th { border-bottom: 2px solid #e8792b }
tbody tr:nth-child(even) { background: #8882 }
.number { text-align: right; font-variant-numeric: tabular-nums }
p { opacity: .7 }
</style>
<h1>Hookline</h1>
)";

std::string cell_html(const Cell& cell, const std::string& column) {
  const std::string words = html_text(shown(cell, column));
  if (column != "recording" || words.empty()) return words;
  return text("<a href=\"recordings/", words, "\" download>Download</a>");
}

std::string section_html(const PageSection& section) {
  const Table& table = section.table;
  if (table.rows.empty()) return text("<p>", html_text(section.note), "</p>\n");
  std::string head;
  std::vector<std::string> rows(table.rows.size());
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    if (std::ranges::count(section.hidden_columns, name) != 0) continue;
    const bool is_numeric =
        std::ranges::any_of(table.rows, [&](const Row& row) { return is_number(row[column]); });
    const std::string_view style = is_numeric ? " class=\"number\">" : ">";
    head += text("<th", style, heading_of(name));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] += text("<td", style, cell_html(table.rows[row][column], name));
    }
  }
  std::string html = text("<table>\n<thead><tr>", head, "\n<tbody>\n");
  for (const std::string& row : rows) html += text("<tr>", row, "\n");
  return html + "</table>\n";
}

}  // namespace

std::string page_html(const std::vector<PageSection>& sections) {
  std::string html(kPageHead);
  for (const PageSection& section : sections) {
    html += text("<section>\n<h2>", html_text(section.title), "</h2>\n", section_html(section),
                 "</section>\n");
  }
  return html + "</html>\n";
}

}  // namespace hookline
