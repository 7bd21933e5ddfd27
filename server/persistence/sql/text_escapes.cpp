#include "persistence/sql/text_escapes.hpp"

#include <algorithm>
#include <charconv>

#include "transport/identity.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

constexpr char kEscape = '\x1A';

}  // namespace

std::string escaped(std::string_view words,
                    const std::function<bool(const std::string&)>& can_hold) {
  if (std::ranges::all_of(words, [](char letter) { return letter >= ' ' && letter <= '~'; }))
    return std::string(words);
  std::string stored;
  while (!words.empty()) {
    const std::size_t size = first_character_size(words);
    const std::string character(words.substr(0, std::max<std::size_t>(size, 1)));
    words.remove_prefix(character.size());
    if (size > 1 ? can_hold(character)
                 : size == 1 && character[0] != kEscape && character[0] != 0) {
      stored += character;
      continue;
    }
    for (const char& byte : character) stored += kEscape + hex_of(bytes_of(std::span(&byte, 1)));
  }
  return stored;
}

std::string unescaped(std::string stored) {
  for (std::size_t at = stored.find(kEscape); at != std::string::npos && at + 2 < stored.size();
       at = stored.find(kEscape, at + 1)) {
    std::uint8_t byte = 0;
    const char* const digits = stored.data() + at + 1;
    if (std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      stored.replace(at, 3, 1, static_cast<char>(byte));
    }
  }
  return stored;
}

}  // namespace hookline
