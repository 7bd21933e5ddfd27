#ifndef HOOKLINE_SIM_POWERS_EFFECTS_HPP
#define HOOKLINE_SIM_POWERS_EFFECTS_HPP

#include <algorithm>

#include "math/trig.hpp"
#include "sim/state.hpp"

namespace hookline {

// A car's buffs and debuffs, multiplied together.
struct Modifiers {
  float speed = 1;
  float acceleration = 1;
  float steering = 1;
  float traction = 1;
  float mass = 1;
  float spin = 0;  // rad/s, out of control
  bool shielded = false;
};

inline Modifiers modifiers_of(const Tuning& tuning, const Powers& powers) {
  Modifiers all;
  for (const Effect active : powers.effects) {
    if (active.ticks == 0) continue;
    const EffectSpec& effect = tuning.powers[active.power].effect;
    if (active.ticks > ticks_in(effect.duration)) continue;
    all.speed *= effect.speed;
    all.acceleration *= effect.acceleration;
    all.steering *= effect.steering;
    all.traction *= effect.traction;
    all.mass *= effect.mass;
    all.shielded = all.shielded || effect.shields;
    // One whole turn, so that the car ends up pointing the way it was going.
    if (effect.spins) all.spin = 2 * kPi / greater(effect.duration, 0.5F);
  }
  return all;
}

// And with its draft, and what the mode has made of it.
inline Modifiers modifiers_of(const Tuning& tuning, const Car& car) {
  Modifiers all = modifiers_of(tuning, car.powers);
  all.speed *= mix(1, tuning.slipstream.speed, car.handling.draft) * car.status.pace;
  all.acceleration *= mix(1, tuning.slipstream.acceleration, car.handling.draft);
  all.traction *= mix(1, tuning.slipstream.traction, car.handling.draft) * car.status.grip;
  return all;
}

}  // namespace hookline

#endif
