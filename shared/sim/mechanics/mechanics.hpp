#ifndef HOOKLINE_SIM_MECHANICS_MECHANICS_HPP
#define HOOKLINE_SIM_MECHANICS_MECHANICS_HPP

// Each mechanic is one file in this folder, and one pass over the cars in simulation.cpp.

#include "sim/tick.hpp"

namespace hookline {

// combat.cpp
// The nearest seat that can be hit and is of another team, or kNoCar. With `ahead`, only one that
// lies that way.
std::uint8_t nearest_rival(const Setup& setup, const RaceState& state, std::size_t seat,
                           Vec3 ahead = {});
void fight(const Tick& tick);
void knock_back(const Tick& tick, const Actor& victim, Vec3 from, float speed,
                std::uint8_t attacker);

// grapple.cpp
void aim_grapples(const Tick& tick);

// impacts.cpp
void feel_impacts(const Tick& tick);

// laps.cpp
void start_progress(const Setup& setup, Car& car, bool on_grid);
void count_laps(const Tick& tick);
bool is_in_drift_zone(const Track& track, const Car& car);
// Ends a car's race where it is, unless that is over.
void retire(const Tick& tick, const Actor& actor, bool is_out);

// pads.cpp
void cross_pads(const Tick& tick);

// pickups.cpp
void collect_pickups(const Tick& tick);

// rails.cpp
void ride_rails(const Tick& tick);
void leave_rail(Car& car);

// respawn.cpp
void respawn_the_lost(const Tick& tick);
void respawn(const Tick& tick, const Actor& actor, bool is_by_the_mode = false);
// Stands it there at rest, free of ropes and effects.
void put_car(const Actor& actor, const Pose& base);

// slipstream.cpp
void draft(const Tick& tick);

}  // namespace hookline

#endif
