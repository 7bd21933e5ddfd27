#include "track/model.hpp"

#include <algorithm>

#include "math/trig.hpp"
#include "track/mesh_slicer.hpp"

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

std::vector<std::pair<Vec3, Vec3>> wall_lines(const Track& track) {
  constexpr std::size_t kMost = 500;
  std::vector<std::pair<Vec3, Vec3>> lines;
  for (const Triangle& triangle : track.triangles) {
    const auto corner = [&](std::size_t index) {
      return track.vertices[triangle.corners.at(index % 3)];
    };
    if (!is_steep(cross(corner(1) - corner(0), corner(2) - corner(0)))) continue;
    const auto reach = [&](std::size_t side) {
      return length2(flat(corner(side + 1) - corner(side)));
    };
    const std::size_t longest =
        std::max({0U, 1U, 2U}, [&](unsigned a, unsigned b) { return reach(a) < reach(b); });
    lines.emplace_back(corner(longest), corner(longest + 1));
  }
  std::ranges::stable_sort(lines, std::greater{}, [](const auto& line) {
    return length2(flat(line.second - line.first));
  });
  lines.resize(std::min(lines.size(), kMost));
  if (!lines.empty()) return lines;
  const Box box = Box::around(track.vertices);
  const std::array corners = corners_of({{box.middle()}, box.high - box.low});
  for (std::size_t i = 1; i < corners.size(); ++i)
    lines.emplace_back(corners.at(i - 1), corners.at(i));
  return lines;
}

std::vector<bool> Scene::wheels() const {
  std::vector<bool> are_wheels;
  for (const Node& node : nodes) {
    const std::vector words = words_of(node.name);
    const auto has_any = [&](std::initializer_list<std::string_view> wanted) {
      return std::ranges::find_first_of(words, wanted) != words.end();
    };
    are_wheels.push_back(
        (node.parent && are_wheels[*node.parent]) ||
        (has_any({"wheel", "wheels", "tyre", "tire"}) && !has_any({"steering", "spare"})));
  }
  return are_wheels;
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
