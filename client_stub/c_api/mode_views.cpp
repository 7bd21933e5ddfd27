#include <algorithm>
#include <cmath>

#include "c_api/views.hpp"
#include "sim/world/movers.hpp"

namespace hookline {
namespace {

HooklineRegion region_view(const Region& region) {
  return {vector_view(region.base.position), quat_view(region.base.orientation),
          vector_view(region.size)};
}

// Each scope's variables that have labels, in the order of HooklineRules::counters.
std::vector<std::pair<ModeOutline::Scope, std::size_t>> counters_of(const ModeOutline& outline) {
  std::vector<std::pair<ModeOutline::Scope, std::size_t>> counters;
  for (const auto scope : {ModeOutline::kOfRace, ModeOutline::kOfTeam, ModeOutline::kOfCar}) {
    for (std::size_t index = 0; index < outline.variables.at(scope).size(); ++index) {
      if (!outline.variables.at(scope)[index].label.empty()) counters.emplace_back(scope, index);
    }
  }
  return counters;
}

std::vector<HooklineReading> readings_of(const RaceView& race, const RaceState& scene) {
  const ModeOutline& outline = race.setup().outline;
  const std::array<std::size_t, 3> owners{1, outline.teams.size(), race.setup().seat_count()};
  std::vector<HooklineReading> readings;
  for (std::int32_t counter = 0; const auto& [scope, index] : counters_of(outline)) {
    for (std::size_t owner = 0; owner < owners.at(scope); ++owner) {
      const Value value = scene.mode.values[outline.slot_of(scope, owner, index)];
      const bool is_seen = scope != ModeOutline::kOfCar ||
                           outline.variables.at(scope)[index].is_public ||
                           std::ranges::count(race.seats(), owner) != 0;
      if (is_seen && value.kind != Value::kNil) {
        readings.push_back({value.number, counter, static_cast<std::int32_t>(owner)});
      }
    }
    ++counter;
  }
  return readings;
}

}  // namespace

HooklineRules rules_view(const RaceView& race, Store& store) {
  const Setup& setup = race.setup();
  const ModeOutline& outline = setup.outline;
  const Track& track = setup.track();
  const std::vector counters = counters_of(outline);
  const auto team_view = [&](const Team& team) {
    return HooklineTeam{store.text(team.name), team.colour};
  };
  const auto counter_view = [&](const auto& counter) {
    const Variable& variable = outline.variables.at(counter.first)[counter.second];
    return HooklineCounter{store.text(variable.name), store.text(variable.label),
                           store.text(kCounterStyles.at(variable.style).name), counter.first,
                           variable.max};
  };
  const auto kind_view = [&](const EntityType& type) {
    const EntityKind& kind = type.kind;
    return HooklineEntityKind{store.text(kind.name), store.text(kShapes.at(kind.shape).name),
                              vector_view(kind.size), kind.colour, truth(kind.mass > 0)};
  };
  const auto zone_view = [&](const Zone& zone) {
    return HooklineZone{store.text(zone.name), region_view(zone.region),
                        truth(std::ranges::count(outline.zones, zone.name) != 0)};
  };
  const auto pad_view = [&](const Pad& pad) {
    return HooklinePad{store.text(pad.effect), region_view(pad.region), pad.launch};
  };
  return {.teams = store.list(outline.teams, team_view),
          .counters = store.list(counters, counter_view),
          .entity_kinds = store.list(setup.entity_types, kind_view),
          .zones = store.list(track.zones, zone_view),
          .pads = store.list(track.pads, pad_view),
          .team_count = count_of(outline.teams),
          .counter_count = count_of(counters),
          .entity_kind_count = count_of(setup.entity_types),
          .zone_count = count_of(track.zones),
          .pad_count = count_of(track.pads),
          .is_arena = truth(track.is_arena()),
          .has_finish = truth(outline.has_finish()),
          .is_predicted = truth(race.is_predicted())};
}

HooklineWorld world_view(const RaceView& race, const RaceState& scene, double now, Store& store) {
  const std::vector<Mover>& movers = race.setup().track().movers;
  const std::vector readings = readings_of(race, scene);
  const auto status_view = [](const Car& car) {
    return HooklineCarStatus{index_view(car.status.team), truth(car.is_out())};
  };
  const auto entity_view = [](const Entity& entity) {
    return HooklineEntity{vector_view(entity.body.position),
                          quat_view(entity.body.orientation),
                          vector_view(entity.body.velocity),
                          entity.id,
                          entity.kind,
                          index_view(entity.team),
                          index_view(entity.carrier, kNoCar)};
  };
  const auto mover_view = [&](const Mover& mover) {
    const Body body = mover_at(mover, race.level_moment(now));
    return HooklineMover{vector_view(body.position), quat_view(body.orientation),
                         vector_view(mover.size)};
  };
  const auto message_view = [&](const Notice& notice) {
    return HooklineMessage{store.text(notice.words()), index_view(notice.car, kNoCar), notice.tick};
  };
  return {
      .cars = store.list(scene.cars, status_view),
      .team_places = store.list(scene.mode.team_places, [](std::int32_t place) { return place; }),
      .readings = store.list(readings, std::identity{}),
      .entities = store.list(scene.entities, entity_view),
      .movers = store.list(movers, mover_view),
      .messages = store.list(scene.mode.notices, message_view),
      .reading_count = count_of(readings),
      .entity_count = count_of(scene.entities),
      .mover_count = count_of(movers),
      .message_count = count_of(scene.mode.notices)};
}

HooklineVerdict verdict_view(const Outcome& outcome, Store& store) {
  const auto team_view = [&](const TeamResult& team) {
    return HooklineTeamResult{store.text(team.name), team.score.value_or(0), team.place};
  };
  const auto detail_view = [&](const Result& result) {
    return HooklineResultDetail{store.text(result.team),
                                result.rank != 0 ? result.rank : result.place, truth(result.is_out),
                                truth(result.has_left)};
  };
  return {store.text(outcome.failure), store.list(outcome.teams, team_view),
          store.list(outcome.results, detail_view), count_of(outcome.teams)};
}

}  // namespace hookline
