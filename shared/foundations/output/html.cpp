#include "output/html.hpp"

#include <fmt/core.h>

#include <cctype>

#include "base/error.hpp"

namespace hookline {

std::string url_text(std::string_view words) {
  std::string escaped;
  for (const unsigned char letter : words) {
    const bool is_plain = (letter < 0x80 && std::isalnum(letter) != 0) || letter == '-' ||
                          letter == '.' || letter == '_';
    escaped +=
        is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return escaped;
}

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
