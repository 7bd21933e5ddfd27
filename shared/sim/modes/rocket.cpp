// First to the end wins; the score counts the rivals knocked back on the way.

#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

void count_knockbacks(const Tick& tick) {
  for (const Event& event : tick.events) {
    if (event.kind == EventKind::kKnockback && event.subject != event.car) {
      tick.state.cars[event.subject].tally.score += 1;
    }
  }
}

void rate_knockbacks(const Setup& /*setup*/, const Car& car, Result& result) {
  result.score = car.tally.score;
}

}  // namespace

ModeRules rocket_rules() {
  return {.name = "rocket", .update = count_knockbacks, .rate = rate_knockbacks};
}

}  // namespace hookline
