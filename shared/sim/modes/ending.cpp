// A race lasts for as long as some car is worth waiting for, and at most until its time limit.

#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

// Such that it would be home within the time limit.
bool is_on_pace(const Tick& tick, const Car& car) {
  const Setup& setup = tick.setup;
  const float start = setup.route().distance_to(setup.checkpoint(0));
  return (car.progress.distance - start) * static_cast<float>(setup.last_tick - setup.go_tick) >=
         (setup.finish_distance() - start) * static_cast<float>(tick.now() - setup.go_tick);
}

}  // namespace

bool Mode::is_over(const Tick& tick) {
  const Setup& setup = tick.setup;
  if (tick.now() < setup.go_tick) return false;
  if (setup.track().is_arena()) {
    return std::ranges::all_of(tick.seats,
                               [](const Actor& actor) { return actor.car->finished(); });
  }
  std::uint32_t grace_ends = setup.last_tick;
  for (const Actor& actor : tick.seats) {
    Progress& progress = actor.car->progress;
    if (actor.car->is_out()) continue;
    if (actor.car->finished() && setup.outline.has_finish()) {
      const std::uint32_t raced = progress.finish_time / kSubticks;
      grace_ends = std::min(grace_ends,
                            setup.go_tick + raced + std::max(ticks_in(setup.mode->grace), raced));
    } else if (progress.distance >= progress.milestone + tick.tuning.stalling.distance ||
               progress.hold_ticks > ticks_in(tick.tuning.race.respawn_hold)) {
      progress.milestone = progress.distance;
      progress.milestone_tick = tick.now();
    }
  }
  const std::uint32_t patience = ticks_in(tick.tuning.stalling.time);
  const auto is_awaited = [&](const Actor& actor) {
    const Car& car = *actor.car;
    return !car.finished() &&
           tick.now() - std::max(car.progress.milestone_tick, setup.go_tick) < patience &&
           (tick.now() < grace_ends || is_on_pace(tick, car));
  };
  return std::ranges::none_of(tick.seats, is_awaited);
}

}  // namespace hookline
