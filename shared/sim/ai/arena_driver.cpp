// A bot in an arena heads for its goal: straight if the map allows, and otherwise by the next turn
// of the way round. Skill is in its pace, how far it leads a moving target, how true it aims, and
// whether it dares to swing.

#include "sim/ai/thinking.hpp"
#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

constexpr std::uint32_t kTicksBetweenLooks = 2 * kTicksBetweenDecisions;
constexpr std::uint32_t kLooksBetweenSearches = 5;

// Behind the target as seen from where it should go, and nearer to it the better the car is lined
// up. From the wrong side, it goes round.
Vec3 run_up_to(const Thinking& bot, Vec3 target, Vec3 toward) {
  constexpr float kBerth = 5;
  const Vec3 shot = unit(flat(toward - target));
  const Vec3 apart = flat(target - bot.car.body.position);
  const float distance = length(apart);
  const float lined_up = dot(unit(apart), shot);
  const Vec3 aside = unit(across(-apart, shot), cross(kUp, shot));
  const float behind = clamp(distance * (1 - lined_up) * 0.9F, 1.6F, 11);
  return target - shot * mix(1, behind, bot.skill.line) + aside * (kBerth * greater(-lined_up, 0));
}

Vec3 aim_of(const Thinking& bot, const Goal& goal, const Body& target) {
  const float distance = length(flat(target.position - bot.car.body.position));
  const float lead = lesser(distance / (12 + bot.speed), 1) * bot.skill.line;
  Vec3 aim = target.position + flat(target.velocity) * lead;
  if (goal.kind == Goal::kPush) aim = run_up_to(bot, aim, goal.toward);
  const Vec3 aside = cross(kUp, unit(flat(aim - bot.car.body.position)));
  return aim + aside * (bot.skill.wander * wander(bot) * (goal.target == Goal::kPlace ? 1 : 2));
}

// Chooses the next turn and a speed at which it could stop for what lies ahead.
void look_ahead(const Thinking& bot, Vec3 aim, bool may_search) {
  constexpr float kAtWall = 11;
  constexpr float kAtDrop = 3;
  const ArenaMap& map = bot.setup.course->arena;
  const Body& body = bot.car.body;
  std::uint32_t& waypoint = bot.memory.waypoint;
  aim = map.within_reach(body.position, aim);
  const ArenaMap::Clearance direct = map.trace(body.position, aim, true);
  const float to_aim = length(flat(aim - body.position));
  if (!direct.is_blocked || (to_aim - direct.distance < 4 && !direct.ends_in_drop)) {
    waypoint = kNone;
  } else if (may_search || waypoint >= map.size() ||
             length2(flat(map.middle_of(waypoint) - body.position)) < square(3)) {
    waypoint = map.next_turn(body.position, aim);
  }
  const ArenaMap::Clearance ahead =
      map.trace(body.position, body.position + body.velocity * 1.3F, false);
  const float braking = 0.7F * bot.own.vehicle->spec.braking;
  bot.memory.speed_cap = !ahead.is_blocked ? kMaxSpeed
                                           : root(square(ahead.ends_in_drop ? kAtDrop : kAtWall) +
                                                  2 * braking * greater(ahead.distance - 3, 0));
}

Surroundings look_for_rivals(const Thinking& bot, Vec3 nose) {
  Surroundings around;
  for (const Car& other : bot.state.cars) {
    if (&other == &bot.car || other.is_ghost() || bot.car.is_allied_with(other)) continue;
    const Vec3 apart = other.body.position - bot.car.body.position;
    around.note(dot(apart, nose), magnitude(cross(nose, apart).y), length(apart));
  }
  return around;
}

// A target that lies behind an anchor is best taken on a rope round that, which comes out facing
// back at full speed. Steers `aim` to where the rope should be tied, and says when it should.
bool swing_through(const Thinking& bot, Vec3 target, Vec3& aim) {
  constexpr Span kRadii{8, 24};
  const Course& course = *bot.setup.course;
  const Vec3 position = bot.car.body.position;
  for (const std::uint32_t index : course.anchors.near(target)) {
    const Vec3 anchor = course.track.anchors[index].position;
    const float radius = length(flat(target - anchor));
    if (kRadii.nearest(radius) != radius) continue;
    const float distance = length(flat(anchor - position));
    if (bot.car.rope.attached == index) return magnitude(distance - radius) < 4;
    const Vec3 beyond = flat(target - anchor) * (1 / radius);
    const float to_go = dot(anchor - position, beyond);
    if (to_go < 0 || bot.speed < 12 || !bot.dares(index)) continue;
    const Vec3 aside = unit(across(flat(position - anchor), beyond), cross(kUp, beyond));
    aim = anchor + aside * radius - beyond * (0.4F * to_go - 8);
    return bot.car.rope.selected == index && distance < radius + 1.5F;
  }
  return false;
}

// A rope to a post that is abeam turns the car far tighter than its tyres can, without braking.
bool wants_rope(const Thinking& bot, Vec3 direction) {
  constexpr float kLeastSpeed = 13;
  constexpr float kLongestRope = 24;
  const Rope& rope = bot.car.rope;
  const bool is_tied = rope.attached != kNone;
  const std::uint16_t anchor = is_tied ? rope.attached : rope.selected;
  if (anchor == kNone || bot.speed < kLeastSpeed * (is_tied ? 0.6F : 1)) return false;
  const Vec3 heading = unit(flat(bot.car.body.velocity));
  const Vec3 to_anchor = flat(bot.setup.track().anchors[anchor].position - bot.car.body.position);
  const bool is_inside_turn = cross(heading, to_anchor).y * cross(heading, direction).y > 0;
  if (is_tied) return dot(heading, direction) < (is_inside_turn ? 0.96F : -0.5F);
  return is_inside_turn && dot(heading, direction) < 0.5F &&
         length2(to_anchor) < square(kLongestRope) && dot(unit(to_anchor), heading) < 0.6F &&
         bot.dares(bot.state.clock.tick / (2 * kTickRate));
}

}  // namespace

Input drive_in_arena(const Thinking& bot) {
  const Car& car = bot.car;
  const Vehicle& vehicle = *bot.own.vehicle;
  if (car.is_out()) return {};
  Goal goal = bot.goal();
  std::optional target = target_of(bot.state, goal);
  if (!target) {
    const std::uint8_t rival = nearest_rival(bot.setup, bot.state, bot.seat);
    if (rival == kNoCar) return {};
    goal = {.kind = Goal::kRam, .target = Goal::kCar};
    target = bot.state.cars[rival].body;
  }
  Vec3 aim = aim_of(bot, goal, *target);
  const float to_aim = length(flat(aim - car.body.position));
  Input extra;
  if (goal.kind == Goal::kReach && bot.own.has(kGrapple) &&
      swing_through(bot, target->position, aim)) {
    extra.hold(Input::kGrapple);
  }
  if (const std::uint32_t turn = bot.state.clock.tick + bot.seat; turn % kTicksBetweenLooks == 0) {
    look_ahead(bot, aim, turn / kTicksBetweenLooks % kLooksBetweenSearches == 0);
    const Vec3 nose = basis_of(car.body.orientation).forward;
    Surroundings around = look_for_rivals(bot, nose);
    around.is_clear = bot.memory.speed_cap == kMaxSpeed &&
                      dot(nose, aim - car.body.position) > 0.9F * greater(to_aim, 20);
    extra.buttons = choose_powers(bot, around);
  }
  const ArenaMap& map = bot.setup.course->arena;
  if (bot.memory.waypoint < map.size()) aim = map.middle_of(bot.memory.waypoint);

  // A far aim would be turned toward at leisure.
  const Vec3 toward = clamp_size(flat(aim - car.body.position), 6 + 0.45F * bot.speed);
  Wish wish = head_for(bot, car.body.position + toward);
  const Stats stats = stats_of(vehicle.spec, modifiers_of(*bot.setup.tuning, car), {});
  wish.speed = lesser(bot.memory.speed_cap * bot.skill.cornering, stats.top_speed * bot.skill.pace);
  if (goal.kind == Goal::kPush) {
    // Unless it is lined up, it must arrive slowly enough to turn.
    const Vec3 apart = flat(target->position - car.body.position);
    const float lined_up = dot(unit(apart), unit(flat(goal.toward - target->position)));
    const float arrival =
        mix(5, 15, square(square(greater(lined_up, 0)))) + 0.7F * length(target->velocity);
    wish.speed =
        lesser(wish.speed, bot.skill.cornering * root(square(arrival) + 10 * length(apart)));
  }
  if (goal.kind == Goal::kStopAt) wish.speed = lesser(wish.speed, speed_to_stop_in(bot, to_aim));
  if (bot.own.has(kGrapple) && wants_rope(bot, wish.direction)) extra.hold(Input::kGrapple);
  if (car.rope.attached != kNone) {
    wish.speed = stats.top_speed * bot.skill.pace;
    wish.turn = clamp_size(wish.turn, vehicle.model.turn_rate(vehicle.spec, stats, bot.speed));
  }
  wish.slide = bot.speed > 14 && magnitude(wish.turn) * bot.speed > stats.traction && bot.dares(0);
  get_unstuck(bot, bot.speed > 7 || wish.speed < 3, wish, extra);

  Input input = vehicle.model.operate(vehicle.spec, stats, car, wish);
  input.buttons |= extra.buttons;
  return input;
}

}  // namespace hookline
