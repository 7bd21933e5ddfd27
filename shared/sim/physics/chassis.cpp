#include "sim/physics/chassis.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>

#include "sim/physics/bullet_math.hpp"

namespace hookline {

namespace {

std::vector<Vec3> hull_of(const EntityKind& kind) {
  constexpr int kSides = 10;
  std::vector<Vec3> points;
  for (int side = 0; kind.shape == EntityKind::kBarrel && side < kSides; ++side) {
    const float angle = 2 * kPi * static_cast<float>(side) / kSides;
    for (const float y : {-1.0F, 1.0F})
      points.push_back(times(kind.size * 0.5F, {cosine(angle), y, sine(angle)}));
  }
  return points;
}

}  // namespace

// Arcade cars turn over less readily than a uniform block would.
Chassis::Chassis(const VehicleSpec& spec) : Chassis(spec.size, spec.hull, {2, 1.5F, 4}) {}

Chassis::Chassis(const EntityKind& kind) : Chassis(kind.size, hull_of(kind), {1, 1, 1}) {
  constexpr float kKernel = 0.005F;
  if (kind.shape != EntityKind::kBall) return;
  radius = half_size.x;
  skin = radius - kKernel;
  core = {{}};
  auto kernel = std::make_unique<btBoxShape>(btVector3(kKernel, kKernel, kKernel));
  kernel->setMargin(0);
  shape = std::move(kernel);
}

Chassis::Chassis(Vec3 size, std::span<const Vec3> points, Vec3 steadiness) {
  half_size = points.empty() ? size * 0.5F : Vec3{};
  for (const Vec3 point : points) half_size = greater(half_size, magnitudes(point));
  half_size = greater(half_size, Vec3{1, 1, 1} * (skin + 0.02F));
  radius = length(half_size);
  const Vec3 squares = times(half_size, half_size) * (1.0F / 3);
  inertia =
      times({squares.y + squares.z, squares.x + squares.z, squares.x + squares.y}, steadiness);
  inverse_inertia = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z};

  const Vec3 inner = half_size - Vec3{skin, skin, skin};
  if (points.empty()) {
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
  for (const Vec3 point : points) {
    core.push_back(
        times(point, {inner.x / half_size.x, inner.y / half_size.y, inner.z / half_size.z}));
    hull->addPoint(to_bullet(core.back()), false);
  }
  hull->setMargin(0);
  shape = std::move(hull);
}

}  // namespace hookline
