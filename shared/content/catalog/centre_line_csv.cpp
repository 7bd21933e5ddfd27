#include "catalog/centre_line_csv.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <optional>
#include <sstream>

#include "base/error.hpp"
#include "track/road_size.hpp"

namespace hookline {
namespace {

constexpr std::size_t kMostRows = 200'000;
constexpr std::size_t kLongestLine = 8000;
constexpr std::array<std::string_view, 4> kColumnNames{"x", "y", "right width", "left width"};

using Cells = std::vector<std::string>;
using Columns = std::array<std::size_t, kColumnNames.size()>;

std::vector<std::string_view> lines_of(std::string_view contents, const std::string& origin) {
  if (contents.starts_with("\xEF\xBB\xBF")) contents.remove_prefix(3);
  std::vector<std::string_view> lines;
  while (!contents.empty()) {
    const std::size_t end = std::min(contents.find_first_of("\r\n"), contents.size());
    lines.push_back(contents.substr(0, end));
    if (end > kLongestLine) {
      refuse(origin, ":", lines.size(), ": the line is longer than the limit of ", kLongestLine,
             " bytes");
    }
    if (lines.size() > kMostRows) {
      refuse(origin, ": the file has more lines than the limit of ", kMostRows);
    }
    contents.remove_prefix(end);
    contents.remove_prefix(
        contents.starts_with("\r\n") ? 2 : std::min<std::size_t>(contents.size(), 1));
  }
  return lines;
}

Cells cells_of(std::string_view line, char separator) {
  const auto add_cell = [](void* cell, std::size_t size, void* cells) {
    static_cast<Cells*>(cells)->emplace_back(size == 0 ? "" : static_cast<const char*>(cell), size);
  };
  Cells cells;
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_parse(&parser, line.data(), line.size(), add_cell, nullptr, &cells);
  csv_fini(&parser, add_cell, nullptr, &cells);
  csv_free(&parser);
  if (separator != ' ') return cells;
  std::erase(cells, "");
  if (cells.size() > 1 && cells.front() == "#") {
    cells.erase(cells.begin());
    cells.front() = text("#", cells.front());
  }
  return cells;
}

// With a decimal point or a decimal comma.
std::optional<float> number_in(std::string cell) {
  std::erase(cell, ' ');
  if (cell.starts_with('+')) cell.erase(0, 1);
  constexpr std::string_view kMinusSign = "\xE2\x88\x92";  // as Nordic spreadsheets write it
  for (std::size_t at = 0; (at = cell.find(kMinusSign, at)) != std::string::npos;) {
    cell.replace(at, kMinusSign.size(), 1, '-');
  }
  std::ranges::replace(cell, ',', '.');
  float value = 0;
#ifdef __EMSCRIPTEN__  // whose from_chars reads only whole numbers
  if (!(std::istringstream(cell) >> value).eof()) return std::nullopt;
#else
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (error != std::errc{} || end != cell.data() + cell.size()) return std::nullopt;
#endif
  return value;
}

std::size_t count_numbers(const Cells& cells) {
  return std::ranges::count_if(cells,
                               [](const std::string& cell) { return number_in(cell).has_value(); });
}

// The one that splits the lines into the most numbers. Commas come after semicolons and tabs
// because files that use those often have decimal commas.
char separator_of(const std::vector<std::string_view>& lines) {
  const std::span sample = std::span(lines).first(std::min<std::size_t>(lines.size(), 100));
  const auto score = [&](char separator) {
    std::size_t numbers = 0;
    for (const std::string_view line : sample) {
      numbers += std::min(count_numbers(cells_of(line, separator)), kColumnNames.size());
    }
    return numbers;
  };
  return std::ranges::max(std::array{';', '\t', ',', '|', ' '}, {}, score);
}

// A spreadsheet's error, such as #N/A, begins with the same sign, but stands in a row of numbers.
bool is_comment(const Cells& cells) {
  return cells.front().starts_with('#') &&
         (count_numbers(cells) + 1 < kColumnNames.size() || number_in(cells.front().substr(1)));
}

std::optional<std::size_t> column_named(std::string_view heading) {
  std::string letters;
  for (const char letter : heading) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalpha(byte) != 0) letters += static_cast<char>(std::tolower(byte));
  }
  if (letters == "x" || letters == "xm") return 0;
  if (letters == "y" || letters == "ym") return 1;
  if (letters.find("right") != std::string::npos) return 2;
  if (letters.find("left") != std::string::npos) return 3;
  return std::nullopt;
}

class CentreLineReader {
 public:
  CentreLineReader(const std::string& origin, SurveyScale scale) : origin_(origin), scale_(scale) {}

  void read(const Cells& cells) {
    ++line_;
    if (std::ranges::all_of(cells, &std::string::empty) || read_header(cells) ||
        is_comment(cells)) {
      return;
    }
    if (points_.empty() && count_numbers(cells) < (columns_ ? 1 : 2)) {
      if (!columns_ && cells.size() - std::ranges::count(cells, "") >= kColumnNames.size()) {
        unknown_header_ = line_;
      }
      return;  // a title, or a row of units
    }
    if (!columns_) take_columns_in_order(cells);
    const float far = kMaxCoordinate / 2 / scale_.places;
    const auto place = [&](std::size_t column) {
      return value_in(cells, column, -far, far) * scale_.places;
    };
    const auto width = [&](std::size_t column) {
      return value_in(cells, column, 0, 50 / scale_.widths) * scale_.widths;
    };
    points_.push_back({place(0), place(1), width(2), width(3)});
    narrowest_ =
        std::min(narrowest_, {points_.back().left_width + points_.back().right_width, line_});
  }

  std::vector<CentrePoint> points() && {
    if (points_.empty()) refuse(origin_, ": found no rows of x, y, right width and left width");
    check_road_width(narrowest_.first, text(origin_, ":", narrowest_.second));
    return std::move(points_);
  }

 private:
  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    refuse(origin_, ":", line_, ": ", parts...);
  }

  bool read_header(const Cells& cells) {
    std::array<std::vector<std::size_t>, kColumnNames.size()> found;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (const auto column = column_named(cells[i])) found[*column].push_back(i);
    }
    if (found[0].empty() || found[1].empty()) return false;
    Columns columns{};
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (found[column].size() != 1) {
        fail("the header must name one column for the ", kColumnNames[column],
             ", as in x_m,y_m,w_tr_right_m,w_tr_left_m");
      }
      columns[column] = found[column].front();
    }
    columns_ = columns;
    return true;
  }

  void take_columns_in_order(const Cells& cells) {
    if (unknown_header_ != 0) {
      refuse(origin_, ":", unknown_header_,
             ": these column names are not known; use x_m,y_m,w_tr_right_m,w_tr_left_m");
    }
    if (count_numbers(cells) > kColumnNames.size()) {
      fail(
          "with more than four columns, a header must name x_m, y_m, w_tr_right_m and w_tr_left_m");
    }
    columns_ = Columns{0, 1, 2, 3};
  }

  float value_in(const Cells& cells, std::size_t column, float low, float high) {
    const std::size_t index = columns_.value_or(Columns{})[column];
    if (index >= cells.size() || cells[index].empty()) {
      fail("the ", kColumnNames[column], " is missing");
    }
    const std::string& cell = cells[index];
    const auto value = number_in(cell);
    if (!value || !(*value >= low && *value <= high)) {
      fail("the ", kColumnNames[column], " must be a plain number from ", low, " to ", high,
           ", not ", in_quotes(cell));
    }
    if (const std::size_t mark = cell.find_first_of(".,"); mark != std::string::npos) {
      if (decimal_mark_ != 0 && cell[mark] != decimal_mark_) {
        fail(in_quotes(cell),
             " is ambiguous, because the file has numbers with points and with commas; remove "
             "thousands separators");
      }
      decimal_mark_ = cell[mark];
    }
    return *value;
  }

  const std::string& origin_;
  SurveyScale scale_;
  std::size_t line_ = 0;
  std::pair<float, std::size_t> narrowest_{kNarrowestRoad, 0};  // a width, and its line
  std::size_t unknown_header_ = 0;
  std::optional<Columns> columns_;
  char decimal_mark_ = 0;
  std::vector<CentrePoint> points_;
};

}  // namespace

std::vector<CentrePoint> parse_centre_line(std::string_view contents, const std::string& origin,
                                           SurveyScale scale) {
  const std::vector lines = lines_of(contents, origin);
  const char separator = separator_of(lines);
  CentreLineReader reader(origin, scale);
  for (const std::string_view line : lines) reader.read(cells_of(line, separator));
  return std::move(reader).points();
}

}  // namespace hookline
