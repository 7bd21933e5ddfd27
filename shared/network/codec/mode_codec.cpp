#include "codec/mode_codec.hpp"

#include <bit>
#include <cmath>

#include "base/named.hpp"

namespace hookline {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

template <class Choice, class Named>
Choice choice_named(const Named& choices, const flatbuffers::String* name) {
  return static_cast<Choice>(find_named(choices, load_text(name)).value_or(0));
}

// As in race_codec.cpp, each part is stored in a statement of its own.
flatbuffers::Offset<fb::EntityKind> store_kind(Builder& b, const EntityKind& kind) {
  const auto name = b.CreateString(kind.name);
  const auto shape = b.CreateString(std::string(kShapes.at(kind.shape).name));
  const auto size = std::bit_cast<fb::Vec3>(kind.size);
  return fb::CreateEntityKind(b, name, shape, &size, kind.colour, kind.mass, kind.bounce, kind.drag,
                              kind.reach);
}

EntityKind load_kind(const fb::EntityKind& stored) {
  EntityKind kind{load_text(stored.name()),
                  choice_named<EntityKind::Shape>(kShapes, stored.shape()),
                  std::bit_cast<Vec3>(*stored.size()),
                  stored.colour(),
                  stored.mass(),
                  stored.bounce(),
                  stored.drag(),
                  stored.reach()};
  if (!fault_of(kind).empty()) kind = {.name = kind.name, .colour = kind.colour};
  return kind;
}

Variable load_variable(const fb::Variable& stored) {
  if (!(stored.max() > 0 && stored.max() < 1e9F) || !std::isfinite(stored.start())) {
    refuse("it has an impossible counter");
  }
  return {load_text(stored.name()),
          {stored.start()},
          load_text(stored.label()),
          choice_named<Variable::Style>(kCounterStyles, stored.style()),
          stored.max(),
          stored.is_public()};
}

}  // namespace

flatbuffers::Offset<fb::ModeOutline> store(Builder& b, const ModeOutline& outline) {
  const auto store_variables = [&](ModeOutline::Scope scope) {
    return store_tables(b, outline.variables.at(scope), [&](const Variable& variable) {
      return fb::CreateVariableDirect(b, variable.name.c_str(), variable.label.c_str(),
                                      kCounterStyles.at(variable.style).name.data(), variable.max,
                                      variable.is_public, variable.start.number);
    });
  };
  const auto layout = b.CreateString(std::string(kLayouts.at(outline.layout).name));
  const auto teams = store_tables(b, outline.teams, [&](const Team& team) {
    return fb::CreateTeam(b, b.CreateString(team.name), team.colour);
  });
  const auto of_race = store_variables(ModeOutline::kOfRace);
  const auto of_teams = store_variables(ModeOutline::kOfTeam);
  const auto of_cars = store_variables(ModeOutline::kOfCar);
  const auto entities = store_tables(b, outline.entities,
                                     [&](const EntityKind& kind) { return store_kind(b, kind); });
  const auto zones = b.CreateVectorOfStrings(outline.zones);
  const RankKey key = outline.main_key();
  const auto ranked_by = b.CreateString(
      key.kind < RankKey::kHighest ? std::string(kRankKeys.at(key.kind).name)
                                   : outline.variables[ModeOutline::kOfCar][key.variable].name);
  return fb::CreateModeOutline(b, layout, outline.is_scripted, outline.has_slipstream, teams,
                               of_race, of_teams, of_cars, entities, zones, ranked_by);
}

std::optional<ModeOutline> load_outline(const fb::ModeOutline* stored) {
  if (stored == nullptr) return std::nullopt;
  ModeOutline outline{
      .layout = choice_named<ModeOutline::Layout>(kLayouts, stored->layout()),
      .is_scripted = stored->is_scripted(),
      .has_slipstream = stored->has_slipstream(),
      .teams = load_tables(stored->teams(), kMaxTeams,
                           [](const fb::Team& team) {
                             return Team{load_text(team.name()), team.colour()};
                           }),
      .variables = {load_tables(stored->race_variables(), kMaxVariables, load_variable),
                    load_tables(stored->team_variables(), kMaxVariables, load_variable),
                    load_tables(stored->car_variables(), kMaxVariables, load_variable)},
      .entities = load_tables(stored->entities(), kMaxEntityKinds, load_kind),
      .zones = load_tables(stored->zones(), kMaxZones,
                           [](const flatbuffers::String& name) { return load_text(&name); })};
  const auto variable =
      find_named(outline.variables[ModeOutline::kOfCar], load_text(stored->ranked_by()));
  outline.ranking = {variable
                         ? RankKey{RankKey::kHighest, *variable}
                         : RankKey{choice_named<RankKey::Kind>(kRankKeys, stored->ranked_by())}};
  return outline;
}

flatbuffers::Offset<fb::Fixtures> store_fixtures(Builder& b, const Track& track) {
  if (track.zones.size() + track.pads.size() + track.bodies.size() + track.movers.size() == 0)
    return {};
  const auto zones = store_tables(b, track.zones, [&](const Zone& zone) {
    const auto region = std::bit_cast<fb::Region>(zone.region);
    return fb::CreateZone(b, b.CreateString(zone.name), &region);
  });
  const auto pads = store_tables(b, track.pads, [&](const Pad& pad) {
    const auto region = std::bit_cast<fb::Region>(pad.region);
    return fb::CreatePad(b, &region, b.CreateString(pad.effect), pad.launch);
  });
  const auto bodies = store_tables(b, track.bodies, [&](const PlacedBody& body) {
    const auto base = std::bit_cast<fb::Pose>(body.base);
    return fb::CreatePlacedBody(b, store_kind(b, body.kind), &base);
  });
  const auto movers = store_tables(b, track.movers, [&](const Mover& mover) {
    const auto size = std::bit_cast<fb::Vec3>(mover.size);
    const auto orientation = std::bit_cast<fb::Quat>(mover.orientation);
    return fb::CreateMover(b, &size, &orientation, store_structs<fb::Vec3>(b, mover.path),
                           mover.speed, mover.pause, mover.spin);
  });
  return fb::CreateFixtures(b, zones, pads, bodies, movers);
}

void load_fixtures(const fb::Fixtures* stored, Track& track) {
  if (stored == nullptr) return;
  track.zones = load_tables(stored->zones(), kMaxZones, [](const fb::Zone& zone) {
    return Zone{load_text(zone.name()), std::bit_cast<Region>(*zone.region())};
  });
  track.pads = load_tables(stored->pads(), kMaxPads, [](const fb::Pad& pad) {
    return Pad{std::bit_cast<Region>(*pad.region()), load_text(pad.effect()), pad.launch()};
  });
  track.bodies = load_tables(stored->bodies(), kMaxPlacedBodies, [](const fb::PlacedBody& body) {
    return PlacedBody{load_kind(*body.kind()), std::bit_cast<Pose>(*body.base())};
  });
  track.movers = load_tables(stored->movers(), kMaxMovers, [](const fb::Mover& mover) {
    if (mover.path()->size() > kMaxMoverPoints) refuse("it has a mover with too many points");
    return Mover{std::bit_cast<Vec3>(*mover.size()),
                 std::bit_cast<Quat>(*mover.orientation()),
                 load_structs<Vec3>(mover.path()),
                 mover.speed(),
                 mover.pause(),
                 mover.spin()};
  });
}

}  // namespace hookline
