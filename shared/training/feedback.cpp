#include "training/feedback.hpp"

namespace hookline {
namespace {

// The counter that the car is ranked by, or its team; more is better.
double score_of(const Setup& setup, const RaceState& state, std::size_t seat) {
  const ModeOutline& outline = setup.outline;
  const std::uint16_t team = state.cars[seat].status.team;
  const bool is_teams = team != kNone && !outline.team_ranking.empty() &&
                        outline.team_ranking.front().kind >= RankKey::kHighest;
  const RankKey key = is_teams ? outline.team_ranking.front() : outline.main_key();
  if (key.kind < RankKey::kHighest) return 0;
  const Value value =
      state.mode.values[is_teams ? outline.slot_of(ModeOutline::kOfTeam, team, key.variable)
                                 : outline.slot_of(ModeOutline::kOfCar, seat, key.variable)];
  if (value.kind != Value::kNumber) return 0;
  return key.kind == RankKey::kHighest ? value.number : -value.number;
}

}  // namespace

Scorekeeper::Scorekeeper(const Setup& setup, const RaceState& state, std::size_t seat)
    : seat_(seat), before_(state.cars[seat].progress), score_(score_of(setup, state, seat)) {}

void Scorekeeper::note(std::span<const Event> events) {
  for (const Event& event : events) {
    if (event.kind == EventKind::kCrash && event.car == seat_) crashes_ += event.strength;
  }
}

void Scorekeeper::report(const Setup& setup, const RaceState& state, bool is_over,
                         FeedbackColumn column) {
  constexpr float kSecondsPerSubtick = kTickSeconds / kSubticks;
  const auto write = [&](auto... values) {
    static_assert(sizeof...(values) == kFacts.size() + kRewardTerms.size());
    ((*std::exchange(column.first, column.first + column.stride) = static_cast<float>(values)),
     ...);
  };
  const Car& car = state.cars[seat_];
  const Progress& now = car.progress;
  const std::uint32_t ticks = std::max(state.clock.tick, setup.go_tick) - setup.go_tick;
  const double score = score_of(setup, state, seat_);
  // One that waits for other agents is driven by its bot, which earns it nothing.
  const float racing = before_.finish_time == 0 ? 1 : 0;
  const bool is_off_road = !setup.track().is_arena() &&
                           setup.route()[now.spot.node].road.nearest(now.offset) != now.offset;
  write(
      is_over && car.finished(), is_over && !car.finished(), state.clock.tick, now.place,
      setup.laps_done(car), now.distance,
      static_cast<float>(car.finished() ? now.finish_time : ticks * kSubticks) * kSecondsPerSubtick,
      static_cast<float>(now.best_lap) * kSecondsPerSubtick, now.respawns,
      now.distance - before_.distance, before_.place - now.place, score - score_,
      car.finished() && !car.is_out() && setup.outline.has_finish() ? racing : 0, racing * crashes_,
      racing * static_cast<float>(now.respawns - before_.respawns),
      is_off_road && ticks > 0 ? racing : 0);
  before_ = now;
  score_ = score;
  crashes_ = 0;
}

}  // namespace hookline
