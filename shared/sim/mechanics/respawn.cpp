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

void respawn(const Tick& tick, const Actor& actor) {
  const Setup& setup = tick.setup;
  Car& car = *actor.car;
  Progress& progress = car.progress;
  if (tick.is_seat(actor)) {
    progress.spot = progress.safe_spot = restart_spot(*setup.course, progress);
    place_car(car, actor.vehicle(), pose_at(setup.route(), progress.spot.node));
  } else {
    place_car(car, actor.vehicle(), setup.track().hunters[actor.index - setup.seat_count()]);
    start_progress(setup, car, false);
  }
  if (!car.finished()) {
    progress.distance = setup.route().distance_to(progress.spot, 0.5F);
    count_up(progress.respawns);
  }
  progress.hold_ticks = countdown_of(tick.tuning.race.respawn_hold);
  progress.ghost_ticks =
      countdown_of(tick.tuning.race.respawn_hold + tick.tuning.race.respawn_ghost);
  progress.lost_ticks = 0;
  progress.wrong_way_ticks = 0;
  car.handling = {};
  car.rope = {};
  car.grind = {};
  car.powers.effects = {};
  car.tally.streak = 0;
  tick.emit(EventKind::kRespawn, actor);
}

}  // namespace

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
