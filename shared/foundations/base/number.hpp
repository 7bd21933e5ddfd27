#ifndef HOOKLINE_BASE_NUMBER_HPP
#define HOOKLINE_BASE_NUMBER_HPP

#include <charconv>
#include <type_traits>

#include "base/error.hpp"

namespace hookline {

// Refuses anything but a number from `low` to `high`, and calls it `what`.
template <class Number>
Number parse_number(std::string_view what, std::string_view given, Number low, Number high) {
  Number value{};
  const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), value);
  if (error != std::errc{} || end != given.data() + given.size() ||
      !(value >= low && value <= high)) {
    refuse(what, " must be a ", std::is_integral_v<Number> ? "whole " : "", "number from ", low,
           " to ", high, ", not ", in_quotes(given));
  }
  return value;
}

}  // namespace hookline

#endif
