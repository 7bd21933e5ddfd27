#ifndef HOOKLINE_SIM_ROUTE_HPP
#define HOOKLINE_SIM_ROUTE_HPP

#include <vector>

#include "sim/state.hpp"
#include "track/track.hpp"

namespace hookline {

// A route point, linked to its neighbours. The main road's come first, then each shortcut's.
struct RouteNode : RoutePoint {
  Vec3 heading;            // level and unit: the normal of the plane at which this node begins
  float distance = 0;      // from node 0; a shortcut is stretched to match the road it replaces
  float length = 0;        // to the next node, in the same measure
  std::uint16_t next = 0;  // itself at the end of an open route
  std::uint16_t previous = 0;
  std::uint16_t twin = kNone;      // the nearest node of the other way, where the road splits
  std::uint16_t shortcut = kNone;  // that it lies on
};

struct RoutePosition {
  float along = 0;  // 0 at the node to 1 at the next
  float offset = 0;
  float height = 0;  // above the surface
};

// That of an arena is one node in its middle, which leads nowhere.
class Route {
 public:
  explicit Route(const Track& track);

  const RouteNode& operator[](std::size_t node) const { return nodes_[node]; }
  std::size_t size() const { return nodes_.size(); }
  float lap_length() const { return lap_length_; }
  std::uint16_t shortcut_start(std::size_t shortcut) const { return shortcut_starts_[shortcut]; }

  // Walks `spot` to the node that `position` is at. It never jumps, so a car that hops a wall or
  // drops off a bridge stays with the stretch that it left.
  void follow(RouteSpot& spot, Vec3 position) const;
  // Where the road is split: the node at `position` on the way that `node` is not on.
  std::uint16_t on_other_way(std::uint16_t node, Vec3 position) const;
  RoutePosition position_at(std::uint16_t node, Vec3 position) const {
    const RouteNode& here = nodes_[node];
    const RouteNode& next = nodes_[here.next];
    const float past = dot(position - here.position, here.heading);
    const float short_of = dot(next.position - position, next.heading);
    const float along = clamp(past / greater(past + short_of, 0.01F), 0, 1);
    const Vec3 apart = position - mix(here.position, next.position, along);
    const Vec3 left = mix(here.left, next.left, along);
    const float offset = dot(apart, left);
    return {along, offset, apart.y - left.y * offset};
  }
  float distance_to(RouteSpot spot, float along = 0) const {
    return static_cast<float>(spot.turns) * lap_length_ +
           (nodes_[spot.node].distance + nodes_[spot.node].length * along);
  }
  // Searches the whole route: for setting up, not for every tick.
  std::uint16_t nearest(Vec3 position) const;
  void step_back(RouteSpot& spot) const;

 private:
  void add_shortcut(const Shortcut& shortcut);
  void walk(RouteSpot& spot, Vec3 position) const;
  std::uint16_t nearest_among(Vec3 position, std::size_t first, std::size_t end) const;

  std::vector<RouteNode> nodes_;
  std::vector<std::uint16_t> shortcut_starts_;
  float lap_length_ = 0;
};

}  // namespace hookline

#endif
