#ifndef HOOKLINE_SIM_AI_HUNTER_HPP
#define HOOKLINE_SIM_AI_HUNTER_HPP

#include "sim/tick.hpp"

namespace hookline {

// Charges the nearest player in range, and otherwise waits.
Input hunt(const Tick& tick, const Actor& hunter);

// Whether it stands still with nobody to chase, so that this tick can leave it alone.
bool sleeps(const Tick& tick, const Actor& hunter);

}  // namespace hookline

#endif
