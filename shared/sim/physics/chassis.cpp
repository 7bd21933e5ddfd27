#include "sim/physics/chassis.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>

#include "sim/physics/bullet_math.hpp"

namespace hookline {

Chassis::Chassis(const VehicleSpec& spec) {
  // Arcade cars turn over less readily than a uniform block would.
  constexpr Vec3 kSteadiness{2, 1.5F, 4};
  half_size = spec.hull.empty() ? spec.size * 0.5F : Vec3{};
  for (const Vec3 point : spec.hull) half_size = greater(half_size, magnitudes(point));
  half_size = greater(half_size, Vec3{1, 1, 1} * (kSkin + 0.02F));
  radius = length(half_size);
  const Vec3 squares = times(half_size, half_size) * (1.0F / 3);
  inertia =
      times({squares.y + squares.z, squares.x + squares.z, squares.x + squares.y}, kSteadiness);
  inverse_inertia = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z};

  const Vec3 inner = half_size - Vec3{kSkin, kSkin, kSkin};
  if (spec.hull.empty()) {
    for (const float x : {-1.0F, 1.0F}) {
      for (const float y : {-1.0F, 1.0F}) {
        for (const float z : {-1.0F, 1.0F}) core.push_back(times(inner, {x, y, z}));
      }
    }
    auto box = std::make_unique<btBoxShape>(to_bullet(inner));
    box->setMargin(0);
    shape = std::move(box);
    return;
  }
  auto hull = std::make_unique<btConvexHullShape>();
  for (const Vec3 point : spec.hull) {
    core.push_back(
        times(point, {inner.x / half_size.x, inner.y / half_size.y, inner.z / half_size.z}));
    hull->addPoint(to_bullet(core.back()), false);
  }
  hull->setMargin(0);
  shape = std::move(hull);
}

}  // namespace hookline
