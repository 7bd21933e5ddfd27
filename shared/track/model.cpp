#include "track/model.hpp"

#include <algorithm>

#include "math/trig.hpp"

namespace hookline {

Transform placement(Vec3 origin, float degrees, float scale) {
  const int quarters = nearest_int(degrees / 90);
  const float rest = radians(degrees - 90 * static_cast<float>(quarters));
  Vec3 forward = rest == 0 ? Vec3{0, 0, 1} : Vec3{sine(rest), 0, cosine(rest)};
  for (int turn = 0; turn < (quarters % 4 + 4) % 4; ++turn) forward = cross(kUp, forward);
  return {{cross(kUp, forward) * scale, kUp * scale, forward * scale}, origin};
}

Box Box::around(std::span<const Vec3> points) {
  Box box{points.front(), points.front()};
  for (const Vec3 point : points) box = {lesser(box.low, point), greater(box.high, point)};
  return box;
}

std::vector<bool> Scene::decor() const {
  std::vector<bool> flags;
  flags.reserve(nodes.size());
  for (const Node& node : nodes) {
    flags.push_back((node.parent && flags[*node.parent]) || has_word(node.name, "decor"));
  }
  return flags;
}

std::vector<std::string> words_of(std::string_view name) {
  enum Kind { kOther, kDigit, kSmall, kCapital };
  std::vector<std::string> words;
  Kind before = kOther;
  for (const char letter : name) {
    Kind kind = kOther;
    if (letter >= '0' && letter <= '9') kind = kDigit;
    if (letter >= 'a' && letter <= 'z') kind = kSmall;
    if (letter >= 'A' && letter <= 'Z') kind = kCapital;
    if (kind != kOther) {
      if (kind != before && !(before == kCapital && kind == kSmall)) words.emplace_back();
      words.back() += kind == kCapital ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    before = kind;
  }
  return words;
}

bool has_word(std::string_view name, std::string_view word) {
  return std::ranges::count(words_of(name), word) != 0;
}

}  // namespace hookline
