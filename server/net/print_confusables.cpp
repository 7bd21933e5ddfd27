// Prints the rows of look_alikes.cpp's table, from ICU's copy of Unicode's confusables (UTS 39).

#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

#include <array>
#include <cstdio>
#include <string_view>

int main() {
  constexpr int kLongest = 11;
  UErrorCode status = U_ZERO_ERROR;
  const USpoofChecker* checker = uspoof_open(&status);
  const UNormalizer2* decomposed = unorm2_getNFKDInstance(&status);
  if (U_FAILURE(status) != 0) return 1;
  for (UChar32 code = '!'; code < 0x20000; ++code) {
    std::array<UChar, 2> character{};
    std::array<char, 8> from{};
    std::array<char, kLongest + 1> skeleton{};
    int size = 0;
    status = U_ZERO_ERROR;
    u_strFromUTF32(character.data(), character.size(), &size, &code, 1, &status);
    if (unorm2_isNormalized(decomposed, character.data(), size, &status) == 0) continue;
    u_strToUTF8(from.data(), from.size(), nullptr, character.data(), size, &status);
    uspoof_getSkeletonUTF8(checker, 0, from.data(), -1, skeleton.data(), kLongest, &status);
    if (U_FAILURE(status) != 0 || std::string_view(skeleton.data()) == from.data()) continue;
    std::printf("{%d, {\"", code);
    for (const unsigned char byte : std::string_view(skeleton.data())) std::printf("\\%o", byte);
    std::printf("\"}},\n");
  }
  return 0;
}
