#include "sim/ai/thinking.hpp"

namespace hookline {

std::optional<Body> target_of(const RaceState& state, const Goal& goal) {
  if (goal.kind == Goal::kNothing) return std::nullopt;
  if (goal.target == Goal::kPlace) return Body{goal.place};
  if (goal.target == Goal::kCar) {
    return goal.id < state.cars.size() ? std::optional(state.cars[goal.id].body) : std::nullopt;
  }
  const Entity* entity = state.entity(goal.id);
  return entity != nullptr ? std::optional(entity->body) : std::nullopt;
}

float speed_to_stop_in(const Thinking& bot, float distance) {
  constexpr float kNearEnough = 1.5F;
  return root(1.1F * bot.own.vehicle->spec.braking * greater(distance - kNearEnough, 0));
}

void follow_goal(const Thinking& bot, Stunt& stunt) {
  constexpr int kNodesAhead = 20;
  constexpr float kOffRoad = 3;
  const std::optional target = target_of(bot.state, bot.goal());
  if (!target || bot.car.finished()) return;
  std::uint16_t index = bot.node;
  for (int step = 0; step < kNodesAhead; ++step, index = bot.route[index].next) {
    const RouteNode& node = bot.route[index];
    const Vec3 apart = target->position - node.position;
    const float along = dot(apart, node.heading);
    const float offset = dot(apart, node.left);
    if (magnitude(along) > 2 * kRouteSpacing || magnitude(apart.y) > 6 ||
        magnitude(offset - node.edge.nearest(offset)) > kOffRoad) {
      continue;
    }
    stunt.holds_offset = true;
    stunt.offset = Span{node.edge.right + 1.5F, node.edge.left - 1.5F}.nearest(offset);
    const float distance =
        static_cast<float>(step) * kRouteSpacing + along -
        dot(bot.car.body.position - bot.route[bot.node].position, bot.route[bot.node].heading);
    if (bot.goal().kind == Goal::kStopAt) stunt.speed = speed_to_stop_in(bot, distance);
    return;
  }
}

}  // namespace hookline
