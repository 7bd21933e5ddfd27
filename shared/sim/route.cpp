#include "sim/route.hpp"

#include <algorithm>

#include "track/model.hpp"

namespace hookline {
namespace {

RouteNode node_from(const RoutePoint& point, std::size_t previous, std::size_t next) {
  RouteNode node{point};
  node.heading = unit(cross(point.left, kUp));
  node.previous = static_cast<std::uint16_t>(previous);
  node.next = static_cast<std::uint16_t>(next);
  return node;
}

// How far outside a node's road a position is; negative inside.
float outside(const RouteNode& node, Vec3 position) {
  const Vec3 apart = position - node.position;
  return magnitude(dot(apart, node.left) - node.edge.middle()) - node.edge.width() / 2 +
         greater(magnitude(dot(apart, node.heading)) - kRouteSpacing, 0);
}

}  // namespace

Route::Route(const Track& track) {
  if (track.is_arena()) {
    const Box box = Box::around(track.vertices);
    const Span all{-kMaxCoordinate, kMaxCoordinate};
    const Vec3 middle = flat(box.middle()) + kUp * track.grid.front().position.y;
    nodes_.push_back(node_from({middle, {1, 0, 0}, all, all, all}, 0, 0));
    return;
  }
  const std::size_t last = track.route.size() - 1;
  for (std::size_t i = 0; i <= last; ++i) {
    const std::size_t previous = i > 0 ? i - 1 : (track.closed ? last : 0);
    const std::size_t next = i < last ? i + 1 : (track.closed ? 0 : last);
    RouteNode node = node_from(track.route[i], previous, next);
    node.distance = lap_length_;
    node.length = length(flat(track.route[next].position - node.position));
    lap_length_ += node.length;
    nodes_.push_back(node);
  }
  for (const Shortcut& shortcut : track.shortcuts) add_shortcut(shortcut);
}

// Its two end points coincide with nodes of the main road, which stand in for them.
void Route::add_shortcut(const Shortcut& shortcut) {
  const std::size_t first = nodes_.size();
  const std::size_t count = shortcut.points.size() - 2;
  const float start = nodes_[shortcut.leaves].distance;
  const float step = (nodes_[shortcut.rejoins].distance - start) / static_cast<float>(count + 1);
  for (std::size_t i = 0; i < count; ++i) {
    RouteNode node = node_from(shortcut.points[i + 1], i == 0 ? shortcut.leaves : first + i - 1,
                               i + 1 == count ? shortcut.rejoins : first + i + 1);
    node.distance = start + step * static_cast<float>(i + 1);
    node.length = step;
    node.shortcut = static_cast<std::uint16_t>(shortcut_starts_.size());
    node.twin = nearest_among(node.position, shortcut.leaves, shortcut.rejoins);
    nodes_.push_back(node);
  }
  for (std::size_t i = shortcut.leaves + 1; i < shortcut.rejoins; ++i) {
    nodes_[i].twin = nearest_among(nodes_[i].position, first, first + count);
  }
  shortcut_starts_.push_back(static_cast<std::uint16_t>(first));
}

void Route::follow(RouteSpot& spot, Vec3 position) const {
  if (const RouteNode& node = nodes_[spot.node]; node.twin != kNone) {
    if (const float astray = outside(node, position); astray > 0) {
      const std::uint16_t other = on_other_way(spot.node, position);
      if (outside(nodes_[other], position) < lesser(astray, 2)) spot.node = other;
    }
  }
  walk(spot, position);
}

std::uint16_t Route::on_other_way(std::uint16_t node, Vec3 position) const {
  RouteSpot spot{nodes_[node].twin, 0};
  walk(spot, position);
  return spot.turns == 0 ? spot.node : node;
}

void Route::walk(RouteSpot& spot, Vec3 position) const {
  constexpr int kMostSteps = 6;
  const auto is_past = [&](std::uint16_t node) {
    return dot(position - nodes_[node].position, nodes_[node].heading) >= 0;
  };
  for (int step = 0; step < kMostSteps; ++step) {
    if (!is_past(spot.node)) {
      step_back(spot);
      continue;
    }
    const std::uint16_t next = nodes_[spot.node].next;
    if (next == spot.node || !is_past(next)) return;
    spot.node = next;
    if (next == 0) ++spot.turns;
  }
}

void Route::step_back(RouteSpot& spot) const {
  const std::uint16_t previous = nodes_[spot.node].previous;
  if (spot.node == 0 && previous != 0) --spot.turns;
  spot.node = previous;
}

std::uint16_t Route::nearest(Vec3 position) const {
  return nearest_among(position, 0, nodes_.size());
}

std::uint16_t Route::nearest_among(Vec3 position, std::size_t first, std::size_t end) const {
  const std::span among = std::span(nodes_).subspan(first, end - first);
  const auto nearest = std::ranges::min_element(
      among, {}, [&](const RouteNode& node) { return length2(node.position - position); });
  return static_cast<std::uint16_t>(first + (nearest - among.begin()));
}

}  // namespace hookline
