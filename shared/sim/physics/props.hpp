#ifndef HOOKLINE_SIM_PHYSICS_PROPS_HPP
#define HOOKLINE_SIM_PHYSICS_PROPS_HPP

#include <vector>

#include "sim/physics/contacts.hpp"
#include "sim/tick.hpp"

namespace hookline {

// The solids that are neither cars nor scenery: loose bodies, which the solver pushes about, and
// movers, which nothing stops. Among the solids, the movers follow the cars, and the entities them.
class Props {
 public:
  explicit Props(const Setup& setup);

  bool is_empty() const { return solid_count_ == first_mover_; }
  std::size_t solid_count() const { return solid_count_; }

  // Adds the tops of the movers to the faces that wheels can reach.
  void offer_decks(const Tick& tick);
  void find_contacts(const Tick& tick, std::span<Solid> solids, std::vector<Contact>& contacts);
  // For a contact of a car with one of these.
  void note_impulse(Actor& actor, const Contact& contact) const;
  // Moves the loose bodies, and the cars that ride on movers.
  void move(const Tick& tick);

 private:
  struct Platform {
    Chassis chassis;
    Body body;
    Basis basis;
    std::array<Face, 2> deck;
  };

  void meet_cars(const Tick& tick, const Solid& prop, std::span<const Solid> solids,
                 std::vector<Contact>& contacts) const;
  void meet_scenery(const Tick& tick, std::size_t index, const Solid& solid,
                    std::vector<Contact>& contacts);
  void move_loose(const Tick& tick, std::size_t index);

  std::size_t first_mover_;
  std::size_t first_entity_;
  std::size_t solid_count_;
  std::vector<Platform> platforms_;
  std::vector<std::vector<const Face*>> faces_;  // by car
  std::vector<NearbyFaces> nearby_;              // these two by entity
  std::uint64_t awake_ = 0;
  SceneryContacts scenery_contacts_;
};

}  // namespace hookline

#endif
