#ifndef HOOKLINE_BASE_NAMED_HPP
#define HOOKLINE_BASE_NAMED_HPP

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/error.hpp"

namespace hookline {

inline constexpr std::string_view kPlainName = "a name of 1 to 32 small letters, digits, _ or -";

inline bool is_plain_name(std::string_view name) {
  return !name.empty() && name.size() <= 32 &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos;
}

template <class Named>
std::optional<std::size_t> find_named(const Named& things, std::string_view name) {
  for (std::size_t i = 0; i < things.size(); ++i) {
    if (things[i].name == name) return i;
  }
  return std::nullopt;
}

// Refuses an unknown name, and lists the known ones.
template <class Named>
std::size_t index_named(const Named& things, std::string_view name, std::string_view what) {
  if (const auto index = find_named(things, name)) return *index;
  refuse("there is no ", what, " named ", in_quotes(name), "; there are: ", names_of(things));
}

}  // namespace hookline

#endif
