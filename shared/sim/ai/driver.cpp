#include "sim/ai/driver.hpp"

#include "sim/ai/thinking.hpp"

namespace hookline {
namespace {

constexpr std::uint32_t kTicksBetweenTactics = 4 * kTicksBetweenDecisions;

// Where the two ways still overlap, a car that has chosen the shortcut goes by the shortcut's node.
std::uint16_t node_on_chosen_way(const Route& route, const Car& car, const DriverMemory& memory) {
  constexpr float kWithinReach = 9;
  const std::uint16_t node = car.progress.spot.node;
  if (memory.shortcut == kNone || route[node].twin == kNone || route[node].shortcut != kNone) {
    return node;
  }
  const std::uint16_t other = route.on_other_way(node, car.body.position);
  return length2(route[other].position - car.body.position) < square(kWithinReach) ? other : node;
}

std::uint16_t node_after(const Thinking& bot, std::uint16_t node) {
  const std::uint16_t shortcut = bot.memory.shortcut;
  const bool forks = shortcut != kNone && node == bot.setup.track().shortcuts[shortcut].leaves;
  return forks ? bot.route.shortcut_start(shortcut) : bot.route[node].next;
}

struct Waypoint {
  Vec3 position;
  std::uint16_t node = 0;
};

Waypoint next_waypoint(const Thinking& bot, const Stunt& stunt) {
  constexpr float kLeastLookahead = 5;
  constexpr float kSecondsAhead = 0.3F;
  const RouteNode& here = bot.route[bot.node];
  const float past =
      clamp(dot(bot.car.body.position - here.position, here.heading), 0, kRouteSpacing);
  float steps = (past + kLeastLookahead + kSecondsAhead * bot.speed) * (1 / kRouteSpacing);
  std::uint16_t near = bot.node;
  for (; steps >= 1; steps -= 1) near = node_after(bot, near);
  const std::uint16_t far = node_after(bot, near);

  const GuidePoint& guide = bot.guide[near];
  float offset = stunt.offset;
  if (!stunt.holds_offset) {
    const float line =
        mix(guide.room.middle(), mix(guide.line, bot.guide[far].line, steps), bot.skill.line);
    const Span corridor = bot.memory.corridor;
    offset = corridor.width() < 0 ? corridor.middle()
                                  : corridor.nearest(line + bot.skill.wander * wander(bot));
    offset = guide.room.nearest(offset);
  }
  const RouteNode& from = bot.route[near];
  const RouteNode& to = bot.route[far];
  const Vec3 beyond_the_end = near == far ? from.heading * kLeastLookahead : Vec3{};
  return {mix(from.position + from.left * offset, to.position + to.left * offset, steps) +
              beyond_the_end,
          near};
}

float speed_limit(const Thinking& bot, const Stunt& stunt) {
  const Vehicle& vehicle = *bot.own.vehicle;
  if (stunt.speed_node != kNone) return vehicle.safe_speeds[stunt.speed_node];
  const float limit = vehicle.safe_speeds[node_after(bot, bot.node)];
  const std::uint16_t fork = bot.guide[bot.node].fork;
  if (fork == kNone || fork != bot.memory.shortcut) return limit;
  const std::uint16_t entry = bot.route.shortcut_start(fork);
  const float room = length(bot.route[entry].position - bot.car.body.position) - kRouteSpacing;
  return lesser(limit,
                root(square(vehicle.safe_speeds[entry]) + vehicle.spec.braking * greater(room, 0)));
}

}  // namespace

float wander(const Thinking& bot) {
  constexpr std::uint32_t kPeriod = 256;
  const std::uint32_t phase = (bot.state.clock.tick + bot.seat * 97U) % kPeriod;
  return magnitude(static_cast<float>(phase) * (4.0F / kPeriod) - 2) - 1;
}

void get_unstuck(const Thinking& bot, bool makes_headway, Wish& wish, Input& extra) {
  constexpr std::uint16_t kStallTicks = 40;
  constexpr std::uint16_t kReverseTicks = 55;
  constexpr std::uint16_t kFutileTicks = 10 * kTickRate;
  DriverMemory& memory = bot.memory;
  const Progress& progress = bot.car.progress;
  if (progress.hold_ticks != 0 || bot.state.clock.tick <= bot.setup.go_tick || bot.car.finished() ||
      makes_headway) {
    memory.best_distance = progress.distance;
    memory.futile_ticks = memory.stalled_ticks = memory.reverse_ticks = 0;
    return;
  }
  if (memory.reverse_ticks != 0) wish.speed = -kMaxSpeed;
  if (bot.ticks == 0) return;
  memory.futile_ticks += bot.ticks;
  if (memory.futile_ticks >= kFutileTicks) {
    memory.futile_ticks = 0;
    extra.hold(Input::kRespawn);
  }
  if (memory.reverse_ticks != 0) {
    memory.reverse_ticks -= std::min(memory.reverse_ticks, bot.ticks);
  } else if (bot.speed > 1.5F) {
    memory.stalled_ticks = 0;
  } else if (memory.stalled_ticks += bot.ticks; memory.stalled_ticks >= kStallTicks) {
    memory.stalled_ticks = 0;
    memory.reverse_ticks = kReverseTicks;
  }
}

// Steering is the waypoint's sideways offset over its distance, in the frame that the car travels
// in: the nose is no guide in a slide.
Wish head_for(const Thinking& bot, Vec3 waypoint) {
  constexpr float kRolling = 5;
  const Body& body = bot.car.body;
  const Vec3 nose = basis_of(body.orientation).forward;
  const Vec3 heading = dot(body.velocity, nose) > kRolling ? body.velocity * (1 / bot.speed) : nose;
  const Vec3 toward = flat(waypoint - body.position);
  const float closeness = 1 / greater(length(toward), 1);
  const float sideways = cross(heading, toward).y * closeness;
  const float steering = dot(heading, toward) > 0 ? sideways : 2 * sign(sideways);
  return {toward * closeness, 2 * steering * closeness * greater(bot.speed, 2 * kRolling)};
}

namespace {

Input decide(const Setup& setup, const RaceState& state, std::uint8_t seat, DriverMemory& memory,
             std::uint16_t ticks) {
  const Car& car = state.cars[seat];
  const CarSetup& own = setup.cars[seat];
  const Vehicle& vehicle = *own.vehicle;
  const Thinking bot{setup,
                     state,
                     car,
                     own,
                     *own.skill,
                     setup.route(),
                     setup.course->guide,
                     memory,
                     seat,
                     node_on_chosen_way(setup.route(), car, memory),
                     length(car.body.velocity),
                     ticks};
  if (setup.track().is_arena()) return drive_in_arena(bot);
  Stunt stunt = plan_stunt(bot);
  if (!state.mode.goals.empty()) follow_goal(bot, stunt);
  Input extra{.buttons = stunt.buttons};
  if ((state.clock.tick + seat) % kTicksBetweenTactics == 0) extra.buttons |= think_tactically(bot);

  const Waypoint waypoint = next_waypoint(bot, stunt);
  const Modifiers modifiers = modifiers_of(*setup.tuning, car);
  const Surface& surface = setup.track().surfaces[bot.route[bot.node].surface];
  Stats stats = stats_of(vehicle.spec, modifiers, {.grip = surface.grip, .speed = surface.speed});
  const float drafting = mix(1, setup.tuning->slipstream.traction, car.handling.draft);
  const float safe_speed = speed_limit(bot, stunt) * bot.skill.cornering *
                           lesser(modifiers.traction / drafting, 1) * root(drafting);
  if (own.has(kSprinting) && safe_speed > stats.top_speed * vehicle.spec.sprint_multiplier &&
      bot.dares(state.clock.tick / kTickRate)) {
    extra.hold(Input::kSprint);
    stats.top_speed *= vehicle.spec.sprint_multiplier;
  }

  Wish wish = head_for(bot, waypoint.position);
  wish.speed = lesser(safe_speed, lesser(memory.speed_cap, stunt.speed));
  if (bot.skill.pace < 1) wish.speed = lesser(wish.speed, stats.top_speed * bot.skill.pace);
  if (car.rope.attached != kNone) {
    wish.turn =
        clamp_size(wish.turn, 0.5F * vehicle.model.turn_rate(vehicle.spec, stats, bot.speed));
  }
  const float load = magnitude(bot.guide[bot.node].curvature) * square(bot.speed);
  wish.slide =
      !stunt.holds_offset && load > 0.4F * stats.traction && bot.dares(car.progress.checkpoints);
  constexpr float kHeadway = 5;
  get_unstuck(bot, car.progress.distance > memory.best_distance + kHeadway || stunt.speed < 3, wish,
              extra);

  Input input = vehicle.model.operate(vehicle.spec, stats, car, wish);
  input.buttons |= extra.buttons;
  return input;
}

}  // namespace

Input drive(const Setup& setup, const RaceState& state, std::uint8_t seat, DriverMemory& memory) {
  return decide(setup, state, seat, memory, 1);
}

std::uint16_t stunt_buttons(const Setup& setup, const RaceState& state, std::uint8_t seat,
                            const Car& car, bool takes_risks) {
  const Skill skill{.daring = takes_risks ? 1.0F : 0.0F};
  DriverMemory memory;
  return plan_stunt({setup, state, car, setup.cars[seat], skill, setup.route(), setup.course->guide,
                     memory, seat, car.progress.spot.node, length(car.body.velocity)})
      .buttons;
}

Input drive_in_turns(const Setup& setup, const RaceState& state, std::uint8_t seat, Car& car) {
  const GuidePoint& here = setup.course->guide[car.progress.spot.node];
  const bool needs_timing = here.swing != kNone || here.is_lip || car.rope.attached != kNone;
  const bool is_due = (state.clock.tick + seat) % kTicksBetweenDecisions == 0;
  if (!is_due && !needs_timing) return car.input;
  return decide(setup, state, seat, car.driver, is_due ? kTicksBetweenDecisions : 0);
}

Input drive_for_player(const Setup& setup, const RaceState& state, std::uint8_t seat,
                       DriverMemory& memory) {
  Input input = drive(setup, state, seat, memory);
  input.hold(Input::kByProgram);
  return input;
}

}  // namespace hookline
