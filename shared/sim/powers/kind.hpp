#ifndef HOOKLINE_SIM_POWERS_KIND_HPP
#define HOOKLINE_SIM_POWERS_KIND_HPP

#include <span>
#include <string_view>

#include "sim/tick.hpp"

namespace hookline {

struct PowerUse {
  const Tick& tick;
  const Actor& user;
  const PowerSpec& spec;
  std::uint16_t power;
};

// What a bot can see when it decides whether to use a power.
struct Surroundings {
  float rival_ahead = kMaxCoordinate;  // metres to the nearest, roughly in line
  float rival_behind = kMaxCoordinate;
  float rival_near = kMaxCoordinate;  // in any direction
  bool is_clear = false;              // the road ahead can be taken faster than top speed

  void note(float ahead, float beside, float distance) {
    rival_near = lesser(rival_near, distance);
    if (beside >= 2 + 0.1F * magnitude(ahead)) return;
    float& in_line = ahead > 0 ? rival_ahead : rival_behind;
    in_line = lesser(in_line, magnitude(ahead));
  }
};

// One way in which items and drift abilities work. Data turns each into any number of powers.
struct PowerKind {
  std::string_view name;
  void (*use)(const PowerUse&) = nullptr;
  bool (*is_worth_using)(const PowerSpec&, const Surroundings&) = nullptr;
  std::string_view unused_keys;  // of an item's table, between spaces
};

std::span<const PowerKind> power_kinds();

// Runs down effects, charges drift abilities, and uses the powers that cars ask for.
void use_powers(const Tick& tick);
void add_effect(const Tick& tick, const Actor& actor, std::uint16_t power);
// Gives a rival the power's effect and knockback, unless it is shielded.
void strike(const Tick& tick, const Actor& victim, std::uint16_t power, Vec3 from,
            std::uint8_t attacker);

// The oldest projectile makes way if there are too many.
void launch(const PowerUse& use, Vec3 position, Vec3 velocity, std::uint8_t target = kNoCar);
void move_projectiles(const Tick& tick);

}  // namespace hookline

#endif
