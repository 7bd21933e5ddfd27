#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

constexpr std::uint16_t kQuietTicks = 20;  // without contact, before the next one is a new hit

// Walls cost speed in proportion to how hard they are leant on, or riding them would beat braking.
// It acts on the centre of mass: friction at a corner would snatch the nose into the wall.
void scrape(Body& body, float pressure) {
  constexpr float kWallFriction = 0.6F;
  body.velocity -= clamp_size(flat(body.velocity), pressure * kWallFriction);
}

// Counts one hit for a whole spell of contact.
bool is_new_hit(std::uint16_t& cooldown, bool is_touching) {
  const bool was_quiet = cooldown == 0;
  count_down(cooldown);
  if (is_touching) cooldown = kQuietTicks;
  return is_touching && was_quiet;
}

// Of two cars that have met, the one that was heading for the other faster: across the road if they
// were side by side, and otherwise along it. An arena has only the line between them.
std::uint8_t car_at_fault(const Tick& tick, const Actor& actor) {
  const Actor& other = *std::ranges::find(tick.actors, actor.impacts.other, &Actor::index);
  const RouteNode& node = tick.setup.route()[actor.car->progress.spot.node];
  const Vec3 apart = other.start - actor.start;
  const Vec3 reach = actor.vehicle().chassis.half_size + other.vehicle().chassis.half_size;
  const bool is_alongside =
      magnitude(dot(apart, node.left)) * reach.z > magnitude(dot(apart, node.heading)) * reach.x;
  const Vec3 axis =
      tick.setup.track().is_arena() ? apart : (is_alongside ? node.left : node.heading);
  const float together = dot(actor.start_velocity + other.start_velocity, axis) * dot(apart, axis);
  return together > 0 ? actor.index : other.index;
}

}  // namespace

void feel_impacts(const Tick& tick) {
  constexpr float kNoticeable = 1.5F;
  for (const Actor& actor : tick.actors) {
    const Impacts& impacts = actor.impacts;
    Handling& handling = actor.car->handling;
    if (impacts.wall > 0) scrape(actor.car->body, impacts.wall);
    const bool is_rammed = impacts.hunter != kNoCar;
    const float bump = is_rammed ? impacts.wall : greater(impacts.wall, impacts.car);
    if (is_new_hit(handling.crash_cooldown, bump > kNoticeable)) {
      const bool is_wall = bump == impacts.wall;
      tick.emit(EventKind::kCrash, actor, bump / kHardestHit, is_wall ? kNoCar : impacts.other);
      if (!is_wall) tick.emit(EventKind::kCause, actor, 1, car_at_fault(tick, actor));
    }
    if (is_new_hit(handling.ram_cooldown, is_rammed)) {
      tick.emit(actor.modifiers.shielded ? EventKind::kShielded : EventKind::kRam, actor,
                impacts.car / kHardestHit, impacts.hunter);
    }
  }
}

}  // namespace hookline
