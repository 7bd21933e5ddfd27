// Flies forward. With homing, it chases the next rival in the standings or, in an arena, the
// nearest that is in front.

#include "sim/mechanics/mechanics.hpp"
#include "sim/powers/kind.hpp"

namespace hookline {
namespace {

std::uint8_t prey_of(const PowerUse& use) {
  const RaceState& state = use.tick.state;
  if (use.tick.setup.track().is_arena()) {
    return nearest_rival(use.tick.setup, state, use.user.index, use.user.basis.forward);
  }
  for (std::size_t place = use.user.car->progress.place; place > 1; --place) {
    const std::uint8_t seat = state.order[std::min(place, state.order.size()) - 2];
    if (!use.user.car->is_allied_with(state.cars[seat])) return seat;
  }
  return kNoCar;
}

void use_missile(const PowerUse& use) {
  const Vec3 forward = unit(flat(use.user.basis.forward));
  launch(use, use.user.start + forward * use.user.vehicle().chassis.half_size.z,
         forward * use.spec.speed, prey_of(use));
}

bool is_missile_worth_using(const PowerSpec& spec, const Surroundings& around) {
  return around.rival_ahead < (spec.homing > 0 ? 80.0F : 30.0F);
}

}  // namespace

PowerKind missile_kind() { return {"missile", use_missile, is_missile_worth_using}; }

}  // namespace hookline
