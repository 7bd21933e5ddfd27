#include <algorithm>

#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

constexpr float kOffRoadAllowance = 15;  // a checkpoint reaches this far beyond the verges
constexpr float kCheckpointDepth = 4;    // and this far below the road; it has no top
constexpr float kNearCheckpoint = 12;

std::uint32_t race_time(const Tick& tick, float share) {
  return (std::max(tick.now(), tick.setup.go_tick) - tick.setup.go_tick) * kSubticks +
         static_cast<std::uint32_t>(share * kSubticks);
}

// `share` is how far through this tick the car reached the line.
void pass_checkpoint(const Tick& tick, const Actor& actor, float share) {
  const Setup& setup = tick.setup;
  Progress& progress = actor.car->progress;
  const bool is_finish = ++progress.checkpoints == setup.checkpoint_count;
  const bool ends_lap = progress.checkpoints > 1 &&
                        (progress.checkpoints - 1) % setup.track().checkpoints.size() == 0;
  if (!is_finish && !ends_lap) return;
  const std::uint32_t time = race_time(tick, share);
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

// In an arena a car is lost only if it falls, or cannot get back on its wheels.
void watch_footing(const Tick& tick, Car& car) {
  if (car.body.position.y < tick.setup.course->lowest - tick.tuning.race.fall_depth ||
      !within(car.body.position, kMaxCoordinate)) {
    car.progress.lost_ticks = 0xFFFF;
  } else if (car.wheels.grounded != 0 || car.is_grinding()) {
    car.progress.lost_ticks = 0;
  } else if (length2(car.body.velocity) < square(3)) {
    count_up(car.progress.lost_ticks);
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
  if (setup.track().is_arena()) return;
  const Route& route = setup.route();
  RouteSpot spot{route.nearest(car.body.position), 0};
  if (on_grid && setup.track().closed && spot.node != 0) spot.turns = -1;
  route.follow(spot, car.body.position);
  const RoutePosition at = route.position_at(spot.node, car.body.position);
  car.progress.spot = car.progress.safe_spot = spot;
  car.progress.distance = route.distance_to(spot, at.along);
  car.progress.milestone = car.progress.distance;
  car.progress.offset = at.offset;
}

void count_laps(const Tick& tick) {
  for (const Actor& actor : tick.actors) {
    if (tick.setup.track().is_arena()) {
      watch_footing(tick, *actor.car);
    } else {
      track_progress(tick, actor);
    }
  }
}

bool is_in_drift_zone(const Track& track, const Car& car) {
  if (car.progress.checkpoints == 0 || track.is_arena()) return false;
  const std::size_t passed = (car.progress.checkpoints - 1) % track.checkpoints.size();
  return std::ranges::any_of(track.drift_zones, [&](DriftZone zone) {
    return passed >= zone.entry && passed < zone.exit;
  });
}

void retire(const Tick& tick, const Actor& actor, bool is_out) {
  Car& car = *actor.car;
  if (car.finished()) return;
  car.progress.finish_time = race_time(tick, 1);
  car.status.is_out = is_out ? 1 : 0;
  tick.emit(is_out ? EventKind::kOut : EventKind::kFinish, actor, 1, kByTheMode);
}

}  // namespace hookline
