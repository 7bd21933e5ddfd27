// Strikes the rivals that are ahead and among the first `range` still racing, wherever they are.

#include "sim/powers/kind.hpp"

namespace hookline {
namespace {

void use_curse(const PowerUse& use) {
  const auto home = static_cast<float>(std::ranges::count_if(use.tick.state.cars, &Car::finished));
  for (const Actor& victim : use.tick.seats) {
    const std::uint16_t place = victim.car->progress.place;
    if (place < use.user.car->progress.place &&
        static_cast<float>(place) <= home + use.spec.range && !victim.car->is_ghost()) {
      strike(use.tick, victim, use.power, use.user.start, use.user.index);
    }
  }
}

}  // namespace

PowerKind curse_kind() {
  return {"curse", use_curse,
          [](const PowerSpec& /*spec*/, const Surroundings& /*around*/) { return true; },
          "speed homing lifetime"};
}

}  // namespace hookline
