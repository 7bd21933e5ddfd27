#ifndef HOOKLINE_SIM_VEHICLES_DRIVING_HPP
#define HOOKLINE_SIM_VEHICLES_DRIVING_HPP

#include "sim/tick.hpp"

namespace hookline {

// Launches the cars that ask to jump and can.
void jump(const Tick& tick);

// Applies gravity, suspension and each vehicle's own handling.
void drive_vehicles(const Tick& tick);

// Stands a car at rest on a spot on the road.
void place_car(Car& car, const Vehicle& vehicle, const Pose& on_road);

}  // namespace hookline

#endif
