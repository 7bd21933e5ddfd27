#ifndef HOOKLINE_SIM_MECHANICS_MECHANICS_HPP
#define HOOKLINE_SIM_MECHANICS_MECHANICS_HPP

// Each mechanic is one file in this folder, and one pass over the cars in simulation.cpp.

#include "sim/tick.hpp"

namespace hookline {

// combat.cpp
void fight(const Tick& tick);
void knock_back(const Tick& tick, const Actor& victim, Vec3 from, float speed,
                std::uint8_t attacker);

// drift_zones.cpp
void score_drifts(const Tick& tick);
bool is_in_drift_zone(const Track& track, const Car& car);

// ending.cpp
void end_when_settled(const Tick& tick);

// grapple.cpp
void aim_grapples(const Tick& tick);

// impacts.cpp
void feel_impacts(const Tick& tick);

// laps.cpp
void start_progress(const Setup& setup, Car& car, bool on_grid);
void count_laps(const Tick& tick);
void rank(const Tick& tick);

// pickups.cpp
void collect_pickups(const Tick& tick);

// rails.cpp
void ride_rails(const Tick& tick);
void leave_rail(Car& car);

// respawn.cpp
void respawn_the_lost(const Tick& tick);

// slipstream.cpp
void draft(const Tick& tick);

}  // namespace hookline

#endif
