#include "sim/vehicles/suspension.hpp"

#include "sim/physics/probes.hpp"

namespace hookline {
namespace {

// However fast a bump arrives, a damper adds no more than this share of the spring's strength.
constexpr float kDamperLimit = 0.5F;

void crumble(const Tick& tick, const Actor& actor, std::uint16_t tile) {
  if (!actor.setup->has(kCrumbling) || actor.car->finished() || tick.holes.is_doomed(tile)) return;
  tick.state.tile_falls[tile] = tick.now() + 1 + ticks_in(tick.tuning.crumbling.delay);
  tick.emit(EventKind::kCrumble, actor, 1, tile);
}

}  // namespace

void suspend(const Tick& tick, Actor& actor) {
  const Vehicle& vehicle = actor.vehicle();
  const SuspensionSpec& spec = vehicle.spec.suspension;
  const Basis& basis = actor.basis;
  Body& body = actor.car->body;
  Wheels& wheels = actor.car->wheels;
  const auto wheel_count = static_cast<int>(spec.wheels.size());

  Ground total{.normal = {}, .grip = 0, .speed = 0};
  float lift = 0;
  Vec3 moment;
  unsigned grounded = 0;
  int first = 0;
  for (const Vec3Lanes& mounts : vehicle.mounts) {
    const Vec3Lanes arms = probes_of(actor, mounts).mounts;
    const ProbeHits& hits = actor.hits[first / kLaneCount];
    const LaneMask touching = (hits.face >= 0) & (LaneMask{0, 1, 2, 3} < wheel_count - first);
    const Lanes compression = touching ? 1 - hits.distance * (1 / spec.float_distance) : each(0);
    const Vec3 spin = body.spin;
    const Lanes closing = -(hits.normal.x * (body.velocity.x + spin.y * arms.z - spin.z * arms.y) +
                            hits.normal.y * (body.velocity.y + spin.z * arms.x - spin.x * arms.z) +
                            hits.normal.z * (body.velocity.z + spin.x * arms.y - spin.y * arms.x));
    const Lanes damper = lesser(closing * spec.damping, each(kDamperLimit * spec.strength));
    const Lanes force = touching ? greater(compression * spec.strength + damper, each(0)) : each(0);
    lift += sum(force);
    moment += Vec3{-sum(force * mounts.z), 0, sum(force * mounts.x)};

    const LaneMask travel = __builtin_convertvector(compression * 255, LaneMask);
    for (int lane = 0; lane < kLaneCount; ++lane) {
      wheels.travel[first + lane] = static_cast<std::uint8_t>(travel[lane]);
      if (touching[lane] == 0) continue;
      const Face& face = *actor.faces[hits.face[lane]];
      const Surface& surface = tick.setup.track().surfaces[face.surface];
      grounded |= 1U << static_cast<unsigned>(first + lane);
      total.share += 1;
      total.normal += hits.normal.lane(lane);
      total.grip += surface.grip;
      total.speed += surface.speed;
      if (face.tile != kNone) crumble(tick, actor, face.tile);
    }
    first += kLaneCount;
  }
  wheels.grounded = static_cast<std::uint16_t>(grounded);
  if (grounded == 0) {
    actor.ground = {};
    return;
  }

  const float per_kilogram = kTickSeconds / vehicle.spec.mass;
  push_at(body, basis, vehicle.chassis, kUp * (lift * per_kilogram), moment * per_kilogram);
  const float each_wheel = 1 / total.share;
  actor.ground = {total.share / static_cast<float>(wheel_count), unit(total.normal, kUp),
                  total.grip * each_wheel, total.speed * each_wheel};
}

}  // namespace hookline
