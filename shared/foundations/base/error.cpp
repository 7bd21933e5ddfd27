#include "base/error.hpp"

#include <array>
#include <charconv>

namespace hookline {

std::string number_text(double value) {
  std::array<char, 32> digits{};
  char* const begin = digits.data();
  return {begin,
          std::to_chars(begin, begin + digits.size(), value, std::chars_format::general, 6).ptr};
}

std::string TextPart::join(std::initializer_list<TextPart> parts) {
  std::string joined;
  for (const TextPart& part : parts) {
    switch (part.kind_) {
      case kWords: joined += part.words_; break;
      case kSigned: joined += std::to_string(static_cast<std::int64_t>(part.whole_)); break;
      case kUnsigned: joined += std::to_string(part.whole_); break;
      case kReal: joined += number_text(part.real_);
    }
  }
  return joined;
}

void TextPart::refuse(std::initializer_list<TextPart> parts) { throw InputError(join(parts)); }

std::string printable(std::string_view users_text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string shown;
  for (const char letter : users_text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20 || byte == 0x7F) {
      shown += {'\\', 'x', kHex[byte >> 4U], kHex[byte & 15U]};
    } else {
      shown += letter;
    }
  }
  return shown;
}

std::string in_quotes(std::string_view users_text) {
  std::size_t shown = 80;
  // Never cut in the middle of a UTF-8 character.
  while (shown < users_text.size() && shown > 0 &&
         (static_cast<unsigned char>(users_text[shown]) & 0xC0U) == 0x80) {
    --shown;
  }
  return text("\"", printable(users_text.substr(0, shown)),
              shown < users_text.size() ? "...\"" : "\"");
}

}  // namespace hookline
