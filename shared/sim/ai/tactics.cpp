#include "sim/ai/thinking.hpp"
#include "sim/world/movers.hpp"

namespace hookline {
namespace {

constexpr float kSight = 80;
constexpr float kElbowRoom = 2.5F;  // between the centres of two cars side by side
constexpr float kAlongside = 4.5F;

struct Obstacle {
  float ahead = 0;
  float offset = 0;
  float speed = 0;  // along the road
  float berth = kElbowRoom;
};

// Narrows the corridor to pass on the side that the car is already on, if there is room there.
void steer_clear(const Thinking& bot, Obstacle obstacle) {
  constexpr float kSecondsAhead = 1.1F;
  const float closing = bot.speed - obstacle.speed;
  if (obstacle.ahead < -kAlongside ||
      obstacle.ahead > kAlongside + 2 + greater(closing, 0) * kSecondsAhead) {
    return;
  }
  const Span room = bot.guide[bot.node].room;
  const float own_offset = bot.car.progress.offset;
  const bool is_ahead = obstacle.ahead > kAlongside;
  bool on_left = own_offset > obstacle.offset;
  if (is_ahead && (on_left ? obstacle.offset + obstacle.berth > room.left
                           : obstacle.offset - obstacle.berth < room.right)) {
    on_left = obstacle.offset < room.middle();
  }
  Span& corridor = bot.memory.corridor;
  if (on_left) {
    corridor.right = greater(corridor.right, obstacle.offset + obstacle.berth);
  } else {
    corridor.left = lesser(corridor.left, obstacle.offset - obstacle.berth);
  }
  if (obstacle.ahead > kAlongside / 2 &&
      magnitude(own_offset - obstacle.offset) < 0.8F * obstacle.berth && obstacle.speed > 5) {
    bot.memory.speed_cap =
        lesser(bot.memory.speed_cap, obstacle.speed + 2 * (obstacle.ahead - kAlongside));
  }
}

// Each is taken for a row of standing cars, where it will be when the bot gets there.
void avoid_movers(const Thinking& bot) {
  const RouteNode& node = bot.route[bot.node];
  for (const Mover& mover : bot.setup.track().movers) {
    const Vec3 apart = mover.path.front() - bot.car.body.position;
    if (length2(apart) > square(kSight) || mover.size.y < 0.7F) continue;
    const float ahead = dot(apart, node.heading);
    const float arrival = greater(ahead, 0) / greater(bot.speed, 10) * bot.skill.line;
    const Vec3 place = mover_at(mover, bot.state.clock.tick + ticks_in(arrival)).position;
    RouteSpot spot{bot.node};
    for (int walk = 0; walk < 3; ++walk) bot.route.follow(spot, place);
    const RoutePosition at = bot.route.position_at(spot.node, place);
    if (at.height - mover.size.y / 2 > 1.5F) continue;
    steer_clear(bot, {dot(place - bot.car.body.position, node.heading), at.offset, 0,
                      (mover.spin != 0 ? length(flat(mover.size)) : mover.size.x) / 2 + 1.8F});
  }
}

Surroundings watch_traffic(const Thinking& bot) {
  const Vec3 position = bot.car.body.position;
  const RouteNode& node = bot.route[bot.node];
  Surroundings around;
  bot.memory.corridor = DriverMemory{}.corridor;
  bot.memory.speed_cap = kMaxSpeed;
  avoid_movers(bot);
  if (bot.car.is_ghost()) return around;
  for (const Car& other : bot.state.cars) {
    const Vec3 apart = other.body.position - position;
    const float distance2 = length2(apart);
    if (distance2 > square(kSight) || &other == &bot.car || other.is_ghost()) continue;
    const float ahead = dot(apart, node.heading);
    const float beside = magnitude(dot(apart, node.left));
    if (!bot.car.is_allied_with(other)) around.note(ahead, beside, root(distance2));
    if (beside < node.edge.width() && magnitude(apart.y) < 3 + 0.2F * magnitude(ahead)) {
      steer_clear(bot, {ahead, other.progress.offset, dot(other.body.velocity, node.heading)});
    }
  }
  for (const Projectile& trap : bot.state.projectiles) {
    const Vec3 apart = trap.position - position;
    if (length2(apart) < square(kSight / 2) && length2(trap.velocity) == 0 &&
        bot.dares(trap.node)) {
      steer_clear(bot, {dot(apart, node.heading),
                        bot.route.position_at(trap.node, trap.position).offset, 0});
    }
  }
  return around;
}

bool is_intact(const Thinking& bot, const Shortcut& shortcut) {
  const Holes holes = bot.setup.holes(bot.state);
  for (int tile = 0; tile < shortcut.tile_count; ++tile) {
    if (holes.is_doomed(shortcut.first_tile + tile)) return false;
  }
  return true;
}

void choose_way(const Thinking& bot) {
  const std::uint16_t fork = bot.guide[bot.node].fork;
  if (fork != kNone) {
    const bool is_taken =
        !bot.car.finished() && bot.dares(fork) && is_intact(bot, bot.setup.track().shortcuts[fork]);
    bot.memory.shortcut = is_taken ? fork : kNone;
  } else if (bot.route[bot.node].shortcut == kNone) {
    bot.memory.shortcut = kNone;
  }
}

bool is_worth_using(const Thinking& bot, std::uint16_t power, const Surroundings& around) {
  const PowerSpec& spec = bot.setup.tuning->powers[power];
  return power_kinds()[spec.kind].is_worth_using(spec, around);
}

}  // namespace

std::uint16_t think_tactically(const Thinking& bot) {
  choose_way(bot);
  Surroundings around = watch_traffic(bot);
  const Vehicle& vehicle = *bot.own.vehicle;
  around.is_clear = vehicle.safe_speeds[bot.node] > 1.4F * vehicle.spec.top_speed;
  return choose_powers(bot, around);
}

std::uint16_t choose_powers(const Thinking& bot, const Surroundings& around) {
  constexpr float kLongestHold = 8;

  Input taps;
  const Powers& powers = bot.car.powers;
  if (powers.item != kNoPower && powers.item_ticks > ticks_in(bot.skill.reaction) &&
      (powers.item_ticks > ticks_in(kLongestHold) || is_worth_using(bot, powers.item, around))) {
    taps.hold(Input::kItem);
  }
  if (powers.charge == 1 && bot.own.ability != kNoPower &&
      is_worth_using(bot, bot.own.ability, around)) {
    taps.hold(Input::kAbility);
  }
  if (bot.own.has(kCombat) && around.rival_near < bot.setup.tuning->combat.range &&
      bot.dares(bot.state.clock.tick / kTickRate)) {
    taps.hold(Input::kAttack);
  }
  return taps.buttons;
}

}  // namespace hookline
