#include "output/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "output/csv.hpp"

namespace hookline {

const Cell& Table::at(const Row& row, std::string_view column) const {
  return row.at(std::ranges::find(columns, column) - columns.begin());
}

std::string heading_of(std::string column) {
  if (column.ends_with("_s")) column.resize(column.size() - 2);
  std::ranges::replace(column, '_', ' ');
  if (!column.empty()) column.front() = static_cast<char>(std::toupper(column.front()));
  return column;
}

std::string shown(const Cell& cell, const std::string& column) {
  constexpr std::size_t kKeyDigits = 12;
  if (const auto* words = std::get_if<std::string>(&cell)) {
    return printable(column == "key" ? words->substr(0, kKeyDigits) : *words);
  }
  if (const auto* real = std::get_if<double>(&cell)) {
    return column.ends_with("_s") ? time_text(*real) : fmt::format("{:.2f}", *real);
  }
  return is_number(cell) ? text(std::get<long long>(cell)) : "";
}

bool is_number(const Cell& cell) {
  return std::holds_alternative<double>(cell) || std::holds_alternative<long long>(cell);
}

std::string table_text(const Table& table) {
  std::vector<std::string> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::vector cells{heading_of(table.columns[column])};
    bool is_numeric = false;
    for (const Row& row : table.rows) {
      cells.push_back(shown(row[column], table.columns[column]));
      is_numeric = is_numeric || is_number(row[column]);
    }
    std::size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, cell.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
      lines[line] += is_numeric ? fmt::format("{:>{}}  ", cells[line], width)
                                : fmt::format("{:<{}}  ", cells[line], width);
    }
  }
  std::string all;
  for (const std::string& line : lines) {
    all += text(line.substr(0, line.find_last_not_of(' ') + 1), "\n");
  }
  return all;
}

std::string table_csv(const Table& table) {
  const auto cell_text = []<class Value>(const Value& value) -> std::string {
    if constexpr (std::is_same_v<Value, std::string>) return csv_text(value);
    if constexpr (std::is_arithmetic_v<Value>) return fmt::to_string(value);
    return {};
  };
  std::string all = fmt::format("{}\n", fmt::join(table.columns, ","));
  for (const Row& row : table.rows) {
    for (const Cell& cell : row) all += text(std::visit(cell_text, cell), ",");
    all.back() = '\n';
  }
  return all;
}

Json table_json(const Table& table) {
  const auto cell_json = []<class Value>(const Value& value) -> Json {
    if constexpr (std::is_same_v<Value, std::monostate>) {
      return nullptr;
    } else {
      return value;
    }
  };
  Json rows = Json::array();
  for (const Row& row : table.rows) {
    Json& object = rows.emplace_back();
    for (std::size_t column = 0; column < row.size(); ++column) {
      object[table.columns[column]] = std::visit(cell_json, row[column]);
    }
  }
  return rows;
}

Table table_from(const Json& rows) {
  Table table;
  if (rows.empty()) return table;
  for (const auto& entry : rows.front().items()) table.columns.push_back(entry.key());
  for (const Json& object : rows) {
    Row& row = table.rows.emplace_back();
    for (const std::string& column : table.columns) {
      const Json& value = object.at(column);
      Cell& cell = row.emplace_back();
      if (value.is_string()) cell = value.get<std::string>();
      if (value.is_number_integer()) cell = value.get<long long>();
      if (value.is_number_float()) cell = value.get<double>();
    }
  }
  return table;
}

}  // namespace hookline
