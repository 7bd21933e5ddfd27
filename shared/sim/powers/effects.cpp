#include <utility>

#include "sim/mechanics/mechanics.hpp"
#include "sim/powers/kind.hpp"

namespace hookline {
namespace {

void use(const Tick& tick, const Actor& actor, std::uint16_t power) {
  const PowerSpec& spec = tick.tuning.powers[power];
  tick.emit(EventKind::kPowerUsed, actor, 1, power);
  power_kinds()[spec.kind].use({tick, actor, spec, power});
}

void charge_ability(const Tick& tick, const Actor& actor) {
  Car& car = *actor.car;
  if (car.handling.drift == 0 || car.wheels.grounded == 0) return;
  const float slid =
      magnitude(dot(car.body.velocity, actor.basis.left)) * car.handling.drift * kTickSeconds;
  car.powers.charge = lesser(car.powers.charge + slid / tick.tuning.pickups.drift_to_charge, 1);
}

}  // namespace

void use_powers(const Tick& tick) {
  for (const Actor& actor : tick.actors) {
    Powers& powers = actor.car->powers;
    for (Effect& effect : powers.effects) count_down(effect.ticks);
    if (powers.item != kNoPower) {
      count_up(powers.item_ticks);
      if (actor.presses(Input::kItem)) {
        powers.item_ticks = 0;
        use(tick, actor, std::exchange(powers.item, kNoPower));
      }
    }
    if (!actor.setup->has(kAbilities) || actor.setup->ability == kNoPower) continue;
    charge_ability(tick, actor);
    if (powers.charge == 1 && actor.presses(Input::kAbility)) {
      powers.charge = 0;
      use(tick, actor, actor.setup->ability);
    }
  }
}

void add_effect(const Tick& tick, const Actor& actor, std::uint16_t power) {
  const EffectSpec& spec = tick.tuning.powers[power].effect;
  auto& effects = actor.car->powers.effects;
  if (spec.duration == 0 ||
      (spec.spins && modifiers_of(tick.tuning, actor.car->powers).spin != 0)) {
    return;
  }
  // The same effect starts again instead of stacking; otherwise the one nearest its end makes way.
  Effect& slot = *std::ranges::min_element(effects, {}, [&](Effect effect) {
    return effect.ticks != 0 && effect.power == power ? -1 : int{effect.ticks};
  });
  slot = {power, countdown_of(spec.delay + spec.duration)};
  if (spec.speed > 1) tick.emit(EventKind::kBoost, actor, 2 * (spec.speed - 1), power);
}

void strike(const Tick& tick, const Actor& victim, std::uint16_t power, Vec3 from,
            std::uint8_t attacker) {
  if (tick.spares(victim, attacker)) return;
  if (victim.modifiers.shielded) {
    tick.emit(EventKind::kShielded, victim, 1, attacker);
    return;
  }
  tick.emit(EventKind::kPowerHit, victim, 1, power);
  tick.emit(EventKind::kCause, victim, 1, attacker);
  add_effect(tick, victim, power);
  if (const float speed = tick.tuning.powers[power].knockback; speed > 0) {
    knock_back(tick, victim, from, speed, attacker);
  }
}

}  // namespace hookline
