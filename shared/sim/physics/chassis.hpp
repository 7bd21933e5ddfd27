#ifndef HOOKLINE_SIM_PHYSICS_CHASSIS_HPP
#define HOOKLINE_SIM_PHYSICS_CHASSIS_HPP

#include <memory>
#include <vector>

#include "sim/tuning.hpp"

class btConvexShape;

namespace hookline {

// A vehicle's solid shape: a convex core with a rounded skin. Shapes that overlap by less than the
// skin still have a distance between their cores, which is much cheaper to find than a depth.
struct Chassis {
  static constexpr float kSkin = 0.12F;

  explicit Chassis(const VehicleSpec& spec);

  Vec3 half_size;
  float radius = 0;  // of a sphere around it all
  Vec3 inertia;      // per kilogram
  Vec3 inverse_inertia;
  std::vector<Vec3> core;
  std::shared_ptr<const btConvexShape> shape;  // of the core
};

}  // namespace hookline

#endif
