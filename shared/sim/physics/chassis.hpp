#ifndef HOOKLINE_SIM_PHYSICS_CHASSIS_HPP
#define HOOKLINE_SIM_PHYSICS_CHASSIS_HPP

#include <memory>
#include <span>
#include <vector>

#include "sim/tuning.hpp"
#include "track/fixtures.hpp"

class btConvexShape;

namespace hookline {

// A vehicle's solid shape: a convex core with a rounded skin. Shapes that overlap by less than the
// skin still have a distance between their cores, which is much cheaper to find than a depth.
struct Chassis {
  explicit Chassis(const VehicleSpec& spec);
  explicit Chassis(const EntityKind& kind);

  // It is nearly all skin.
  bool is_ball() const { return core.size() == 1; }

  float skin = 0.12F;
  Vec3 half_size;
  float radius = 0;  // of a sphere around it all
  Vec3 inertia;      // per kilogram
  Vec3 inverse_inertia;
  std::vector<Vec3> core;
  std::shared_ptr<const btConvexShape> shape;  // of the core

 private:
  // An empty hull is a box.
  Chassis(Vec3 size, std::span<const Vec3> hull, Vec3 steadiness);
};

}  // namespace hookline

#endif
