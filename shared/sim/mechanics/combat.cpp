#include "sim/mechanics/mechanics.hpp"

namespace hookline {

void knock_back(const Tick& tick, const Actor& victim, Vec3 from, float speed,
                std::uint8_t attacker) {
  constexpr float kLift = 0.3F;
  Car& car = *victim.car;
  if (victim.modifiers.shielded || victim.is_held) return;
  leave_rail(car);
  const Vec3 away = unit(flat(car.body.position - from), victim.basis.left) + kUp * kLift;
  car.body.velocity += away * (speed / victim.modifiers.mass);
  car.handling.stun_ticks = countdown_of(tick.tuning.combat.stun);
  tick.emit(EventKind::kKnockback, victim, speed / tick.tuning.combat.knockback, attacker);
}

std::uint8_t nearest_rival(const Setup& setup, const RaceState& state, std::size_t seat,
                           Vec3 ahead) {
  const Car& car = state.cars[seat];
  std::uint8_t nearest = kNoCar;
  float least = square(8 * kMaxCoordinate);
  for (std::size_t index = 0; index < setup.seat_count(); ++index) {
    const Car& other = state.cars[index];
    const Vec3 apart = other.body.position - car.body.position;
    if (length2(apart) < least && index != seat && !other.is_ghost() &&
        !car.is_allied_with(other) && dot(apart, ahead) >= 0) {
      least = length2(apart);
      nearest = static_cast<std::uint8_t>(index);
    }
  }
  return nearest;
}

void fight(const Tick& tick) {
  const Tuning::Combat& combat = tick.tuning.combat;
  for (const Actor& actor : tick.actors) {
    Handling& handling = actor.car->handling;
    count_down(handling.stun_ticks);
    count_down(handling.attack_cooldown);
    if (!actor.presses(Input::kAttack) || !actor.setup->has(kCombat) ||
        handling.attack_cooldown != 0 || actor.car->is_ghost()) {
      continue;
    }
    handling.attack_cooldown = countdown_of(combat.cooldown);
    tick.emit(EventKind::kAttack, actor);
    tick.nearby.each_within(actor.start, combat.range, [&](const Actor& victim) {
      if (&victim == &actor || victim.car->is_allied_with(*actor.car)) return;
      knock_back(tick, victim, actor.start, combat.knockback, actor.index);
    });
  }
}

}  // namespace hookline
