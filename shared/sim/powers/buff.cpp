// Gives its effect to the car that uses it.

#include "sim/powers/kind.hpp"

namespace hookline {

PowerKind buff_kind() {
  return {"buff", [](const PowerUse& use) { add_effect(use.tick, use.user, use.power); },
          [](const PowerSpec& spec, const Surroundings& around) {
            return spec.effect.speed <= 1 || around.is_clear;
          },
          "range speed homing lifetime knockback"};
}

}  // namespace hookline
