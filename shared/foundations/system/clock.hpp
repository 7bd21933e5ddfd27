#ifndef HOOKLINE_SYSTEM_CLOCK_HPP
#define HOOKLINE_SYSTEM_CLOCK_HPP

#include <span>

namespace hookline {

// Seconds on a clock that never jumps.
double seconds_now();
// Waits until a descriptor is readable or the time is up, and returns whether the first one is.
bool wait_for(std::span<const int> descriptors, double seconds);

}  // namespace hookline

#endif
