#ifndef HOOKLINE_SIM_WORLD_ENTITIES_HPP
#define HOOKLINE_SIM_WORLD_ENTITIES_HPP

#include "sim/tick.hpp"

namespace hookline {

// Adds one of Setup::entity_types, standing on `base`. There must be room for it.
Entity& spawn_entity(const Setup& setup, RaceState& state, std::size_t kind, const Pose& base);
// Stands it there at rest, and takes it from its carrier.
void put_entity(const Setup& setup, Entity& entity, const Pose& base);
// Puts each entity that is carried above its car.
void carry_entities(const Setup& setup, RaceState& state);

}  // namespace hookline

#endif
