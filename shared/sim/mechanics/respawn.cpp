#include "sim/mechanics/mechanics.hpp"
#include "sim/vehicles/driving.hpp"

namespace hookline {
namespace {

// Back from where the car last drove, to solid road with a run-up to whatever comes next.
RouteSpot restart_spot(const Course& course, const Progress& progress) {
  const Route& route = course.route;
  RouteSpot spot = route.distance_to(progress.spot) < route.distance_to(progress.safe_spot)
                       ? progress.spot
                       : progress.safe_spot;
  route.step_back(spot);
  for (std::size_t steps = 0; !course.guide[spot.node].is_restart && steps < route.size();
       ++steps) {
    route.step_back(spot);
  }
  return spot;
}

Pose pose_at(const Route& route, std::uint16_t index) {
  const RouteNode& node = route[index];
  const RouteNode& next = route[node.next];
  const Vec3 forward = unit(next.position - node.position, node.heading);
  const Vec3 middle = mix(node.position, next.position, 0.5F) + node.left * node.lane.middle();
  return {middle, facing(forward, cross(forward, node.left))};
}

// That of its team's spawn points which is farthest from the nearest car.
const Pose& safest_spawn(const Tick& tick, const Car& car) {
  const std::vector<Pose>& grid = tick.setup.track().grid;
  const std::size_t teams = std::max<std::size_t>(tick.setup.outline.teams.size(), 1);
  std::size_t safest = 0;
  float most_room = -1;
  for (std::size_t slot = car.status.team % teams; slot < grid.size(); slot += teams) {
    float room = square(8 * kMaxCoordinate);
    for (const Car& other : tick.state.cars) {
      if (&other != &car && !other.finished())
        room = lesser(room, length2(other.body.position - grid[slot].position));
    }
    if (room > most_room) safest = slot;
    most_room = greater(most_room, room);
  }
  return grid[safest];
}

}  // namespace

void put_car(const Actor& actor, const Pose& base) {
  Car& car = *actor.car;
  place_car(car, actor.vehicle(), base);
  car.progress.lost_ticks = 0;
  car.progress.wrong_way_ticks = 0;
  car.handling = {};
  car.rope = {};
  car.grind = {};
  car.powers.effects = {};
}

void respawn(const Tick& tick, const Actor& actor, bool is_by_the_mode) {
  const Setup& setup = tick.setup;
  Car& car = *actor.car;
  Progress& progress = car.progress;
  if (!tick.is_seat(actor)) {
    put_car(actor, setup.track().hunters[actor.index - setup.seat_count()]);
    start_progress(setup, car, false);
  } else if (setup.track().is_arena()) {
    put_car(actor, safest_spawn(tick, car));
  } else {
    progress.spot = progress.safe_spot = restart_spot(*setup.course, progress);
    put_car(actor, pose_at(setup.route(), progress.spot.node));
  }
  if (!car.finished()) {
    progress.distance = setup.route().distance_to(progress.spot, 0.5F);
    count_up(progress.respawns);
  }
  progress.hold_ticks = countdown_of(tick.tuning.race.respawn_hold);
  progress.ghost_ticks =
      countdown_of(tick.tuning.race.respawn_hold + tick.tuning.race.respawn_ghost);
  tick.emit(EventKind::kRespawn, actor, 1, is_by_the_mode ? kByTheMode : 0);
}

void respawn_the_lost(const Tick& tick) {
  const std::uint32_t patience = ticks_in(tick.tuning.race.lost_time);
  for (const Actor& actor : tick.actors) {
    Progress& progress = actor.car->progress;
    count_down(progress.hold_ticks);
    count_down(progress.ghost_ticks);
    if (progress.lost_ticks >= patience || actor.presses(Input::kRespawn)) respawn(tick, actor);
  }
}

}  // namespace hookline
