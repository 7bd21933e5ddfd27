#include "net/look_alikes.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <vector>

#include "wire/names.hpp"

namespace hookline {
namespace {

struct Confusable {
  utf8proc_int32_t code;
  std::array<char, 12> prototype;  // in UTF-8
};

// NOLINTNEXTLINE(modernize-avoid-c-arrays): only the generated rows know their number.
constexpr Confusable kConfusables[] = {
#include "confusables.inc"
};

// As UTS 39 defines it: each letter and accent is replaced by the one that stands for its shape.
std::string skeleton_of(std::string_view name) {
  std::vector<utf8proc_int32_t> codes(2 * name.size() + 1);
  const utf8proc_ssize_t count =
      utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                         codes.data(), std::ssize(codes), UTF8PROC_DECOMPOSE);
  codes.resize(std::clamp<utf8proc_ssize_t>(count, 0, std::ssize(codes)));
  std::string skeleton;
  for (const utf8proc_int32_t code : codes) {
    const Confusable* found = std::ranges::lower_bound(kConfusables, code, {}, &Confusable::code);
    if (found != std::end(kConfusables) && found->code == code) {
      skeleton += found->prototype.data();
    } else {
      std::array<utf8proc_uint8_t, 4> bytes{};
      skeleton.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    }
  }
  return skeleton;
}

}  // namespace

std::string look_of(std::string_view name) {
  return skeleton_of(comparable_name(skeleton_of(name)));
}

bool are_alike(std::string_view a, std::string_view b) {
  return comparable_name(a) == comparable_name(b) || look_of(a) == look_of(b);
}

}  // namespace hookline
