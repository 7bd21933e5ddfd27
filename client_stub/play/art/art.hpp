#ifndef HOOKLINE_PLAY_ART_ART_HPP
#define HOOKLINE_PLAY_ART_ART_HPP

// Everything that is drawn comes from the track's data and the race's state.

#include "play/art/theme.hpp"
#include "sim/setup.hpp"

namespace hookline {

// landscape.cpp
void paint_landscape(Mesh& mesh, const Course& course, const Theme& theme);
// Around the origin, to be drawn as if infinitely far away.
Mesh sky_of(const Theme& theme);

// road_art.cpp. Tiles that can crumble go into `tiles`, one mesh each. A host's art stands
// for the first `modelled` of the track's triangles.
void paint_road(Mesh& mesh, std::vector<Mesh>& tiles, const Setup& setup, const Theme& theme,
                std::size_t modelled);

// fixture_art.cpp
void paint_fixtures(const Painter& painter, const Setup& setup, const Theme& theme);
// Movers and entities; `moment` is in ticks.
void paint_props(const Painter& solid, const Painter& translucent, const Setup& setup,
                 const RaceState& state, double moment);
// Its team's, if it has a team.
Colour entity_colour(const Setup& setup, const Entity& entity);

// car_art.cpp
void paint_car(const Painter& world, const VehicleSpec& spec, Vec3 half, const Car& car,
               Colour paint, float wheel_turn);
// Where a wheel meets the ground, or hangs, in the car's own frame.
Vec3 wheel_foot(const VehicleSpec& spec, const Car& car, std::size_t wheel);

Colour power_colour(const PowerSpec& power);

}  // namespace hookline

#endif
