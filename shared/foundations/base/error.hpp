#ifndef HOOKLINE_BASE_ERROR_HPP
#define HOOKLINE_BASE_ERROR_HPP

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace hookline {

// Something a user supplied is wrong. The message names the file, the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string number_text(double value);

// One part of a message. It keeps the joining itself out of the hundreds of places that ask for it.
class TextPart {
 public:
  TextPart(const char* words) : words_(words) {}
  TextPart(const std::string& words) : words_(words) {}
  TextPart(std::string_view words) : words_(words) {}
  TextPart(double number) : kind_(kReal), real_(number) {}
  template <std::integral Number>
  TextPart(Number number)
      : kind_(std::is_signed_v<Number> ? kSigned : kUnsigned),
        whole_(static_cast<std::uint64_t>(number)) {}

  static std::string join(std::initializer_list<TextPart> parts);
  [[noreturn]] static void refuse(std::initializer_list<TextPart> parts);

 private:
  enum Kind { kWords, kSigned, kUnsigned, kReal };

  Kind kind_ = kWords;
  union {
    std::string_view words_;
    std::uint64_t whole_;
    double real_;
  };
};

// Joins text and numbers into a message.
template <class... Parts>
std::string text(const Parts&... parts) {
  return TextPart::join({parts...});
}

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  TextPart::refuse({parts...});
}

// With control characters escaped, so that it stays text in a terminal or a log.
std::string printable(std::string_view users_text);
// The same, in quotes and cut to a readable length.
std::string in_quotes(std::string_view users_text);

// "a, b, c", from names or from things that have one.
template <class Things>
std::string names_of(const Things& things) {
  std::string joined;
  for (const auto& thing : things) {
    if (!joined.empty()) joined += ", ";
    if constexpr (requires { thing.name; }) {
      joined += thing.name;
    } else {
      joined += thing;
    }
  }
  return std::empty(things) ? "none" : joined;
}

}  // namespace hookline

#endif
