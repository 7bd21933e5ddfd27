#include <algorithm>

#include "sim/mechanics/mechanics.hpp"
#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

constexpr float kOffRoadAllowance = 15;  // a checkpoint reaches this far beyond the verges
constexpr float kCheckpointDepth = 4;    // and this far below the road; it has no top
constexpr float kNearCheckpoint = 12;

// `share` is how far through this tick the car reached the line.
void pass_checkpoint(const Tick& tick, const Actor& actor, float share) {
  const Setup& setup = tick.setup;
  Progress& progress = actor.car->progress;
  const bool is_finish = ++progress.checkpoints == setup.checkpoint_count;
  const bool ends_lap = progress.checkpoints > 1 &&
                        (progress.checkpoints - 1) % setup.track().checkpoints.size() == 0;
  if (!is_finish && !ends_lap) return;
  const std::uint32_t time = (std::max(tick.now(), setup.go_tick) - setup.go_tick) * kSubticks +
                             static_cast<std::uint32_t>(share * kSubticks);
  const std::uint32_t lap = time - progress.lap_started;
  progress.lap_started = time;
  if (progress.best_lap == 0 || lap < progress.best_lap) progress.best_lap = lap;
  if (is_finish) {
    progress.finish_time = std::max(time, 1U);
    tick.emit(EventKind::kFinish, actor);
  } else {
    tick.emit(EventKind::kLap, actor, 1, setup.laps_done(*actor.car));
  }
}

// Returns the distance of the checkpoint that the car must pass next.
float cross_checkpoints(const Tick& tick, const Actor& actor, float distance) {
  const Car& car = *actor.car;
  while (true) {
    const RouteSpot checkpoint =
        tick.setup.checkpoint(std::min(car.progress.checkpoints, tick.setup.checkpoint_count - 1));
    const float checkpoint_distance = tick.setup.route().distance_to(checkpoint);
    if (car.finished() || magnitude(distance - checkpoint_distance) > kNearCheckpoint) {
      return checkpoint_distance;
    }
    const RouteNode& line = tick.setup.route()[checkpoint.node];
    const float before = dot(actor.start - line.position, line.heading);
    const float after = dot(car.body.position - line.position, line.heading);
    const Vec3 apart = car.body.position - line.position;
    const float offset = dot(apart, unit(flat(line.left)));
    const float on_road = line.edge.nearest(offset);
    if (before >= 0 || after < 0 || magnitude(offset - on_road) > kOffRoadAllowance ||
        apart.y < line.left.y * on_road - kCheckpointDepth) {
      return checkpoint_distance;
    }
    pass_checkpoint(tick, actor, before / (before - after));
  }
}

// A car that goes the wrong way is a ghost, so that it cannot ram the field.
void watch_direction(const Tick& tick, const Actor& actor, const RouteNode& node) {
  constexpr float kRammingSpeed = 6;
  constexpr std::uint16_t kGhostTicks = 20;
  Progress& progress = actor.car->progress;
  std::uint16_t& ticks = progress.wrong_way_ticks;
  const float speed = dot(actor.car->body.velocity, node.heading);
  if (speed > 0) {
    ticks = 0;
  } else if (speed < -2) {
    count_up(ticks);
    const std::uint32_t notice = ticks_in(tick.tuning.race.wrong_way_time);
    if (ticks == notice) tick.emit(EventKind::kWrongWay, actor);
    if (ticks >= notice || speed < -kRammingSpeed) {
      progress.ghost_ticks = std::max(progress.ghost_ticks, kGhostTicks);
    }
  }
}

void track_progress(const Tick& tick, const Actor& actor) {
  constexpr float kStray = 6;
  const Route& route = tick.setup.route();
  Car& car = *actor.car;
  Progress& progress = car.progress;
  route.follow(progress.spot, car.body.position);
  const RouteNode& node = route[progress.spot.node];
  const RoutePosition at = route.position_at(progress.spot.node, car.body.position);
  progress.offset = at.offset;
  const float outside = magnitude(at.offset - node.edge.nearest(at.offset));

  bool has_missed_checkpoint = false;
  if (tick.is_seat(actor) && !car.finished()) {
    const float distance = route.distance_to(progress.spot, at.along);
    const float limit = cross_checkpoints(tick, actor, distance);
    progress.distance = lesser(distance, limit);
    has_missed_checkpoint = distance > limit;
    watch_direction(tick, actor, node);
  }
  const bool is_driving = car.wheels.grounded != 0 || car.is_grinding();
  const bool is_on_course =
      outside < kStray && at.height > -kCheckpointDepth && !has_missed_checkpoint;
  if (is_on_course && is_driving) {
    progress.lost_ticks = 0;
    if (outside == 0 || car.finished()) progress.safe_spot = progress.spot;
  } else if (at.height < -tick.tuning.race.fall_depth || outside > 20 * kStray) {
    progress.lost_ticks = 0xFFFF;
  } else if (is_driving || length2(car.body.velocity) < square(3) || progress.lost_ticks != 0) {
    count_up(progress.lost_ticks);
  }
}

}  // namespace

void start_progress(const Setup& setup, Car& car, bool on_grid) {
  const Route& route = setup.route();
  RouteSpot spot{route.nearest(car.body.position), 0};
  if (on_grid && setup.track().closed && spot.node != 0) spot.turns = -1;
  route.follow(spot, car.body.position);
  const RoutePosition at = route.position_at(spot.node, car.body.position);
  car.progress.spot = car.progress.safe_spot = spot;
  car.progress.distance = car.tally.scored_to = route.distance_to(spot, at.along);
  car.progress.milestone = car.progress.distance;
  car.progress.offset = at.offset;
}

void count_laps(const Tick& tick) {
  for (const Actor& actor : tick.actors) track_progress(tick, actor);
}

void rank(const Tick& tick) {
  std::vector<Car>& cars = tick.state.cars;
  const bool by_score = tick.setup.rules->ranks_by_score;
  const auto is_ahead = [&](const Car& a, const Car& b) {
    if (a.finished() != b.finished()) return a.finished();
    if (by_score && a.tally.score != b.tally.score) return a.tally.score > b.tally.score;
    return a.finished() ? a.progress.finish_time < b.progress.finish_time
                        : a.progress.distance > b.progress.distance;
  };
  // Insertion sort: last tick's order is nearly right, and it settles ties.
  std::vector<std::uint8_t>& order = tick.state.order;
  for (std::size_t i = 1; i < order.size(); ++i) {
    for (std::size_t j = i; j > 0 && is_ahead(cars[order[j]], cars[order[j - 1]]); --j) {
      std::swap(cars[order[j]].progress.place, cars[order[j - 1]].progress.place);
      std::swap(order[j], order[j - 1]);
    }
  }
}

}  // namespace hookline
