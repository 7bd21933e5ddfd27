#ifndef HOOKLINE_BASE_ERROR_HPP
#define HOOKLINE_BASE_ERROR_HPP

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

// Joins text and numbers into a message.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string joined;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
      joined += number_text(part);
    } else if constexpr (std::is_integral_v<Part>) {
      joined += std::to_string(part);
    } else {
      joined += part;
    }
  };
  (append(parts), ...);
  return joined;
}

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw InputError(text(parts...));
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
  return joined;
}

}  // namespace hookline

#endif
