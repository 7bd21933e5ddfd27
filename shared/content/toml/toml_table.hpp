#ifndef HOOKLINE_TOML_TOML_TABLE_HPP
#define HOOKLINE_TOML_TOML_TABLE_HPP

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/named.hpp"

namespace hookline {

// A table of a TOML document, read strictly. An absent key gives nothing; a value of the wrong
// type or out of range is refused with its file and line.
class TomlTable {
 public:
  static TomlTable parse(std::string_view contents, std::string origin);
  static TomlTable read(const std::filesystem::path& file);

  const std::string& name() const { return name_; }
  // "file:line" of this table, or of one of its keys.
  std::string where(std::string_view key = {}) const;
  [[noreturn]] void refuse_key(std::string_view key, std::string_view problem) const;

  // Refuses `name`, read from `key`, unless it is fit to name a mode, a vehicle or the like.
  void check_name(std::string_view key, std::string_view name) const;

  // These three do not count as reading a key.
  bool has(std::string_view key) const;
  bool is_list(std::string_view key) const;
  std::vector<std::string> keys() const;

  std::optional<std::variant<bool, double, std::string>> scalar(std::string_view key) const;
  std::optional<float> number(std::string_view key, float low, float high) const;
  std::optional<int> integer(std::string_view key, int low, int high) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<std::string> string(std::string_view key) const;
  std::optional<std::vector<std::string>> strings(std::string_view key) const;
  // A path from the document's folder, which it may not leave; that of a document in `stages/` is
  // the content folder above.
  std::optional<std::filesystem::path> file(std::string_view key) const;
  // A list of `count` numbers, or of any number of them if `count` is 0.
  std::optional<std::vector<float>> numbers(std::string_view key, std::size_t count, float low,
                                            float high) const;
  std::optional<std::vector<std::vector<float>>> rows(std::string_view key, std::size_t width,
                                                      float low, float high) const;

  std::optional<TomlTable> table(std::string_view key) const;
  // The tables of [[key]].
  std::vector<TomlTable> table_list(std::string_view key) const;
  // The tables [key.a], [key.b], ... in the order of the file.
  std::vector<TomlTable> named_tables(std::string_view key) const;

  // The index of the thing that `name`, read from `key`, names.
  template <class Named>
  std::size_t pick(std::string_view key, const Named& things, std::string_view name) const {
    if (const auto index = find_named(things, name)) return *index;
    refuse_key(key, text("cannot be ", in_quotes(name), "; the choices are: ", names_of(things)));
  }
  template <class Named>
  std::optional<std::size_t> choice(std::string_view key, const Named& things) const {
    const auto name = string(key);
    return name ? std::optional(pick(key, things, *name)) : std::nullopt;
  }
  template <class Value>
  Value need(std::string_view key, std::optional<Value> value) const {
    if (!value) refuse_key(key, "is missing");
    return std::move(*value);
  }

  // Call last, on the root: refuses the first key in the document that nothing asked for.
  void refuse_unknown_keys() const;

 private:
  struct Document;
  struct Node;
  TomlTable(std::shared_ptr<Document> document, const void* table, std::string name);
  Node find(std::string_view key) const;

  std::shared_ptr<Document> document_;
  const void* table_;  // a toml::table, whose header is too heavy to spread
  std::string name_;
};

// Text as a TOML string, with its quotes.
std::string toml_string(std::string_view value);
// The shortest TOML float that reads back to the same bits.
std::string toml_number(float value);
std::string toml_number(double value);

}  // namespace hookline

#endif
