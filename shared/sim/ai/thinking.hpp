#ifndef HOOKLINE_SIM_AI_THINKING_HPP
#define HOOKLINE_SIM_AI_THINKING_HPP

// The parts of the racer bot.

#include "sim/powers/kind.hpp"
#include "sim/vehicles/model.hpp"

namespace hookline {

// Whatever a bot does less often is a multiple of this, counted from the tick plus its seat.
inline constexpr std::uint32_t kTicksBetweenDecisions = 3;

// One bot's view of one tick.
struct Thinking {
  const Setup& setup;
  const RaceState& state;
  const Car& car;
  const CarSetup& own;
  const Skill& skill;
  const Route& route;
  const Guide& guide;
  DriverMemory& memory;
  std::uint8_t seat;
  std::uint16_t node;  // where it is, on the way that it has chosen
  float speed;
  std::uint16_t ticks = 1;  // that this decision counts for on its timers

  Goal goal() const { return seat < state.mode.goals.size() ? state.mode.goals[seat] : Goal{}; }

  // Whether it takes the risk numbered `chance`. Successive numbers are spread evenly, so a bot
  // takes close to its daring's share of any few risks, and the answer holds from tick to tick.
  bool dares(std::uint32_t chance) const {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
    const std::uint32_t lap =
        static_cast<std::uint16_t>(car.progress.spot.turns + car.progress.respawns);
    const auto phase = static_cast<std::uint32_t>(
        Random{setup.options.seed + std::uint64_t{seat} * 0x10000 + lap}.next());
    return static_cast<float>((phase + chance * kGoldenRatio) >> 8U) * 0x1p-24F < skill.daring;
  }
};

// What a stunt asks of the driver in this tick.
struct Stunt {
  bool holds_offset = false;  // it needs the car at `offset`, whatever the traffic
  float offset = 0;
  std::uint16_t speed_node = kNone;  // the corners before this node need no braking
  std::uint16_t buttons = 0;
  float speed = kMaxSpeed;
};

// Swings, rails and jumps.
Stunt plan_stunt(const Thinking& bot);

// Looks at traffic, traps and forks, and returns the buttons to tap. It runs a few times a second.
std::uint16_t think_tactically(const Thinking& bot);
std::uint16_t choose_powers(const Thinking& bot, const Surroundings& around);

// goals.cpp
// Nothing without a goal, or if its target is gone.
std::optional<Body> target_of(const RaceState& state, const Goal& goal);
float speed_to_stop_in(const Thinking& bot, float distance);
// On a road, it goes for its goal once that lies on the stretch just ahead.
void follow_goal(const Thinking& bot, Stunt& stunt);

// arena_driver.cpp
Input drive_in_arena(const Thinking& bot);

// driver.cpp
// A slow weave of the bot's own, from -1 to 1.
float wander(const Thinking& bot);
Wish head_for(const Thinking& bot, Vec3 waypoint);
// Backs away from whatever holds the car, and asks for a respawn if that gets it nowhere.
void get_unstuck(const Thinking& bot, bool makes_headway, Wish& wish, Input& extra);

}  // namespace hookline

#endif
