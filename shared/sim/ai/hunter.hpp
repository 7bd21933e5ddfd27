#ifndef HOOKLINE_SIM_AI_HUNTER_HPP
#define HOOKLINE_SIM_AI_HUNTER_HPP

#include "sim/tick.hpp"

namespace hookline {

// Charges the nearest player in range, and otherwise waits.
Input hunt(const Tick& tick, const Actor& hunter);

}  // namespace hookline

#endif
