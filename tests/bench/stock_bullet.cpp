// The peer: btRaycastVehicle in a btDiscreteDynamicsWorld, as Bullet's manual sets it up, with no
// rules, items or hashing. Usage: hookline-bench-stock CARS TICKS < rows of "x y right left".
// Prints microseconds of CPU per car-tick, and the metres that the slowest car covered.

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <ctime>
#include <deque>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr float kStep = 1.0F / 60;
constexpr float kMass = 800;

struct Section {
  btVector3 centre;
  float right = 0;
  float left = 0;
};

class Circuit {
 public:
  explicit Circuit(std::istream& rows) {
    for (float x = 0, y = 0, right = 0, left = 0; rows >> x >> y >> right >> left;) {
      sections_.push_back({{x, 0, -y}, right + 2, left + 2});
    }
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const std::vector near = profile(i);
      const std::vector far = profile(i + 1);
      for (std::size_t k = 1; k < near.size(); ++k) {
        mesh_.addTriangle(near[k - 1], near[k], far[k]);
        mesh_.addTriangle(near[k - 1], far[k], far[k - 1]);
      }
    }
  }

  btTriangleMesh* mesh() { return &mesh_; }
  const btVector3& centre(std::size_t i) const { return sections_[i % sections_.size()].centre; }
  btTransform frame(std::size_t i) const {
    const btVector3 ahead = centre(i + 1) - centre(i);
    return btTransform(btQuaternion({0, 1, 0}, btAtan2(ahead.x(), ahead.z())), centre(i));
  }

 private:
  // Down the left wall, across the road and up the right wall.
  std::vector<btVector3> profile(std::size_t i) const {
    const Section& section = sections_[i % sections_.size()];
    const btTransform to_world = frame(i);
    return {to_world({section.left, 3, 0}), to_world({section.left, 0, 0}),
            to_world({-section.right, 0, 0}), to_world({-section.right, 3, 0})};
  }

  std::vector<Section> sections_;
  btTriangleMesh mesh_;
};

btRigidBody::btRigidBodyConstructionInfo body_of(btCollisionShape& shape) {
  btVector3 inertia;
  shape.calculateLocalInertia(2 * kMass, inertia);
  btRigidBody::btRigidBodyConstructionInfo body(kMass, nullptr, &shape, inertia);
  body.m_friction = 0.1F;
  return body;
}

btRaycastVehicle::btVehicleTuning racing_tuning() {
  btRaycastVehicle::btVehicleTuning tuning;
  tuning.m_suspensionStiffness = 30;
  tuning.m_suspensionCompression = 3;
  tuning.m_suspensionDamping = 4;
  tuning.m_maxSuspensionForce = 40'000;
  tuning.m_frictionSlip = 3;
  return tuning;
}

class StockCar {
 public:
  StockCar(const Circuit& circuit, btCollisionShape& shape, btVehicleRaycaster& rays,
           std::size_t slot)
      : circuit_(circuit),
        body_(body_of(shape)),
        vehicle_(racing_tuning(), &body_, &rays),
        target_(slot - slot % 2),
        top_speed_(34 - static_cast<float>(slot % 5)) {
    body_.setActivationState(DISABLE_DEACTIVATION);
    put_on_road(slot % 2 == 0 ? -2.5F : 2.5F);
    vehicle_.setCoordinateSystem(0, 1, 2);
    for (const float z : {1.5F, -1.5F}) {
      for (const float x : {-0.8F, 0.8F}) {
        vehicle_.addWheel({x, 0, z}, {0, -1, 0}, {-1, 0, 0}, 0.5F, 0.35F, racing_tuning(), z > 0)
            .m_rollInfluence = 0.1F;
      }
    }
  }

  void join(btDynamicsWorld& world) {
    world.addRigidBody(&body_);
    world.addAction(&vehicle_);
  }

  void drive() {
    const btTransform to_car = body_.getWorldTransform().inverse();
    ++ticks_waiting_;
    while (to_car(circuit_.centre(target_)).length2() < 14 * 14) {
      metres_ += circuit_.centre(target_).distance(circuit_.centre(target_ + 1));
      ++target_;
      ticks_waiting_ = 0;
    }
    if (ticks_waiting_ > 180) put_on_road(0);
    const auto bearing = [&](std::size_t i) { return to_car(circuit_.centre(i)).normalized().x(); };
    const float safe_speed = top_speed_ * std::max(0.3F, 1 - 2 * btFabs(bearing(target_ + 5)));
    const float force = body_.getLinearVelocity().length() < safe_speed ? 2000 : -2000;
    const float steering = 0.6F * bearing(target_);
    for (int wheel = 0; wheel < vehicle_.getNumWheels(); ++wheel) {
      vehicle_.applyEngineForce(force, wheel);
      if (wheel < 2) vehicle_.setSteeringValue(steering, wheel);
    }
  }

  float metres() const { return metres_; }

 private:
  void put_on_road(float offset) {
    body_.setCenterOfMassTransform(circuit_.frame(target_) *
                                   btTransform(btMatrix3x3::getIdentity(), {offset, 1, 0}));
    body_.setLinearVelocity({0, 0, 0});
    body_.setAngularVelocity({0, 0, 0});
  }

  const Circuit& circuit_;
  btRigidBody body_;
  btRaycastVehicle vehicle_;
  std::size_t target_;
  float top_speed_;
  int ticks_waiting_ = 0;
  float metres_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::size_t car_count = std::stoul(argv[1]);
  const std::size_t ticks = std::stoul(argv[2]);
  Circuit circuit(std::cin);
  btBvhTriangleMeshShape road_shape(circuit.mesh(), true);
  btRigidBody road(0, nullptr, &road_shape);
  btBoxShape car_shape({0.9F, 0.35F, 2});
  std::deque<StockCar> cars;

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  btDefaultVehicleRaycaster rays(&world);
  world.addRigidBody(&road);
  for (std::size_t slot = 0; slot < car_count; ++slot) {
    cars.emplace_back(circuit, car_shape, rays, slot).join(world);
  }

  const std::clock_t start = std::clock();
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    for (StockCar& car : cars) car.drive();
    world.stepSimulation(kStep, 0);
  }
  const double microseconds = static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC;
  std::cout << microseconds / static_cast<double>(ticks * car_count) << ' '
            << std::ranges::min_element(cars, {}, &StockCar::metres)->metres() << '\n';
}
