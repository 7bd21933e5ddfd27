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

  // Gives each actor what its wheels meet. Sudden changes of velocity must come first.
  void look_around(const Tick& tick);
  void move(const Tick& tick);
  std::span<const Contact> contacts() const { return contacts_; }

 private:
  struct Footing {
    std::array<ProbeHits, kMaxWheels / kLaneCount> hits;
    std::vector<const Face*> faces;
  };

  void aim_probes(const Actor& actor);
  void find_faces(const Tick& tick, Actor& actor);
  void probe_faces(const Tick& tick, Actor& actor);
  void probe_steps(const Tick& tick, Actor& actor);
  void find_contacts(const Tick& tick);
  void note_impulses(const Tick& tick);
  void stop_at_scenery(const Tick& tick, Actor& actor);

  Props props_;
  std::vector<NearbyFaces> nearby_;  // these four by car
  std::vector<Footing> footings_;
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
