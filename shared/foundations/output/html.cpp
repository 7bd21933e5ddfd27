#include "output/html.hpp"

#include "base/error.hpp"

namespace hookline {

std::string html_text(std::string_view words) {
  constexpr std::string_view kSpecial = "&<>\"'";
  std::string escaped;
  for (const char letter : printable(words)) {
    escaped += kSpecial.find(letter) == std::string_view::npos ? std::string(1, letter)
                                                               : text("&#", int{letter}, ";");
  }
  return escaped;
}

}  // namespace hookline
