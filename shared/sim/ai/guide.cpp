#include "sim/ai/guide.hpp"

#include <algorithm>

#include "sim/vehicles/model.hpp"

namespace hookline {
namespace {

constexpr float kBodyClearance = 1.5F;
constexpr int kApproachNodes = 18;

bool is_gap(const RouteNode& node) { return (node.flags & RoutePoint::kGap) != 0; }

// Visits up to `count` nodes from `from` backwards, for as long as `visit` returns true.
template <class Visit>
void walk_back(const Route& route, std::uint16_t from, int count, Visit visit) {
  for (; count > 0 && visit(from); --count) from = route[from].previous;
}

Span narrowed(Span span, float by) {
  const float middle = span.middle();
  return {lesser(span.right + by, middle), greater(span.left - by, middle)};
}

// Of the circle through three points, seen from above.
float curvature_through(Vec3 a, Vec3 b, Vec3 c) {
  const float sides = length(flat(b - a)) * length(flat(c - b)) * length(flat(c - a));
  return sides > 0.01F ? 2 * cross(b - a, c - b).y / sides : 0;
}

}  // namespace

Guide::Guide(const Track& track, const Route& route) : points_(route.size()) {
  for (std::size_t node = 0; node < route.size(); ++node) {
    const bool has_drop =
        (route[node].flags & (RoutePoint::kOpenLeft | RoutePoint::kOpenRight)) != 0;
    points_[node].room = narrowed(route[node].lane, kBodyClearance + (has_drop ? 0.7F : 0));
  }
  find_racing_line(route);
  mark_gaps(route);
  for (std::size_t i = 0; i < track.anchors.size(); ++i) {
    find_swing(route, track.anchors[i], static_cast<std::uint16_t>(i));
  }
  for (const Rail& rail : track.rails) find_rail(route, rail);
  for (std::size_t i = 0; i < track.shortcuts.size(); ++i) {
    walk_back(route, static_cast<std::uint16_t>(track.shortcuts[i].leaves), kApproachNodes,
              [&](std::uint16_t node) {
                points_[node].fork = static_cast<std::uint16_t>(i);
                return true;
              });
  }
}

// Moves each point toward where the line would bend least, from long strides down to short ones.
void Guide::find_racing_line(const Route& route) {
  constexpr int kPasses = 24;
  constexpr float kLineMargin = 0.4F;
  const std::size_t count = route.size();
  std::vector<Vec3> line(count);
  std::vector<std::uint16_t> ahead(count);
  std::vector<std::uint16_t> behind(count);
  const auto move_to = [&](std::size_t i, float offset) {
    points_[i].line = narrowed(points_[i].room, kLineMargin).nearest(offset);
    line[i] = route[i].position + route[i].left * points_[i].line;
  };
  for (std::size_t i = 0; i < count; ++i) move_to(i, 0);
  for (const int stride : {8, 4, 2, 1}) {
    for (std::size_t i = 0; i < count; ++i) {
      ahead[i] = behind[i] = static_cast<std::uint16_t>(i);
      for (int step = 0; step < stride; ++step) {
        ahead[i] = route[ahead[i]].next;
        behind[i] = route[behind[i]].previous;
      }
    }
    for (int pass = 0; pass < kPasses; ++pass) {
      for (std::size_t i = 0; i < count && route[i].shortcut == kNone; ++i) {
        const Vec3 smooth = ((line[ahead[i]] + line[behind[i]]) * 4 - line[ahead[ahead[i]]] -
                             line[behind[behind[i]]]) *
                            (1.0F / 6);
        move_to(i, dot(flat(smooth - route[i].position), route[i].left));
      }
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    // A shortcut is driven down its middle, from the middle of the road.
    const auto at = [&](std::size_t node) {
      return route[i].shortcut == kNone ? line[node] : route[node].position;
    };
    points_[i].curvature = curvature_through(at(behind[behind[i]]), at(i), at(ahead[ahead[i]]));
  }
}

void Guide::mark_gaps(const Route& route) {
  for (std::size_t i = 0; i < route.size(); ++i) {
    const RouteNode& node = route[i];
    if (node.shortcut != kNone || (node.flags & (RoutePoint::kRamp | RoutePoint::kCrumbles)) != 0 ||
        node.next == i) {
      points_[i].is_restart = false;
    }
    if (!is_gap(node)) continue;
    points_[node.next].is_restart = false;
    const RouteNode& before = route[node.previous];
    points_[node.previous].is_lip = (before.flags & (RoutePoint::kGap | RoutePoint::kRamp)) == 0;
    walk_back(route, static_cast<std::uint16_t>(i), kApproachNodes, [&](std::uint16_t run_up) {
      points_[run_up].is_restart = false;
      return true;
    });
  }
}

void Guide::find_swing(const Route& route, const Anchor& anchor, std::uint16_t index) {
  const bool is_overhead = anchor.kind == Anchor::kOverhead;
  const std::uint16_t nearest = route.nearest(anchor.position);
  const float radius = length(flat(anchor.position - route[nearest].position));
  const auto belongs = [&](std::uint16_t node) {
    if (is_overhead) return is_gap(route[node]);
    const Vec3 inward = flat(anchor.position - route[node].position);
    return magnitude(dot(inward, route[node].heading)) < 0.1F * radius &&
           length(inward) < radius + 1.5F;
  };
  if (!belongs(nearest)) return;
  constexpr int kLongest = 60;
  Swing swing{index, nearest, nearest, is_overhead};
  int nodes = 1;
  for (; nodes < kLongest && belongs(route[swing.first].previous); ++nodes) {
    swing.first = route[swing.first].previous;
  }
  for (; nodes < kLongest && belongs(route[swing.last].next); ++nodes) {
    swing.last = route[swing.last].next;
  }
  if (!is_overhead && dot(route[swing.first].heading, route[swing.last].heading) > 0.7F) return;

  walk_back(route, swing.last, nodes + kApproachNodes, [&](std::uint16_t node) {
    // The approach is taken without braking, so it must be straight.
    const bool is_approach = nodes-- < -1;
    if (is_approach && (points_[node].swing != kNone ||
                        dot(route[node].heading, route[swing.first].heading) < 0.97F)) {
      return false;
    }
    points_[node].swing = static_cast<std::uint16_t>(swings_.size());
    return true;
  });
  swings_.push_back(swing);
}

void Guide::find_rail(const Route& route, const Rail& rail) {
  const std::uint16_t first = route.nearest(rail.points.front());
  const float offset = route.position_at(first, rail.points.front()).offset;
  if (offset != route[first].edge.nearest(offset)) return;
  if (const auto group = std::ranges::find(rail_groups_, first, &RailGroup::first);
      group != rail_groups_.end()) {
    group->offsets.push_back(offset);
    return;
  }
  RailGroup group{{offset}, first, route.nearest(rail.points.back())};
  const auto mark = [&](std::uint16_t node) {
    points_[node].rails = static_cast<std::uint16_t>(rail_groups_.size());
  };
  walk_back(route, group.last, static_cast<int>(rail.points.size()), [&](std::uint16_t node) {
    mark(node);
    group.spans_gap = group.spans_gap || is_gap(route[node]);
    return node != first;
  });
  walk_back(route, route[first].previous, kApproachNodes, [&](std::uint16_t node) {
    if (points_[node].rails != kNone) return false;
    mark(node);
    return true;
  });
  rail_groups_.push_back(std::move(group));
}

std::vector<float> Guide::safe_speeds(const Track& track, const Route& route,
                                      const VehicleSpec& spec, const VehicleModel& model) const {
  constexpr float kShareOfTurn = 0.9F;
  constexpr float kShareOfBraking = 0.8F;
  constexpr float kSlowest = 6;
  const float fastest = 2 * spec.top_speed;
  std::vector<float> speeds(route.size());
  for (std::size_t i = 0; i < route.size(); ++i) {
    const Stats stats = stats_of(spec, {}, {.grip = track.surfaces[route[i].surface].grip});
    const auto holds_line = [&](float speed) {
      return magnitude(points_[i].curvature) * speed <=
             kShareOfTurn * model.turn_rate(spec, stats, speed);
    };
    speeds[i] = holds_line(fastest) ? fastest : kSlowest;
    for (float step = (fastest - speeds[i]) / 2; step > 0.1F; step /= 2) {
      if (holds_line(speeds[i] + step)) speeds[i] += step;
    }
  }
  // Twice round, so that the first corner is seen from the end of the lap.
  for (std::size_t step = 2 * route.size(); step-- > 0;) {
    const std::size_t i = step % route.size();
    const RouteNode& node = route[i];
    const float grip = lesser(track.surfaces[node.surface].grip, 1);
    const float braking = is_gap(node) ? 0 : kShareOfBraking * spec.braking * grip;
    speeds[i] = lesser(speeds[i], root(square(speeds[node.next]) + 2 * braking * kRouteSpacing));
  }
  return speeds;
}

}  // namespace hookline
