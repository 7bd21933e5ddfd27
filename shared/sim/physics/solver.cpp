#include "sim/physics/solver.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <deque>

#include "sim/physics/bullet_math.hpp"

namespace hookline {
namespace {

constexpr int kIterations = 5;
constexpr float kDeepestPush = 0.15F;  // deeper overlaps part no faster than this one

// One row that can only pull: the car may not be outside the rope's sphere after this tick.
class RopeConstraint final : public btTypedConstraint {
 public:
  RopeConstraint(btRigidBody& car, btRigidBody& world)
      : btTypedConstraint(D6_CONSTRAINT_TYPE, car, world) {}

  // Returns whether the rope would pull if nothing else acted.
  bool tie(const Body& body, const Tether& tether) {
    const float distance = length(body.position - tether.anchor);
    outward_ = unit(body.position - tether.anchor, kUp);
    const float outward_speed = dot(body.velocity, outward_);
    const float sideways2 = length2(across(body.velocity, outward_)) * square(kTickSeconds);
    const float allowed =
        (root(greater(square(tether.length) - sideways2, 0)) - distance) * kTickRate;
    // At most it reverses the outward speed, as that was halfway through this tick's gravity. Any
    // more would add energy.
    speed_limit_ = greater(allowed, -outward_speed - tether.gravity * outward_.y * kTickSeconds);
    return outward_speed > speed_limit_;
  }

  void getInfo1(btConstraintInfo1* info) override { *info = {1, 5}; }
  void getInfo2(btConstraintInfo2* info) override {
    info->m_J1linearAxis[0] = outward_.x;
    info->m_J1linearAxis[1] = outward_.y;
    info->m_J1linearAxis[2] = outward_.z;
    *info->m_constraintError = speed_limit_;
    *info->m_upperLimit = 0;
  }
  void setParam(int /*parameter*/, btScalar /*value*/, int /*axis*/) override {}
  btScalar getParam(int /*parameter*/, int /*axis*/) const override { return 0; }

 private:
  Vec3 outward_;
  float speed_limit_ = 0;
};

// btRigidBody's constructor counts instances in an unguarded static, and rooms start on several
// threads. So it runs once, and every other body is a copy.
const btRigidBody& blank_body() {
  static const btRigidBody blank(0, nullptr, nullptr);
  return blank;
}

// Of the first solid, against the other.
Vec3 velocity_at(const Contact& contact, std::span<const Solid> solids) {
  const Body& body = *solids[contact.car].body;
  Vec3 velocity = body.velocity + cross(body.spin, contact.arm);
  if (contact.other != kNoCar) {
    const Body& other = *solids[contact.other].body;
    velocity -= other.velocity + cross(other.spin, contact.arm + (body.position - other.position));
  }
  return velocity;
}

bool would_close(const Contact& contact, std::span<const Solid> solids) {
  return contact.gap + dot(velocity_at(contact, solids), contact.normal) * kTickSeconds < -0.002F;
}

// Cars slide along everything and never bounce; loose bodies do both. One that is about to hit
// bounces now, a little early, as closing the gap first would use up its speed.
void add_grip_and_bounce(btManifoldPoint& point, const Contact& contact,
                         std::span<const Solid> solids) {
  constexpr float kGrip = 0.6F;
  constexpr float kLeastBounceSpeed = 1.5F;
  const EntityKind* own = solids[contact.car].loose;
  const EntityKind* loose =
      own != nullptr || contact.other == kNoCar ? own : solids[contact.other].loose;
  if (loose == nullptr) return;
  const Vec3 velocity = velocity_at(contact, solids);
  if (dot(velocity, contact.normal) < -kLeastBounceSpeed && would_close(contact, solids)) {
    point.m_combinedRestitution = loose->bounce;
    point.m_distance1 = lesser(point.m_distance1, 0);
  }
  if (own == nullptr) return;
  point.m_combinedFriction = kGrip;
  point.m_lateralFrictionDir1 = to_bullet(unit(across(velocity, contact.normal), {}));
  point.m_contactPointFlags |= BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
}

}  // namespace

class Solver::Bullet {
 public:
  Bullet(std::size_t solid_count, std::size_t car_count)
      : world_(blank_body()), bodies_(solid_count, blank_body()), is_loaded_(solid_count) {
    for (btRigidBody& body : bodies_) {
      body.setFlags(0);  // no gyroscopic force, which cars in free motion do not have either
      if (ropes_.size() < car_count) ropes_.emplace_back(body, world_).enableFeedback(true);
    }
    settings_.m_timeStep = kTickSeconds;
    settings_.m_numIterations = kIterations;
    settings_.m_splitImpulse = 0;
    // Bullet reports impulses only when warm starting is on. Every point is new, so it starts from
    // 0.
    settings_.m_solverMode = SOLVER_USE_WARMSTARTING |
                             SOLVER_DISABLE_VELOCITY_DEPENDENT_FRICTION_DIRECTION |
                             SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
  }

  void solve(std::span<const Solid> solids, std::span<Contact> contacts,
             std::span<Tether> tethers) {
    bool needed =
        std::ranges::any_of(contacts, [&](const Contact& c) { return would_close(c, solids); });
    for (const Tether& tether : tethers) {
      needed |= ropes_[tether.car].tie(*solids[tether.car].body, tether);
    }
    if (!needed) return;

    objects_.clear();
    manifolds_.clear();
    points_.clear();
    constraints_.clear();
    for (const Contact& contact : contacts) add(contact, solids);
    for (const Tether& tether : tethers) {
      load(solids[tether.car]);
      constraints_.push_back(&ropes_[tether.car]);
    }
    solver_.solveGroup(objects_.data(), static_cast<int>(objects_.size()), manifolds_.data(),
                       static_cast<int>(manifolds_.size()), constraints_.data(),
                       static_cast<int>(constraints_.size()), settings_, nullptr, nullptr);

    for (std::size_t i = 0; i < contacts.size(); ++i) {
      contacts[i].impulse = points_[i]->m_appliedImpulse;
    }
    for (Tether& tether : tethers) tether.impulse = -ropes_[tether.car].getAppliedImpulse();
    for (const btCollisionObject* object : objects_) {
      const auto car = static_cast<std::size_t>(object->getUserIndex());
      solids[car].body->velocity = from_bullet(bodies_[car].getLinearVelocity());
      solids[car].body->spin = from_bullet(bodies_[car].getAngularVelocity());
      is_loaded_[car] = false;
    }
  }

 private:
  btRigidBody& load(const Solid& solid) {
    btRigidBody& body = bodies_[solid.car];
    if (is_loaded_[solid.car]) return body;
    is_loaded_[solid.car] = true;
    body.setUserIndex(solid.car);
    body.setMassProps(solid.mass, to_bullet(solid.chassis->inertia * solid.mass));
    if (solid.mass == 0) body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    body.setLinearVelocity(to_bullet(solid.body->velocity));
    body.setAngularVelocity(to_bullet(solid.body->spin));
    body.setWorldTransform(to_bullet(solid.basis, solid.body->position));
    body.updateInertiaTensor();
    objects_.push_back(&body);
    return body;
  }

  btPersistentManifold& manifold_between(const btRigidBody& first, const btRigidBody& second) {
    if (!manifolds_.empty()) {
      btPersistentManifold& last = *manifolds_.back();
      if (last.getBody0() == &first && last.getBody1() == &second &&
          last.getNumContacts() < MANIFOLD_CACHE_SIZE) {
        return last;
      }
    }
    if (manifolds_.size() == manifold_pool_.size()) {
      manifold_pool_.emplace_back(&first, &second, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    }
    btPersistentManifold& manifold = manifold_pool_[manifolds_.size()];
    manifold.setBodies(&first, &second);
    manifold.setNumContacts(0);
    manifolds_.push_back(&manifold);
    return manifold;
  }

  void add(const Contact& contact, std::span<const Solid> solids) {
    const btRigidBody& first = load(solids[contact.car]);
    const btRigidBody& second = contact.other == kNoCar ? world_ : load(solids[contact.other]);
    btPersistentManifold& manifold = manifold_between(first, second);
    const btVector3 zero(0, 0, 0);
    btManifoldPoint point(zero, zero, to_bullet(contact.normal),
                          greater(contact.gap, -kDeepestPush));
    point.m_positionWorldOnA = to_bullet(solids[contact.car].body->position + contact.arm);
    point.m_positionWorldOnB = point.m_positionWorldOnA;
    add_grip_and_bounce(point, contact, solids);
    points_.push_back(&manifold.getContactPoint(manifold.addManifoldPoint(point, true)));
  }

  btSequentialImpulseConstraintSolver solver_;
  btContactSolverInfo settings_;
  btRigidBody world_;
  std::vector<btRigidBody> bodies_;
  std::vector<bool> is_loaded_;
  std::deque<RopeConstraint> ropes_;
  std::deque<btPersistentManifold> manifold_pool_;
  std::vector<btCollisionObject*> objects_;
  std::vector<btPersistentManifold*> manifolds_;
  std::vector<const btManifoldPoint*> points_;
  std::vector<btTypedConstraint*> constraints_;
};

Solver::Solver(std::size_t solid_count, std::size_t car_count)
    : bullet_(std::make_unique<Bullet>(solid_count, car_count)) {}

Solver::~Solver() = default;

void Solver::solve(std::span<const Solid> solids, std::span<Contact> contacts,
                   std::span<Tether> tethers) {
  bullet_->solve(solids, contacts, tethers);
}

}  // namespace hookline
