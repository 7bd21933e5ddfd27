#include "sim/world/entities.hpp"

namespace hookline {

Entity& spawn_entity(const Setup& setup, RaceState& state, std::size_t kind, const Pose& base) {
  Entity& entity = state.entities.emplace_back(
      Entity{.id = state.clock.entities_spawned++, .kind = static_cast<std::uint16_t>(kind)});
  put_entity(setup, entity, base);
  entity.home = entity.body.position;
  const std::vector<Variable>& variables = setup.outline.variables[ModeOutline::kOfEntity];
  for (std::size_t i = 0; i < variables.size(); ++i) entity.values.at(i) = variables[i].start;
  return entity;
}

void put_entity(const Setup& setup, Entity& entity, const Pose& base) {
  const float half_height = setup.entity_types[entity.kind].kind.size.y / 2;
  entity.body = {base.position + basis_of(base.orientation).up * half_height, base.orientation};
  entity.carrier = kNoCar;
  entity.touching = 0;
  entity.rest_ticks = 0;
}

void carry_entities(const Setup& setup, RaceState& state) {
  for (Entity& entity : state.entities) {
    if (entity.carrier == kNoCar) continue;
    const Body& car = state.cars[entity.carrier].body;
    const float lift = setup.cars[entity.carrier].vehicle->chassis.half_size.y +
                       setup.entity_types[entity.kind].kind.size.y / 2;
    entity.body = {car.position + kUp * lift, car.orientation, car.velocity};
  }
}

}  // namespace hookline
