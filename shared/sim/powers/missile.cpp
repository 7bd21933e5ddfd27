// Flies forward. With homing, it chases the car that is one place ahead.

#include "sim/powers/kind.hpp"

namespace hookline {
namespace {

void use_missile(const PowerUse& use) {
  const Vec3 forward = unit(flat(use.user.basis.forward));
  const std::size_t place = use.user.car->progress.place;
  launch(use, use.user.start + forward * use.user.vehicle().chassis.half_size.z,
         forward * use.spec.speed, place > 1 ? use.tick.state.order[place - 2] : kNoCar);
}

bool is_missile_worth_using(const PowerSpec& spec, const Surroundings& around) {
  return around.rival_ahead < (spec.homing > 0 ? 80.0F : 30.0F);
}

}  // namespace

PowerKind missile_kind() { return {"missile", use_missile, is_missile_worth_using}; }

}  // namespace hookline
