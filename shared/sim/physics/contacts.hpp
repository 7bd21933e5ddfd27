#ifndef HOOKLINE_SIM_PHYSICS_CONTACTS_HPP
#define HOOKLINE_SIM_PHYSICS_CONTACTS_HPP

// Contacts are speculative: one is made while shapes are still apart if they could meet during
// this tick, and the solver lets them close just that gap. That is what stops tunnelling.

#include <span>
#include <vector>

#include "sim/events.hpp"
#include "sim/physics/chassis.hpp"
#include "sim/physics/scenery.hpp"
#include "sim/state.hpp"

namespace hookline {

// A car, a loose body or a mover, as the contact finder and the solver see it.
struct Solid {
  Body* body = nullptr;
  const Chassis* chassis = nullptr;
  Basis basis;
  float mass = 0;        // none for a mover
  std::uint8_t car = 0;  // its index; see props.hpp
  const EntityKind* loose = nullptr;
};

struct Contact {
  std::uint8_t car = 0;
  std::uint8_t other = kNoCar;  // or the scenery
  Vec3 arm;                     // from the car's centre to the point
  Vec3 normal;                  // pushes the car
  float gap = 0;                // negative where they overlap
  float impulse = 0;            // set by the solver
};

// Half the size of a box that holds the chassis, however it turns in this tick.
Vec3 size_within_a_tick(const Solid& solid);

class SceneryContacts {
 public:
  // Appends the car's contacts, and returns whether any face came within its reach.
  bool find(const Solid& solid, const Scenery& scenery, std::span<const Face* const> faces,
            std::vector<Contact>& contacts);

 private:
  struct Touch {
    const Face* face = nullptr;
    Vec3 point;  // on the face, from the car's centre
    Vec3 arm;    // to the part of the car that meets it
    Vec3 normal;
    float gap = 0;
    bool on_edge = false;
  };

  void note(const Touch& touch);
  void search(const Solid& solid, const Scenery& scenery, const Face& face);

  std::vector<Touch> touches_;
  std::vector<const Face*> to_search_;
};

void find_car_contact(const Solid& first, const Solid& second, std::vector<Contact>& contacts);
// The second is a loose body or a mover.
void find_prop_contact(const Solid& first, const Solid& second, std::vector<Contact>& contacts);

}  // namespace hookline

#endif
