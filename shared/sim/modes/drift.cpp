// The most drift points win, among those who finish in time.

#include "sim/modes/rules.hpp"

namespace hookline {

ModeRules drift_rules() {
  return {.name = "drift",
          .rate = [](const Setup& /*setup*/, const Car& car,
                     Result& result) { result.score = car.finished() ? car.tally.score : 0; },
          .ranks_by_score = true};
}

}  // namespace hookline
