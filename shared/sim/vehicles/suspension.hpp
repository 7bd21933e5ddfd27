#ifndef HOOKLINE_SIM_VEHICLES_SUSPENSION_HPP
#define HOOKLINE_SIM_VEHICLES_SUSPENSION_HPP

#include "sim/vehicles/model.hpp"

namespace hookline {

// Pushes the chassis up at each wheel that has found ground, and starts any
// crumbling tile that a wheel touches. It leaves what they stand on in `actor.ground`.
void suspend(const Tick& tick, Actor& actor);

// Applies an impulse per kilogram, at a point; both are in the car's own frame.
inline void push_at(Body& body, const Basis& basis, const Chassis& chassis, Vec3 impulse,
                    Vec3 moment) {
  body.velocity += basis.to_world(impulse);
  body.spin += basis.to_world(times(moment, chassis.inverse_inertia));
}

}  // namespace hookline

#endif
