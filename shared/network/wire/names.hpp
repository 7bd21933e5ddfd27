#ifndef HOOKLINE_WIRE_NAMES_HPP
#define HOOKLINE_WIRE_NAMES_HPP

#include <optional>
#include <string>
#include <string_view>

namespace hookline {

inline constexpr std::size_t kMaxNameLength = 24;  // in code points
inline constexpr std::size_t kMaxChatLength = 200;

// NFKC without invisible characters, with single spaces and none at the ends. Nothing if the text
// is not UTF-8, or is empty or too long afterwards.
std::optional<std::string> visible_text(std::string_view users_text, std::size_t longest);

// The bytes of its first character in UTF-8; 0 if it does not begin with one.
std::size_t first_character_size(std::string_view text);

// The same for two visible texts that differ only in letter case, and only in that or spacing.
std::string folded_case(std::string_view name);
std::string comparable_name(std::string_view name);

}  // namespace hookline

#endif
