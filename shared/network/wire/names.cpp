#include "wire/names.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace hookline {
namespace {

const utf8proc_uint8_t* bytes_at(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::optional<std::string> normalised(std::string_view text, unsigned more_options = 0) {
  const auto options = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_IGNORE | more_options);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(bytes_at(text), std::ssize(text), &mapped, options);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) return std::nullopt;
  return std::string(mapped, mapped + size);
}

template <class Visit>
void each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto size =
        static_cast<std::size_t>(utf8proc_iterate(bytes_at(text), std::ssize(text), &code));
    visit(code, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool is_blank(utf8proc_int32_t code) {
  // Symbols by category, but drawn as nothing.
  constexpr utf8proc_int32_t kBrailleBlank = 0x2800;
  constexpr utf8proc_int32_t kNullNotehead = 0x1D159;
  constexpr utf8proc_int32_t kObjectReplacement = 0xFFFC;
  const utf8proc_category_t category = utf8proc_category(code);
  return (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP) || code == '\t' ||
         code == '\n' || code == kBrailleBlank || code == kNullNotehead ||
         code == kObjectReplacement;
}

bool is_invisible(utf8proc_int32_t code) {
  constexpr utf8proc_int32_t kKhitanFiller = 0x16FE4;
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CN || category >= UTF8PROC_CATEGORY_CC ||
         code == kKhitanFiller;
}

}  // namespace

std::optional<std::string> visible_text(std::string_view users_text, std::size_t longest) {
  const auto whole = normalised(users_text);
  if (!whole) return std::nullopt;
  std::string kept;
  bool is_after_blank = false;
  each_character(*whole, [&](utf8proc_int32_t code, std::string_view character) {
    if (is_blank(code)) {
      is_after_blank = !kept.empty();
    } else if (!is_invisible(code)) {
      if (is_after_blank) kept += ' ';
      kept += character;
      is_after_blank = false;
    }
  });
  // Dropping a character can bring a letter and its accent together.
  kept = normalised(kept).value_or("");
  std::size_t length = 0;
  each_character(kept,
                 [&](utf8proc_int32_t /*code*/, std::string_view /*character*/) { ++length; });
  return length >= 1 && length <= longest ? std::optional(kept) : std::nullopt;
}

std::size_t first_character_size(std::string_view text) {
  utf8proc_int32_t code = 0;
  return std::max<utf8proc_ssize_t>(utf8proc_iterate(bytes_at(text), std::ssize(text), &code), 0);
}

std::string folded_case(std::string_view name) {
  return normalised(name, UTF8PROC_CASEFOLD).value_or("");
}

std::string comparable_name(std::string_view name) {
  std::string folded = folded_case(name);
  std::erase(folded, ' ');
  return folded;
}

}  // namespace hookline
