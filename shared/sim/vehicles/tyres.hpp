#ifndef HOOKLINE_SIM_VEHICLES_TYRES_HPP
#define HOOKLINE_SIM_VEHICLES_TYRES_HPP

// Handling that several vehicle models share.

#include "sim/vehicles/model.hpp"

namespace hookline {

// The car's motion over the ground that it stands on.
struct Rolling {
  explicit Rolling(const Drive& drive)
      : forward(unit(across(drive.basis.forward, drive.ground.normal), drive.basis.forward)),
        left(cross(drive.ground.normal, forward)),
        speed(dot(drive.car.body.velocity, forward)),
        slide(dot(drive.car.body.velocity, left)),
        footing(lesser(1, 2 * drive.ground.share)) {}

  Vec3 forward;
  Vec3 left;
  float speed;
  float slide;
  float footing;  // half of the wheels give full control
};

inline void yaw_toward(Body& body, Vec3 axis, float rate, float share) {
  body.spin += axis * ((rate - dot(body.spin, axis)) * share);
}

// Bends the car's path at `turn` rad/s to the left. A force of at most `traction` resists sliding,
// and the nose swings in by the slip angle at which that force makes the turn: the lower the
// slide resistance, the more sideways the car goes round.
void corner(const Drive& drive, const Rolling& rolling, float turn, float slide_resistance,
            float traction);

// The turn that steering allows at low speed and traction allows at high speed.
float grip_limited_turn(const VehicleSpec& spec, const Stats& stats, float speed);

// Steering needs the wheels to roll, and reverses with them.
inline float steering_effect(float speed) { return clamp_size(speed * 0.25F, 1); }

// Steers for the wished turn, given the most that is available, and returns the speed to aim for:
// the wished one, or less if the turn is too tight for it.
float steer_for(Input& input, const Wish& wish, float speed, float most_turn);

}  // namespace hookline

#endif
