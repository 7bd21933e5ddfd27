#ifndef HOOKLINE_WIRE_WORLD_ITEMS_HPP
#define HOOKLINE_WIRE_WORLD_ITEMS_HPP

// Between a race's state and the items of its world; protocol/README.md lists their fields.

#include "sim/setup.hpp"
#include "wire/world.hpp"

namespace hookline {

// A recording has no car records, so its world has the scores and the standings too.
enum class WorldFor : std::uint8_t { kClients, kRecording };

void capture_world(const ModeOutline& outline, const RaceState& state, WorldFor use, World& world);
// Refuses what the setup cannot have.
void apply_world(const Setup& setup, const World& world, WorldFor use, RaceState& state);

// The seats from first to last, or nothing if the world does not have them all.
std::vector<std::uint8_t> standings_in(const World& world, std::size_t seats);

}  // namespace hookline

#endif
