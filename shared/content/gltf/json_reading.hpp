#ifndef HOOKLINE_GLTF_JSON_READING_HPP
#define HOOKLINE_GLTF_JSON_READING_HPP

// Reads a model's JSON within limits, and with errors that name the place.

#include <algorithm>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "base/error.hpp"

namespace hookline {

using GltfJson = nlohmann::json;

inline constexpr std::uint64_t kMaxJsonBytes = 32U << 20U;
inline constexpr std::uint64_t kMaxJsonBytesWithData = 128U << 20U;
inline constexpr std::size_t kMaxJsonValues = 1'500'000;
inline constexpr int kMaxJsonDepth = 64;

inline void check_json_bytes(std::uint64_t size, std::uint64_t limit) {
  if (size > limit) {
    refuse("its JSON is larger than the limit of ", kMaxJsonBytes >> 20U, " MiB, or ",
           kMaxJsonBytesWithData >> 20U, " MiB with embedded data; export a .glb file");
  }
}

// Parsing takes many times the text's size, so this counts what it would build, and swaps embedded
// data for short stand-ins.
class JsonScreen {
 public:
  explicit JsonScreen(std::string_view json) {
    int depth = 0;
    std::size_t values = 0;
    while (!json.empty()) {
      const char letter = json.front();
      json.remove_prefix(letter == '"' ? take_string(json) : take(json.substr(0, 1)));
      const bool opens = letter == '[' || letter == '{';
      if (letter == ']' || letter == '}') --depth;
      if (opens && ++depth > kMaxJsonDepth) {
        refuse("its JSON nests deeper than the limit of ", kMaxJsonDepth);
      }
      if ((opens || letter == ',') && ++values > kMaxJsonValues) {
        refuse("its JSON has more values than the limit of ", kMaxJsonValues);
      }
    }
  }

  GltfJson parse() const {
    try {
      GltfJson document = GltfJson::parse(light_);
      make_whole(document);
      return document;
    } catch (const GltfJson::exception& error) {
      const std::string_view cause = std::strchr(error.what(), ' ') + 1;  // after the error's code
      refuse("this is not glTF: ",
             printable(cause.substr(0, cause.find("; last read")).substr(0, 200)));
    }
  }

  // The text that a string of the parsed document stands for.
  std::string_view whole(const std::string& parsed) const {
    const auto found = embedded_.find(parsed);
    return found == embedded_.end() ? parsed : found->second;
  }

 private:
  // To glTF, 4.0 is an integer.
  static void make_whole(GltfJson& value) {
    if (value.is_structured()) {
      for (GltfJson& part : value) make_whole(part);
    } else if (value.is_number_float()) {
      const auto number = value.get<double>();
      if (!std::signbit(number) && number < 1e15 && number == std::floor(number)) {
        value = static_cast<std::uint64_t>(number);
      }
    }
  }

  // These return how much of the text they took.
  std::size_t take(std::string_view part) {
    check_json_bytes(light_.size() + part.size(), kMaxJsonBytes);
    light_ += part;
    return part.size();
  }

  std::size_t take_string(std::string_view json) {
    constexpr std::size_t kLong = 1000;
    std::size_t end = json.find('"', 1);
    const std::string_view inside = json.substr(1, end - 1);
    if (end != std::string_view::npos && inside.size() > kLong && inside.starts_with("data:") &&
        inside.find('\\') == std::string_view::npos) {
      const auto entry = embedded_.emplace(text("data:", embedded_.size()), inside).first;
      take(text("\"", entry->first, "\""));
      return end + 1;
    }
    for (end = 1; end < json.size() && json[end] != '"';) end += json[end] == '\\' ? 2 : 1;
    return take(json.substr(0, end + 1));
  }

  std::string light_;
  std::map<std::string, std::string_view> embedded_;
};

// A value in the document, with its path for errors. One that is absent is empty, or zero.
class JsonField {
 public:
  JsonField(const GltfJson* value, std::string path) : value_(value), path_(std::move(path)) {}

  explicit operator bool() const { return value_ != nullptr; }
  const std::string& path() const { return path_; }

  JsonField operator[](const char* key) const {
    require(&GltfJson::is_object, "an object");
    if (value_ == nullptr || !value_->contains(key)) return {nullptr, ""};
    return {&value_->at(key), text(path_, path_.empty() ? "" : ".", key)};
  }
  JsonField needed(const char* key) const {
    JsonField member = (*this)[key];
    if (!member) refuse(path_.empty() ? "the file" : path_, " has no ", key);
    return member;
  }
  std::size_t size() const {
    require(&GltfJson::is_array, "a list");
    return value_ == nullptr ? 0 : value_->size();
  }
  template <class Visit>
  void each(Visit visit) const {
    for (std::size_t i = 0; i < size(); ++i) visit(at(i));
  }
  JsonField at(std::size_t index) const {
    return {&value_->at(index), text(path_, "[", index, "]")};
  }
  float number() const {
    if (value_ != nullptr && !is_sane(*value_)) refuse(path_, " must be a number");
    return value_ == nullptr ? 0 : value_->get<float>();
  }
  // Leaves them as they are if it is absent.
  void read_numbers(std::span<float> numbers) const {
    check_numbers(numbers.size());
    for (std::size_t i = 0; i < size(); ++i) numbers[i] = at(i).number();
  }
  const std::string& string() const {
    static const std::string none;
    require(&GltfJson::is_string, "text");
    return value_ == nullptr ? none : value_->get_ref<const std::string&>();
  }
  std::uint64_t whole() const {
    require(&GltfJson::is_number_unsigned, "a whole number, and not negative");
    const auto number = value_ == nullptr ? 0 : value_->get<std::uint64_t>();
    if (number > INT32_MAX) refuse(path_, " is ", number, ", which is too large");
    return number;
  }
  void check_index_into(const JsonField& root, const char* list) const {
    if (value_ != nullptr && whole() >= root[list].size()) {
      refuse(path_, " is ", whole(), ", but the file has ", root[list].size(), " ", list);
    }
  }
  void check_numbers(std::size_t count) const {
    if (value_ != nullptr && (size() != count || !std::ranges::all_of(*value_, is_sane))) {
      refuse(path_, " must be a list of ", count, " numbers");
    }
  }

 private:
  static bool is_sane(const GltfJson& value) {
    return value.is_number() && std::abs(value.get<double>()) < 1e30;
  }
  void require(bool (GltfJson::*is_right)() const noexcept, std::string_view what) const {
    if (value_ != nullptr && !(value_->*is_right)()) {
      refuse(path_.empty() ? "its JSON" : path_, " must be ", what);
    }
  }

  const GltfJson* value_;
  std::string path_;
};

}  // namespace hookline

#endif
