#ifndef HOOKLINE_SIM_WORLD_MOVERS_HPP
#define HOOKLINE_SIM_WORLD_MOVERS_HPP

#include "sim/state.hpp"

namespace hookline {

// Where a mover's middle is after that many ticks, and how it moves in the tick. It depends on
// nothing else, so it needs no state and no bandwidth.
Body mover_at(const Mover& mover, double ticks);

}  // namespace hookline

#endif
