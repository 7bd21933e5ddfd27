#include "toml/toml_table.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <sstream>

#include "system/files.hpp"
#include "toml/toml_library.hpp"

namespace hookline {
namespace {

const toml::table& as_table(const void* table) { return *static_cast<const toml::table*>(table); }

std::optional<float> number_in(const toml::node& node, float low, float high) {
  if (!node.is_number()) return std::nullopt;
  const double value =
      node.is_integer() ? static_cast<double>(node.ref<std::int64_t>()) : node.ref<double>();
  if (!(std::abs(value) < 1e30)) return std::nullopt;
  const auto narrowed = static_cast<float>(value);
  return narrowed >= low && narrowed <= high ? std::optional(narrowed) : std::nullopt;
}

// Nothing unless `node` is a list of which `convert` accepts every element.
template <class Value, class Convert>
std::optional<std::vector<Value>> list_in(const toml::node& node, Convert convert) {
  if (!node.is_array()) return std::nullopt;
  std::vector<Value> values;
  for (const toml::node& element : *node.as_array()) {
    std::optional<Value> value = convert(element);
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  return values;
}

std::optional<std::vector<float>> numbers_in(const toml::node& node, std::size_t count, float low,
                                             float high) {
  auto values = list_in<float>(
      node, [&](const toml::node& element) { return number_in(element, low, high); });
  return values && (count == 0 || values->size() == count) ? values : std::nullopt;
}

template <class Number>
std::string shortest(Number value) {
  std::array<char, 32> digits{};
  char* const begin = digits.data();
  const std::string written(begin, std::to_chars(begin, begin + digits.size(), value).ptr);
  return written.find_first_of(".e") == std::string::npos ? written + ".0" : written;
}

// toml++ recurses once per part of a dotted key, without a limit.
void refuse_long_lines(std::string_view contents, const std::string& origin) {
  constexpr std::size_t kLongestLine = 8000;
  std::size_t line = 1;
  for (std::size_t start = 0; start < contents.size(); ++line) {
    const std::size_t end = std::min(contents.find('\n', start), contents.size());
    if (end - start > kLongestLine) {
      refuse(origin, ":", line, ": the line is longer than the limit of ", kLongestLine, " bytes");
    }
    start = end + 1;
  }
}

}  // namespace

struct TomlTable::Document {
  std::string origin;
  toml::table root;
  std::map<const void*, std::set<std::string, std::less<>>> asked;  // the keys looked up, by table
};

struct TomlTable::Node {
  const TomlTable& table;
  std::string_view key;
  const toml::node* node;

  // Nothing if the key is absent; refuses it if `convert` gives nothing.
  template <class Convert>
  auto as(std::string_view expected, Convert convert) const -> decltype(convert(*node)) {
    if (node == nullptr) return std::nullopt;
    auto value = convert(*node);
    if (!value) table.refuse_key(key, text("must be ", expected));
    return value;
  }
};

TomlTable::TomlTable(std::shared_ptr<Document> document, const void* table, std::string name)
    : document_(std::move(document)), table_(table), name_(std::move(name)) {}

TomlTable TomlTable::parse(std::string_view contents, std::string origin) {
  constexpr std::size_t kMaxTomlBytes = 2U << 20U;  // parsed, it is up to 70 times as large
  if (contents.size() > kMaxTomlBytes) {
    refuse(origin, ": the file is larger than the limit of ", kMaxTomlBytes >> 20U, " MiB");
  }
  refuse_long_lines(contents, origin);
  auto document = std::make_shared<Document>();
  try {
    document->root = toml::parse(contents);
  } catch (const toml::parse_error& error) {
    refuse(origin, ":", error.source().begin.line, ": ", error.description());
  }
  document->origin = std::move(origin);
  const toml::table* root = &document->root;
  return {std::move(document), root, ""};
}

TomlTable TomlTable::read(const std::filesystem::path& file) {
  return parse(read_text_file(file), file.string());
}

std::string TomlTable::where(std::string_view key) const {
  const toml::node* node = as_table(table_).get(key);
  return text(document_->origin, ":",
              std::max((node != nullptr ? *node : as_table(table_)).source().begin.line, 1U));
}

void TomlTable::refuse_key(std::string_view key, std::string_view problem) const {
  refuse(where(key), ": ", in_quotes(key), " ", problem);
}

TomlTable::Node TomlTable::find(std::string_view key) const {
  document_->asked[table_].emplace(key);
  return {*this, key, as_table(table_).get(key)};
}

void TomlTable::check_name(std::string_view key, std::string_view name) const {
  if (!is_plain_name(name)) refuse_key(key, text("must be ", kPlainName));
}

bool TomlTable::has(std::string_view key) const { return as_table(table_).contains(key); }

bool TomlTable::is_list(std::string_view key) const { return as_table(table_)[key].is_array(); }

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> keys;
  for (const auto& entry : as_table(table_)) keys.emplace_back(entry.first.str());
  return keys;
}

std::optional<std::variant<bool, double, std::string>> TomlTable::scalar(
    std::string_view key) const {
  using Scalar = std::optional<std::variant<bool, double, std::string>>;
  return find(key).as("a number, true, false or text in quotes",
                      [](const toml::node& node) -> Scalar {
                        if (node.is_boolean()) return node.ref<bool>();
                        if (node.is_string()) return node.ref<std::string>();
                        const std::optional number = node.value<double>();
                        return number && std::isfinite(*number) ? Scalar(*number) : std::nullopt;
                      });
}

std::optional<float> TomlTable::number(std::string_view key, float low, float high) const {
  return find(key).as(text("a number from ", low, " to ", high),
                      [&](const toml::node& node) { return number_in(node, low, high); });
}

std::optional<int> TomlTable::integer(std::string_view key, int low, int high) const {
  return find(key).as(text("a whole number from ", low, " to ", high), [&](const toml::node& node) {
    const auto value = node.value_exact<std::int64_t>();
    return value && *value >= low && *value <= high ? std::optional(static_cast<int>(*value))
                                                    : std::nullopt;
  });
}

std::optional<bool> TomlTable::flag(std::string_view key) const {
  return find(key).as("true or false",
                      [](const toml::node& node) { return node.value_exact<bool>(); });
}

std::optional<std::string> TomlTable::string(std::string_view key) const {
  return find(key).as("text in quotes",
                      [](const toml::node& node) { return node.value_exact<std::string>(); });
}

std::optional<std::vector<std::string>> TomlTable::strings(std::string_view key) const {
  return find(key).as("a list of names in quotes", [](const toml::node& node) {
    return list_in<std::string>(
        node, [](const toml::node& element) { return element.value_exact<std::string>(); });
  });
}

std::optional<std::filesystem::path> TomlTable::file(std::string_view key) const {
  std::optional name = string(key);
  if (!name) return std::nullopt;
  if (name->empty() || *name != printable(*name)) refuse_key(key, "must be a file's name");
  std::ranges::replace(*name, '\\', '/');
  const std::filesystem::path document(document_->origin);
  const std::filesystem::path given = std::filesystem::path(*name).lexically_normal();
  const bool is_in_stages =
      absolute(document).lexically_normal().parent_path().filename() == "stages";
  if (given.is_absolute() ||
      std::count(given.begin(), given.end(), "..") > (is_in_stages ? 1 : 0)) {
    refuse_key(key, text("is ", in_quotes(*name),
                         ", which leaves this file's folder; copy or link it into the folder"));
  }
  return document.parent_path() / given;
}

std::optional<std::vector<float>> TomlTable::numbers(std::string_view key, std::size_t count,
                                                     float low, float high) const {
  return find(key).as(
      text("a list of ", count == 0 ? "" : text(count, " "), "numbers from ", low, " to ", high),
      [&](const toml::node& node) { return numbers_in(node, count, low, high); });
}

std::optional<std::vector<std::vector<float>>> TomlTable::rows(std::string_view key,
                                                               std::size_t width, float low,
                                                               float high) const {
  return find(key).as(text("a list of lists of ", width, " numbers from ", low, " to ", high),
                      [&](const toml::node& node) {
                        return list_in<std::vector<float>>(node, [&](const toml::node& row) {
                          return numbers_in(row, width, low, high);
                        });
                      });
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
  return find(key).as("a table", [&](const toml::node& node) {
    return node.is_table() ? std::optional(TomlTable(document_, node.as_table(), std::string(key)))
                           : std::nullopt;
  });
}

std::vector<TomlTable> TomlTable::table_list(std::string_view key) const {
  const auto tables =
      find(key).as(text("a list of tables, such as [[", key, "]]"), [&](const toml::node& node) {
        return list_in<TomlTable>(node, [&](const toml::node& element) {
          return element.is_table() ? std::optional(TomlTable(document_, element.as_table(), ""))
                                    : std::nullopt;
        });
      });
  return tables.value_or(std::vector<TomlTable>{});
}

std::vector<TomlTable> TomlTable::named_tables(std::string_view key) const {
  std::vector<TomlTable> tables;
  if (const auto parent = table(key)) {
    for (const auto& entry : as_table(parent->table_)) {
      const std::string_view name = entry.first.str();
      parent->check_name(name, name);
      if (!entry.second.is_table()) {
        parent->refuse_key(name, text("stands under [", key,
                                      "], where it must be a table; a key for the whole file goes "
                                      "above the first [header]"));
      }
      tables.push_back(parent->need(name, parent->table(name)));
    }
  }
  std::ranges::stable_sort(
      tables, {}, [](const TomlTable& each) { return as_table(each.table_).source().begin; });
  return tables;
}

void TomlTable::refuse_unknown_keys() const {
  const auto& known = document_->asked[table_];
  for (const auto& [key, node] : as_table(table_)) {
    if (!known.contains(key.str())) {
      refuse_key(key.str(), text("is not a known key; here there are: ", names_of(known)));
    }
    if (node.is_table()) TomlTable(document_, node.as_table(), "").refuse_unknown_keys();
    if (node.is_array_of_tables()) {
      for (const TomlTable& element : table_list(key.str())) element.refuse_unknown_keys();
    }
  }
}

std::string toml_number(float value) { return shortest(value); }
std::string toml_number(double value) { return shortest(value); }

std::string toml_string(std::string_view value) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(value), toml::format_flags::none);
  return out.str();
}

}  // namespace hookline
