#include "sim/powers/kind.hpp"

namespace hookline {
namespace {

constexpr float kHoverHeight = 0.6F;
constexpr std::uint16_t kTicksToArm = 45;  // until it can hit its owner

// Straight at its target once that is near, and along the road until then.
Vec3 homing_aim(const Tick& tick, const Projectile& projectile) {
  constexpr float kLockOnRange = 25;
  constexpr int kNodesAhead = 3;
  if (projectile.target != kNoCar) {
    const Vec3 target = tick.state.cars[projectile.target].body.position;
    if (length2(target - projectile.position) < square(kLockOnRange)) return target;
  }
  if (tick.setup.track().is_arena()) return projectile.position + projectile.velocity;
  const Route& route = tick.setup.route();
  std::uint16_t node = projectile.node;
  for (int i = 0; i < kNodesAhead; ++i) node = route[node].next;
  return route[node].position + route[node].left * route[node].lane.middle();
}

// It hovers over the road. Returns false once it meets scenery or leaves the road.
bool fly(const Tick& tick, Projectile& projectile, const PowerSpec& spec) {
  const Course& course = *tick.setup.course;
  if (spec.homing > 0) {
    const Vec3 wanted = unit(flat(homing_aim(tick, projectile) - projectile.position)) * spec.speed;
    projectile.velocity = unit(mix(projectile.velocity, wanted, easing(spec.homing))) * spec.speed;
  }
  const Vec3 from = projectile.position;
  projectile.position += projectile.velocity * kTickSeconds;
  if (course.track.is_arena()) {
    const std::optional ground = course.arena.ground_at(projectile.position);
    if (ground && magnitude(*ground + kHoverHeight - from.y) < 2)
      projectile.position.y = *ground + kHoverHeight;
    return within(projectile.position, kMaxCoordinate) &&
           (course.arena.is_open(from) ||
            course.scenery.blocker(from, projectile.position, tick.holes) == nullptr);
  }
  RouteSpot spot{projectile.node, 0};
  course.route.follow(spot, projectile.position);
  projectile.node = spot.node;
  const RoutePosition at = course.route.position_at(spot.node, projectile.position);
  projectile.position.y += kHoverHeight - at.height;
  const RouteNode& node = course.route[spot.node];
  if (at.offset == node.lane.nearest(at.offset) && node.next != spot.node) return true;
  return magnitude(at.offset - node.edge.nearest(at.offset)) < 3 &&
         course.scenery.blocker(from, projectile.position, tick.holes) == nullptr;
}

bool hits_someone(const Tick& tick, const Projectile& projectile, const PowerSpec& spec) {
  bool has_hit = false;
  tick.nearby.each_within(projectile.position, spec.range, [&](const Actor& victim) {
    if (has_hit || (victim.index == projectile.owner && projectile.age < kTicksToArm) ||
        tick.spares(victim, projectile.owner)) {
      return;
    }
    strike(tick, victim, projectile.power, projectile.position, projectile.owner);
    has_hit = true;
  });
  return has_hit;
}

}  // namespace

void launch(const PowerUse& use, Vec3 position, Vec3 velocity, std::uint8_t target) {
  std::vector<Projectile>& projectiles = use.tick.state.projectiles;
  if (projectiles.size() == kMaxProjectiles) projectiles.erase(projectiles.begin());
  const std::uint16_t node = use.user.car->progress.spot.node;
  const Setup& setup = use.tick.setup;
  position.y +=
      kHoverHeight - (setup.track().is_arena() ? use.user.vehicle().ride_height
                                               : setup.route().position_at(node, position).height);
  const std::uint32_t id = use.tick.state.clock.projectiles_launched++;
  projectiles.push_back({position, velocity, id, use.power, node, 0, use.user.index, target});
}

void move_projectiles(const Tick& tick) {
  std::vector<Projectile>& projectiles = tick.state.projectiles;
  std::size_t kept = 0;
  for (Projectile& projectile : projectiles) {
    const PowerSpec& spec = tick.tuning.powers[projectile.power];
    if (++projectile.age > ticks_in(spec.lifetime) || hits_someone(tick, projectile, spec) ||
        (spec.speed > 0 && !fly(tick, projectile, spec))) {
      continue;
    }
    projectiles[kept++] = projectile;
  }
  projectiles.resize(kept);
}

}  // namespace hookline
