#include "analysis/corners.hpp"

#include <algorithm>
#include <cmath>

namespace hookline {
namespace {

struct Bend {
  std::uint16_t node = 0;
  float distance = 0;
  float angle = 0;  // in radians to the left, up to the next node
};

std::vector<Bend> bends_of(const Track& track, const Route& route) {
  const std::size_t count = track.route.size();
  const std::size_t first = track.checkpoints.front();
  const std::size_t end = track.closed ? first + count : track.checkpoints.back();
  std::vector<Bend> bends;
  for (std::size_t step = first; step < end; ++step) {
    const auto node = static_cast<std::uint16_t>(step % count);
    const Vec3 before = flat(route[node].heading);
    const Vec3 after = flat(route[route[node].next].heading);
    bends.push_back({node,
                     route[node].distance - route[static_cast<std::uint16_t>(first)].distance +
                         (step < count ? 0 : route.lap_length()),
                     std::atan2(cross(before, after).y, dot(before, after))});
  }
  return bends;
}

}  // namespace

std::vector<Corner> corners_of(const Track& track, const Route& route) {
  constexpr float kLeastBend = kRouteSpacing / 250;  // a radius of 250 m
  constexpr float kLeastTurn = 0.4F;
  constexpr std::size_t kLongestLull = 4;  // in nodes
  const std::vector bends = bends_of(track, route);
  std::vector<Corner> corners;
  for (std::size_t first = 0; first < bends.size(); ++first) {
    if (magnitude(bends[first].angle) < kLeastBend) continue;
    const float side = sign(bends[first].angle);
    std::size_t last = first;
    for (std::size_t next = first; next < bends.size() && next <= last + kLongestLull; ++next) {
      if (bends[next].angle * side <= -kLeastBend) break;
      if (bends[next].angle * side >= kLeastBend) last = next;
    }
    float turn = 0;
    for (std::size_t i = first; i <= last; ++i) turn += bends[i].angle * side;
    std::size_t apex = first;
    for (float turned = 0; apex < last && (turned += bends[apex].angle * side) < turn / 2;) ++apex;
    if (turn >= kLeastTurn) {
      corners.push_back({bends[first].distance, bends[last].distance, bends[apex].distance,
                         bends[apex].node, side > 0});
    }
    first = last;
  }
  return corners;
}

std::size_t corner_at(const std::vector<Corner>& corners, float distance) {
  constexpr float kMargin = 15;
  const auto gap = [&](const Corner& corner) {
    return greater(greater(corner.entry - distance, distance - corner.exit), 0);
  };
  const auto nearest = std::ranges::min_element(corners, {}, gap);
  return nearest == corners.end() || gap(*nearest) > kMargin ? 0 : nearest - corners.begin() + 1;
}

}  // namespace hookline
