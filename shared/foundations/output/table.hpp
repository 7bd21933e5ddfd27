#ifndef HOOKLINE_OUTPUT_TABLE_HPP
#define HOOKLINE_OUTPUT_TABLE_HPP

#include <string>
#include <variant>
#include <vector>

#include "output/formats.hpp"

namespace hookline {

using Cell = std::variant<std::monostate, std::string, long long, double>;
using Row = std::vector<Cell>;

// Rows that can be shown to a person, a spreadsheet or a program. A column whose name ends in "_s"
// holds seconds, and one named "key" holds public keys.
struct Table {
  const Cell& at(const Row& row, std::string_view column) const;

  std::vector<std::string> columns;
  std::vector<Row> rows;
};

// For a person: "best_lap_s" as "Best lap", numbers rounded and keys cut short.
std::string heading_of(std::string column);
std::string shown(const Cell& cell, const std::string& column);
bool is_number(const Cell& cell);

std::string table_text(const Table& table);
std::string table_csv(const Table& table);
// An array with an object for each row, and back.
Json table_json(const Table& table);
Table table_from(const Json& rows);

}  // namespace hookline

#endif
