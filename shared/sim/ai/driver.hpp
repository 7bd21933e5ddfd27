#ifndef HOOKLINE_SIM_AI_DRIVER_HPP
#define HOOKLINE_SIM_AI_DRIVER_HPP

#include "sim/setup.hpp"

namespace hookline {

// The input that a bot gives a seat. It reads only what snapshots carry, so the same driver runs
// inside the simulation and in a remote client.
Input drive(const Setup& setup, const RaceState& state, std::uint8_t seat, DriverMemory& memory);
// The same for a bot that has been driving, which decides every few ticks and holds its input
// between.
Input drive_in_turns(const Setup& setup, const RaceState& state, std::uint8_t seat, Car& car);
// The same for a client, which owns up to it.
Input drive_for_player(const Setup& setup, const RaceState& state, std::uint8_t seat,
                       DriverMemory& memory);

// What a bot would press to swing or jump, were the seat's car `car`. Without risks, it does only
// what the road cannot be driven without.
std::uint16_t stunt_buttons(const Setup& setup, const RaceState& state, std::uint8_t seat,
                            const Car& car, bool takes_risks);

}  // namespace hookline

#endif
