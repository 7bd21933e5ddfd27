#ifndef HOOKLINE_SUPPORT_TEXT_HPP
#define HOOKLINE_SUPPORT_TEXT_HPP

#include <string>
#include <string_view>

namespace hookline::test {

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace hookline::test

#endif
