#include "c_api/views.hpp"
#include "sim/powers/effects.hpp"
#include "sim/vehicles/model.hpp"

namespace hookline {
namespace {

static_assert(HOOKLINE_MAX_PLAYERS == kMaxLocalPlayers && HOOKLINE_MAX_WHEELS == kMaxWheels &&
              HOOKLINE_MAX_EFFECTS == kMaxEffects);
static_assert(HOOKLINE_EVENT_MESSAGE + 1 == kEventKinds.size(),
              "name the new kind in hookline.h, unless it is only for recordings");
static_assert(HOOKLINE_MECHANIC_DRIFT_ZONES == 1U << (kMechanics.size() - 1),
              "name the new mechanic in hookline.h");

double seconds_in(std::uint32_t subticks) { return subticks / (double{kSubticks} * kTickRate); }

HooklineRoutePoint route_point_view(const RouteNode& node) {
  return {.position = vector_view(node.position),
          .left = vector_view(node.left),
          .road_right = node.road.right,
          .road_left = node.road.left,
          .distance = node.distance,
          .next = node.next,
          .flags = node.flags};
}

HooklineTrack track_view(const Course& course, Store& store) {
  const Track& track = course.track;
  const auto corner = [&](std::size_t at) { return track.triangles[at / 3].corners[at % 3]; };
  const auto surface_of = [](const Triangle& triangle) { return std::int32_t{triangle.surface}; };
  const auto tile_of = [](const Triangle& triangle) { return index_view(triangle.tile); };
  const auto surface_view = [&](const Surface& surface) {
    return HooklineSurface{store.text(surface.name), surface.grip, surface.speed};
  };
  const auto anchor_view = [](const Anchor& anchor) { return vector_view(anchor.position); };
  const auto rail_view = [&](const Rail& rail) {
    return HooklineRail{store.list(rail.points, vector_view), count_of(rail.points)};
  };
  const auto zone_view = [](const DriftZone& zone) {
    return HooklineDriftZone{index_view(zone.entry), index_view(zone.exit)};
  };
  return {.name = store.text(track.name),
          .theme = store.text(track.theme),
          .vertices = store.list(track.vertices, vector_view),
          .indices = store.array(3 * track.triangles.size(), corner),
          .triangle_surfaces = store.list(track.triangles, surface_of),
          .triangle_tiles = store.list(track.triangles, tile_of),
          .surfaces = store.list(track.surfaces, surface_view),
          .route = store.list(course.route, route_point_view),
          .checkpoints = store.list(track.checkpoints, [](auto at) { return index_view(at); }),
          .anchors = store.list(track.anchors, anchor_view),
          .rails = store.list(track.rails, rail_view),
          .item_boxes = store.list(track.item_boxes, vector_view),
          .destructibles = store.list(track.destructibles, vector_view),
          .drift_zones = store.list(track.drift_zones, zone_view),
          .vertex_count = count_of(track.vertices),
          .triangle_count = count_of(track.triangles),
          .surface_count = count_of(track.surfaces),
          .tile_count = static_cast<std::int32_t>(track.tile_count),
          .route_count = count_of(course.route),
          .main_route_count = count_of(track.route),
          .checkpoint_count = count_of(track.checkpoints),
          .anchor_count = count_of(track.anchors),
          .rail_count = count_of(track.rails),
          .item_box_count = count_of(track.item_boxes),
          .destructible_count = count_of(track.destructibles),
          .drift_zone_count = count_of(track.drift_zones),
          .is_closed = truth(track.closed),
          .gravity = track.gravity};
}

HooklineEntrant entrant_view(const Setup& setup, std::size_t car, Store& store) {
  const Entrant entrant = car < setup.seat_count() ? setup.options.entrants[car] : Entrant{};
  const Vehicle& vehicle = *setup.cars[car].vehicle;
  const SuspensionSpec& suspension = vehicle.spec.suspension;
  return {.name = store.text(entrant.name),
          .vehicle = store.text(vehicle.spec.name),
          .model = store.text(vehicle.model.name),
          .hull = store.list(vehicle.spec.hull, vector_view),
          .wheels = store.list(suspension.wheels, vector_view),
          .hull_count = count_of(vehicle.spec.hull),
          .wheel_count = count_of(suspension.wheels),
          .half_size = vector_view(vehicle.chassis.half_size),
          .wheel_reach = suspension.float_distance,
          .ability = index_view(setup.cars[car].ability, kNoPower),
          .mechanics = setup.cars[car].mechanics,
          .is_bot = truth(entrant.is_bot)};
}

HooklineCar car_view(const Setup& setup, const RaceState& scene, std::size_t index) {
  const Car& car = scene.cars[index];
  const auto value = [&](std::string_view name) {
    return static_cast<float>(setup.car_value(scene, index, name).value_or(0));
  };
  const Progress& progress = car.progress;
  HooklineCar view{
      .position = vector_view(car.body.position),
      .orientation = quat_view(car.body.orientation),
      .velocity = vector_view(car.body.velocity),
      .steering_angle = car.wheels.steering_angle,
      .drift = car.handling.drift,
      .grounded_wheels = car.wheels.grounded,
      .buttons = car.input.buttons,
      .place = progress.place,
      .laps_done = setup.laps_done(car),
      .route_point = progress.spot.node,
      .respawns = progress.respawns,
      .is_ghost = truth(car.is_ghost()),
      .is_finished = truth(car.finished()),
      .finish_time_s = seconds_in(progress.finish_time),
      .best_lap_s = seconds_in(progress.best_lap),
      .lap_started_s = seconds_in(progress.lap_started),
      .item = index_view(car.powers.item, kNoPower),
      .is_shielded = truth(modifiers_of(*setup.tuning, car.powers).shielded),
      .selected_anchor = index_view(car.rope.selected),
      .attached_anchor = index_view(car.rope.attached),
      .hook_flight = car.rope.hook_flight,
      .rail = index_view(car.grind.rail),
      .food = value("food"),
      .score = value("score"),
      .streak = value("streak"),
      .charge = car.powers.charge,
      .attack_cooldown_s = static_cast<float>(car.handling.attack_cooldown) * kTickSeconds,
      .is_wrong_way =
          truth(progress.wrong_way_ticks >= ticks_in(setup.tuning->race.wrong_way_time))};
  std::ranges::transform(car.wheels.travel, view.wheel_travel,
                         [](std::uint8_t travel) { return static_cast<float>(travel) / 255; });
  std::ranges::transform(car.powers.effects, view.effects,
                         [](Effect effect) { return effect.ticks == 0 ? -1 : int{effect.power}; });
  return view;
}

HooklineResult result_view(const Result& result, const RaceResult& ended, Store& store) {
  const std::optional rating = ended.end.rating_of(result.seat);
  return {.name = store.text(result.name),
          .vehicle = store.text(result.vehicle),
          .time_s = result.time_s,
          .best_lap_s = result.best_lap_s,
          .score = result.score.value_or(0),
          .has_score = truth(result.score.has_value()),
          .stars = result.stars.value_or(-1),
          .place = result.place,
          .seat = result.seat,
          .is_local = truth(std::ranges::count(ended.seats, result.seat) != 0),
          .is_finished = truth(result.finished),
          .laps = result.laps,
          .respawns = result.respawns,
          .is_rated = truth(rating.has_value()),
          .rating_before = rating ? rating->before : 0,
          .rating_after = rating ? rating->after : 0};
}

}  // namespace

HooklineRace view_of(const RaceView& race, Store& store) {
  const Setup& setup = race.setup();
  const auto entrant = [&](std::size_t car) { return entrant_view(setup, car, store); };
  const auto power_view = [&](const PowerSpec& power) {
    return HooklineOffer{store.text(power.name), store.text(power.description)};
  };
  HooklineRace view{.id = race.start().race,
                    .mode = store.text(setup.mode->name),
                    .entrants = store.array(setup.cars.size(), entrant),
                    .powers = store.list(setup.tuning->powers, power_view),
                    .track = track_view(*setup.course, store),
                    .car_count = count_of(setup.cars),
                    .seat_count = count_of(setup.options.entrants),
                    .power_count = count_of(setup.tuning->powers),
                    .laps = setup.options.laps,
                    .is_strict = truth(race.start().strict),
                    .grapple_range = setup.tuning->grapple.range};
  const std::vector<std::uint8_t>& seats = race.start().seats;
  for (std::size_t player = 0; player < kMaxLocalPlayers; ++player) {
    view.seats[player] = player < seats.size() ? index_view(seats[player], kNoCar) : -1;
  }
  return view;
}

HooklineScene view_of(const RaceView& race, const RaceState& scene, double now, Store& store) {
  const Setup& setup = race.setup();
  const std::uint32_t tick = scene.clock.tick;
  const Holes holes = setup.holes(scene);
  const auto is_back = [&](std::uint32_t at) { return static_cast<std::uint8_t>(at <= tick); };
  const auto tile_view = [&](std::size_t tile) -> std::uint8_t {
    if (holes.has(tile)) return HOOKLINE_TILE_GONE;
    return holes.is_doomed(tile) ? HOOKLINE_TILE_SHAKING : HOOKLINE_TILE_SOLID;
  };
  const auto projectile_view = [](const Projectile& projectile) {
    return HooklineProjectile{vector_view(projectile.position), vector_view(projectile.velocity),
                              projectile.id, projectile.power};
  };
  return {.cars = store.array(scene.cars.size(),
                              [&](std::size_t car) { return car_view(setup, scene, car); }),
          .projectiles = store.list(scene.projectiles, projectile_view),
          .item_boxes = store.list(scene.box_returns, is_back),
          .destructibles = store.list(scene.destructible_returns, is_back),
          .tiles = store.array(scene.tile_falls.size(), tile_view),
          .car_count = count_of(scene.cars),
          .projectile_count = count_of(scene.projectiles),
          // The countdown must end when the players' own cars, which run ahead, are let go.
          .time_s = (static_cast<double>(race.present().clock.tick) - setup.go_tick) / kTickRate,
          .resumes_in_s = race.countdown(now),
          .tick = tick,
          .is_over = truth(race.is_over())};
}

HooklineEvent view_of(const Event& event, Store& store) {
  return {.name = store.text(kEventKinds[static_cast<std::size_t>(event.kind)].name),
          .kind = static_cast<std::int32_t>(event.kind),
          .tick = event.tick,
          .car = index_view(event.car, kNoCar),
          .subject = event.subject,
          .strength = event.strength};
}

HooklineOutcome view_of(const RaceResult& ended, Store& store) {
  const Outcome& outcome = ended.end.outcome;
  const auto row = [&](const Result& result) { return result_view(result, ended, store); };
  return {.race_id = ended.end.race,
          .hash = outcome.hash,
          .results = store.list(outcome.results, row),
          .result_count = count_of(outcome.results),
          .ticks = outcome.ticks,
          .inputs_on_time = ended.end.inputs_on_time,
          .inputs_missed = ended.end.inputs_missed};
}

}  // namespace hookline
