#ifndef HOOKLINE_SUPPORT_RIG_HPP
#define HOOKLINE_SUPPORT_RIG_HPP

#include <functional>

#include "support/races.hpp"

namespace hookline::test {

// A running simulation in which to try one thing. By default it is a flat floor of many small
// triangles, 380 m wide and 1200 m long, with the route along +Z and no countdown. Change the
// track, tuning and field, and then call start().
class Rig {
 public:
  explicit Rig(const std::vector<std::string>& vehicles = {"scout"},
               const std::string& mode = "race");

  void add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
  // Upright, in pieces of about 2 m.
  void add_wall(Vec3 from, Vec3 to, float height = 3);
  VehicleSpec& vehicle(std::string_view name);

  // Makes the mode a script in test.lua, with `keys` added to its table.
  void use_script(std::string_view source, std::string_view keys = "");

  void start();
  // Stands a car on the floor, or `where.y` above it, facing the way it moves.
  void place(std::size_t car, Vec3 where, Vec3 velocity = {});
  void give(std::size_t car, std::string_view item);
  void step(std::uint32_t ticks = 1);
  void run(float seconds, const std::function<void()>& after_each_tick = {});
  // Returns whether the condition came true in time.
  bool run_until(float seconds, const std::function<bool()>& condition);

  Car& car(std::size_t index = 0) { return state.cars[index]; }
  // A mode's variable.
  double& value(std::string_view name, std::size_t index = 0,
                ModeOutline::Scope scope = ModeOutline::kOfCar);
  double& race_value(std::string_view name) { return value(name, 0, ModeOutline::kOfRace); }
  Body& body(std::size_t index = 0) { return state.cars[index].body; }
  float speed(std::size_t index = 0) { return length(flat(body(index).velocity)); }
  Basis basis(std::size_t index = 0) { return basis_of(body(index).orientation); }
  // Between the nose and the direction of travel, in degrees.
  float slip(std::size_t index = 0);
  std::size_t count(EventKind kind) const;

  Track track;
  Tuning tuning;
  RaceOptions options;
  SetupPtr setup;
  RaceState state;
  std::vector<Input> inputs;
  std::vector<Event> events;  // all so far

 private:
  std::optional<Simulation> simulation_;
};

inline constexpr Input kFlatOut{.throttle = 127};

inline Input holding(std::uint16_t buttons, Input input = kFlatOut) {
  input.buttons |= buttons;
  return input;
}

}  // namespace hookline::test

#endif
