#ifndef HOOKLINE_SIM_PHYSICS_SOLVER_HPP
#define HOOKLINE_SIM_PHYSICS_SOLVER_HPP

#include <memory>
#include <span>

#include "sim/physics/contacts.hpp"

namespace hookline {

// A rope from a car's centre to a fixed point.
struct Tether {
  std::uint8_t car = 0;
  Vec3 anchor;
  float length = 0;
  float gravity = 0;
  float impulse = 0;  // set by the solver
};

// Bullet's constraint solver, on just the cars that touch something. It starts cold every tick,
// so it carries nothing from one to the next.
class Solver {
 public:
  Solver(std::size_t solid_count, std::size_t car_count);
  ~Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  // Changes the solids' velocities. Contacts between the same two things must be adjacent.
  void solve(std::span<const Solid> solids, std::span<Contact> contacts, std::span<Tether> tethers);

 private:
  class Bullet;
  std::unique_ptr<Bullet> bullet_;
};

}  // namespace hookline

#endif
