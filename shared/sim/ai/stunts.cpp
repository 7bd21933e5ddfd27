#include "sim/ai/thinking.hpp"

#include <algorithm>

namespace hookline {
namespace {

// The rope should go on as late as the view cone allows, when it is nearly square to the car's
// path and costs no speed, and come off as the car points down the next straight.
void swing_round_corner(const Thinking& bot, const Swing& swing, Vec3 to_anchor, Stunt& stunt) {
  constexpr float kNearlyAbeam = 0.16F;
  const Rope& rope = bot.car.rope;
  const Vec3 heading = unit(flat(bot.car.body.velocity));
  const Vec3 exit = bot.route[bot.route[swing.last].next].heading;
  const bool has_turned =
      dot(heading, exit) > 0.5F &&
      cross(heading, exit).y * cross(heading, to_anchor).y < 0.1F * length(to_anchor);
  const float bearing = dot(unit(to_anchor), heading);
  const bool is_tied = rope.attached == swing.anchor;
  if (!has_turned && (is_tied || (rope.selected == swing.anchor &&
                                  bearing < bot.setup.view_cosine + kNearlyAbeam))) {
    stunt.buttons |= Input::kGrapple;
  } else if (bearing < bot.setup.view_cosine) {
    return;
  }
  stunt.holds_offset = true;
  stunt.speed_node = bot.route[swing.last].next;
}

// The rope goes on at the lip, and comes off on the way up the far side.
void swing_over_gap(const Thinking& bot, const Swing& swing, Vec3 to_anchor, Stunt& stunt) {
  const Car& car = bot.car;
  const bool is_rising =
      dot(to_anchor, bot.route[bot.node].heading) < 0 && car.body.velocity.y > 0.5F * bot.speed;
  const bool is_over_gap = (bot.route[bot.node].flags & RoutePoint::kGap) != 0;
  if (car.rope.attached == swing.anchor ? !is_rising
                                        : is_over_gap && car.rope.selected == swing.anchor) {
    stunt.buttons |= Input::kGrapple;
  }
  stunt.holds_offset = true;
}

// Returns whether the car is lined up with a rail.
bool aim_for_rail(const Thinking& bot, const RailGroup& group, Stunt& stunt) {
  const float offset = bot.car.progress.offset;
  stunt.holds_offset = true;
  stunt.offset =
      std::ranges::min(group.offsets, {}, [&](float rail) { return magnitude(rail - offset); });
  const bool is_lined_up =
      magnitude(stunt.offset - offset) < 0.7F * bot.setup.tuning->rails.magnet_range;
  const bool is_near_start = bot.node >= group.first && bot.node < (group.first + group.last) / 2;
  if (is_lined_up && is_near_start && !group.spans_gap && !bot.car.is_grinding()) {
    stunt.buttons |= Input::kJump;
  }
  return is_lined_up;
}

}  // namespace

Stunt plan_stunt(const Thinking& bot) {
  const GuidePoint& here = bot.guide[bot.node];
  Stunt stunt;
  // A shortcut leaves from the middle of the road, and has no room to pass.
  stunt.holds_offset = (here.fork != kNone && here.fork == bot.memory.shortcut) ||
                       bot.route[bot.node].shortcut != kNone;
  bool must_jump = here.is_lip;
  if (here.swing != kNone && bot.own.has(kGrapple)) {
    const Swing& swing = bot.guide.swing(here.swing);
    const Vec3 to_anchor = bot.setup.track().anchors[swing.anchor].position - bot.car.body.position;
    if (swing.spans_gap) {
      swing_over_gap(bot, swing, to_anchor, stunt);
      must_jump = false;
    } else if (bot.dares(here.swing)) {
      swing_round_corner(bot, swing, to_anchor, stunt);
    }
  }
  if (here.rails != kNone && bot.own.has(kRails)) {
    const RailGroup& group = bot.guide.rails(here.rails);
    if (group.spans_gap || (bot.own.has(kJumping) && bot.dares(here.rails))) {
      must_jump = !aim_for_rail(bot, group, stunt) && must_jump;
    }
  }
  if (must_jump && !bot.car.is_grinding()) stunt.buttons |= Input::kJump;
  return stunt;
}

}  // namespace hookline
