#ifndef HOOKLINE_SIM_VEHICLES_MODEL_HPP
#define HOOKLINE_SIM_VEHICLES_MODEL_HPP

#include <span>
#include <string_view>

#include "sim/tick.hpp"

namespace hookline {

// A vehicle's numbers for one tick, after buffs, debuffs and the surface.
struct Stats {
  float top_speed = 0;
  float acceleration = 0;
  float steering = 0;
  float traction = 0;
};

inline Stats stats_of(const VehicleSpec& spec, const Modifiers& modifiers, const Ground& ground) {
  return {spec.top_speed * modifiers.speed * ground.speed,
          spec.acceleration * modifiers.acceleration, spec.steering * modifiers.steering,
          spec.traction * modifiers.traction * ground.grip};
}

// One car's situation, for its model to act on.
struct Drive {
  Car& car;
  const Vehicle& vehicle;
  const VehicleSpec& spec;
  const Basis& basis;
  Ground ground;
  Stats stats;
  float rope_turn = 0;  // rad/s to the left at which a taut rope bends its path
};

// What a bot wants of its vehicle.
struct Wish {
  Vec3 direction;   // unit, toward where it is going
  float turn = 0;   // rad/s to the left
  float speed = 0;  // negative to reverse
  bool slide = false;
};

// How one family of vehicles handles. Suspension, gravity and collisions are common to all.
struct VehicleModel {
  std::string_view name;
  // Changes the car's velocity and spin by one tick of its controls. It is called in the air too.
  void (*drive)(const Drive&) = nullptr;
  // The fastest that it can turn, in rad/s, at a speed.
  float (*turn_rate)(const VehicleSpec&, const Stats&, float speed) = nullptr;
  // The controls that come nearest to a bot's wish.
  Input (*operate)(const VehicleSpec&, const Stats&, const Car&, const Wish&) = nullptr;
  std::string_view unused_keys;  // of a vehicle's table, between spaces
};

std::span<const VehicleModel> vehicle_models();

}  // namespace hookline

#endif
