// Lies on the road behind the car that drops it.

#include "sim/powers/kind.hpp"

namespace hookline {
namespace {

void use_trap(const PowerUse& use) {
  const float behind = use.user.vehicle().chassis.half_size.z + use.spec.range;
  launch(use, use.user.start - use.user.basis.forward * behind, {});
}

bool is_trap_worth_using(const PowerSpec& /*spec*/, const Surroundings& around) {
  return around.rival_behind < 30;
}

}  // namespace

PowerKind trap_kind() { return {"trap", use_trap, is_trap_worth_using, "speed homing"}; }

}  // namespace hookline
