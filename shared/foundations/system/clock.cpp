#include "system/clock.hpp"

#include <chrono>

namespace hookline {

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace hookline
