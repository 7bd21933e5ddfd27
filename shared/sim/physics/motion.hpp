#ifndef HOOKLINE_SIM_PHYSICS_MOTION_HPP
#define HOOKLINE_SIM_PHYSICS_MOTION_HPP

#include <vector>

#include "sim/physics/probes.hpp"
#include "sim/physics/props.hpp"
#include "sim/physics/solver.hpp"
#include "sim/tick.hpp"

namespace hookline {

// Moves the cars through one tick, and keeps them out of the scenery and of each other.
class Motion {
 public:
  explicit Motion(const Setup& setup);

  // Gives each actor the faces that its wheels could reach. Sudden changes of velocity must come
  // first.
  void look_around(const Tick& tick);
  void move(const Tick& tick);
  std::span<const Contact> contacts() const { return contacts_; }

 private:
  void find_contacts(const Tick& tick);
  void note_impulses(const Tick& tick);
  void stop_at_scenery(const Tick& tick, Actor& actor);

  Props props_;
  std::vector<NearbyFaces> nearby_;  // these three by car
  std::vector<Solid> solids_;
  std::vector<Actor*> actors_;
  std::vector<std::uint8_t> close_calls_;
  std::vector<Probes> probes_;
  SceneryContacts scenery_contacts_;
  std::vector<Contact> contacts_;
  std::vector<Tether> tethers_;
  Solver solver_;
  float largest_radius_ = 0;
};

}  // namespace hookline

#endif
