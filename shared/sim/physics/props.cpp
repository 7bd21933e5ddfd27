#include "sim/physics/props.hpp"

#include <algorithm>
#include <bit>

#include "sim/world/entities.hpp"
#include "sim/world/movers.hpp"

namespace hookline {
namespace {

constexpr std::uint16_t kTicksToSleep = 30;

bool are_near(const Solid& a, const Solid& b) {
  const float reach = a.chassis->radius + b.chassis->radius + 2 * kMaxSpeed * kTickSeconds;
  return length2(a.body->position - b.body->position) < square(reach);
}

constexpr std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index; }

}  // namespace

Props::Props(const Setup& setup)
    : first_mover_(setup.cars.size()),
      first_entity_(first_mover_ + setup.track().movers.size()),
      solid_count_(first_entity_) {
  for (const Mover& mover : setup.track().movers)
    platforms_.push_back({Chassis(EntityKind{.size = mover.size})});
  if (!platforms_.empty()) faces_.resize(setup.cars.size());
  if (std::ranges::any_of(setup.entity_types,
                          [](const EntityType& type) { return type.kind.mass > 0; })) {
    nearby_.resize(setup.outline.entities.empty() ? setup.entity_types.size() : kMaxEntities);
    solid_count_ += nearby_.size();
  }
}

void Props::offer_decks(const Tick& tick) {
  for (std::size_t index = 0; index < platforms_.size(); ++index) {
    Platform& platform = platforms_[index];
    platform.body = mover_at(tick.setup.track().movers[index], tick.now());
    platform.basis = basis_of(platform.body.orientation);
    const auto corner = [&](float x, float z) {
      return platform.body.position +
             platform.basis.to_world(times(platform.chassis.half_size, {x, 1, z}));
    };
    bool has_deck = false;
    for (Actor& actor : tick.actors) {
      const float reach = platform.chassis.radius + 2 * actor.vehicle().chassis.radius;
      if (length2(actor.start - platform.body.position) > square(reach)) continue;
      if (!std::exchange(has_deck, true)) {
        platform.deck = {Face::of({corner(-1, -1), corner(-1, 1), corner(1, 1)}),
                         Face::of({corner(-1, -1), corner(1, 1), corner(1, -1)})};
      }
      std::vector<const Face*>& faces = faces_[actor.index];
      if (actor.faces.data() != faces.data()) faces.assign(actor.faces.begin(), actor.faces.end());
      for (const Face& face : platform.deck) faces.push_back(&face);
      actor.faces = faces;
    }
  }
}

// Ghosts pass through loose bodies, so that they change nothing for the others.
void Props::meet_cars(const Tick& tick, const Solid& prop, std::span<const Solid> solids,
                      std::vector<Contact>& contacts) const {
  for (const Actor& actor : tick.actors) {
    if (are_near(solids[actor.index], prop) && !actor.car->is_grinding() &&
        (prop.car < first_entity_ || !actor.car->is_ghost())) {
      find_prop_contact(solids[actor.index], prop, contacts);
    }
  }
}

void Props::meet_scenery(const Tick& tick, std::size_t index, const Solid& solid,
                         std::vector<Contact>& contacts) {
  const Scenery& scenery = tick.setup.course->scenery;
  const Body& body = *solid.body;
  const Vec3 step = body.velocity * kTickSeconds;
  const Vec3 reach = Vec3{1, 1, 1} * (solid.chassis->radius + 0.1F);
  nearby_[index].look(scenery, Bounds::between(body.position, body.position + step).grown(reach),
                      body.velocity, tick.holes);
  const std::span faces = nearby_[index].faces(tick.holes, [&](const Patch& patch, auto& found) {
    patch.near_box(body.position, {}, reach, step, found);
  });
  scenery_contacts_.find(solid, scenery, faces, contacts);
}

void Props::find_contacts(const Tick& tick, std::span<Solid> solids,
                          std::vector<Contact>& contacts) {
  for (std::size_t index = 0; index < platforms_.size(); ++index) {
    Platform& platform = platforms_[index];
    const auto number = static_cast<std::uint8_t>(first_mover_ + index);
    solids[number] = {&platform.body, &platform.chassis, platform.basis, 0, number};
    meet_cars(tick, solids[number], solids, contacts);
  }

  // A body at rest sleeps until something touches it. It stirs now and then, in case its ground
  // has crumbled.
  std::uint64_t loose = 0;
  awake_ = 0;
  for (std::size_t index = 0; index < std::min(tick.state.entities.size(), nearby_.size());
       ++index) {
    Entity& entity = tick.state.entities[index];
    const EntityType& type = tick.setup.entity_types[entity.kind];
    if (type.kind.mass == 0 || entity.carrier != kNoCar) continue;
    const auto number = static_cast<std::uint8_t>(first_entity_ + index);
    solids[number] = {&entity.body,   &type.chassis, basis_of(entity.body.orientation),
                      type.kind.mass, number,        &type.kind};
    const Solid& solid = solids[number];
    const std::size_t before = contacts.size();
    meet_cars(tick, solid, solids, contacts);
    for (const Solid& mover : solids.subspan(first_mover_, platforms_.size())) {
      if (are_near(solid, mover)) find_prop_contact(solid, mover, contacts);
    }
    if (entity.rest_ticks < kTicksToSleep || contacts.size() > before ||
        (!tick.holes.falls.empty() && tick.now() % kTicksToSleep == 0)) {
      awake_ |= bit(index);
    }
    loose |= bit(index);
  }
  for (std::uint64_t waiting = awake_; waiting != 0;) {
    const auto index = static_cast<std::size_t>(std::countr_zero(waiting));
    const Solid& solid = solids[first_entity_ + index];
    waiting &= ~bit(index);
    loose &= ~bit(index);
    solid.body->velocity.y -= tick.setup.track().gravity * kTickSeconds;
    meet_scenery(tick, index, solid, contacts);
    for (std::uint64_t others = loose; others != 0; others &= others - 1) {
      const auto other = static_cast<std::size_t>(std::countr_zero(others));
      const std::size_t before = contacts.size();
      if (are_near(solid, solids[first_entity_ + other])) {
        find_prop_contact(solid, solids[first_entity_ + other], contacts);
      }
      if (contacts.size() == before) continue;
      waiting |= bit(other);
      awake_ |= bit(other);
    }
  }
}

void Props::note_impulse(Actor& actor, const Contact& contact) const {
  if (contact.other >= first_entity_) {
    actor.impacts.bodies |= bit(contact.other - first_entity_);
  } else if (magnitude(contact.normal.y) < 0.5F) {
    actor.impacts.wall += contact.impulse / actor.mass();
  }
}

void Props::move_loose(const Tick& tick, std::size_t index) {
  constexpr float kFastestSpin = 40;
  constexpr float kRollingLoss = 0.5F;  // m/s², which brings a slow body to rest
  Entity& entity = tick.state.entities[index];
  const EntityType& type = tick.setup.entity_types[entity.kind];
  Body& body = entity.body;
  const float kept = 1 - easing(type.kind.drag);
  body.velocity = clamp_size(body.velocity * kept, kMaxSpeed);
  body.velocity -= clamp_size(flat(body.velocity), kRollingLoss * kTickSeconds);
  body.spin = clamp_size(body.spin * kept, kFastestSpin);

  // As with cars, its centre never passes through the scenery.
  const Vec3 next = body.position + body.velocity * kTickSeconds;
  NearbyFaces& nearby = nearby_[index];
  nearby.look(tick.setup.course->scenery, Bounds::between(body.position, next), body.velocity,
              tick.holes);
  const std::span faces = nearby.faces(tick.holes, [&](const Patch& patch, auto& found) {
    patch.near_segment(body.position, next, found);
  });
  const auto wall = std::ranges::find_if(
      faces, [&](const Face* face) { return face->cuts(body.position, next); });
  if (wall == faces.end()) {
    body.position = next;
  } else {
    body.velocity = across(body.velocity, (*wall)->normal);
  }
  body.orientation = turned(body.orientation, body.spin * kTickSeconds);

  if (length2(body.velocity) > square(0.1F) || length2(body.spin) > square(0.3F)) {
    entity.rest_ticks = 0;
  } else if (count_up(entity.rest_ticks); entity.rest_ticks >= kTicksToSleep) {
    entity.rest_ticks = kTicksToSleep;
    body.velocity = body.spin = {};
  }
  if (body.position.y < tick.setup.course->lowest - tick.tuning.race.fall_depth ||
      !within(body.position, kMaxCoordinate)) {
    body = {entity.home};
  }
}

void Props::move(const Tick& tick) {
  for (std::uint64_t awake = awake_; awake != 0; awake &= awake - 1) {
    move_loose(tick, static_cast<std::size_t>(std::countr_zero(awake)));
  }
  // A rider's velocity stays its own, as if the deck stood still, and the deck takes it along.
  for (const Platform& platform : platforms_) {
    const Vec3 half = platform.chassis.half_size;
    for (const Actor& actor : tick.actors) {
      Body& body = actor.car->body;
      const Vec3 arm = actor.start - platform.body.position;
      const Vec3 local = platform.basis.to_local(arm);
      if (actor.car->wheels.grounded == 0 || magnitude(local.x) > half.x ||
          magnitude(local.z) > half.z ||
          magnitude(local.y - half.y - actor.vehicle().ride_height) > 0.4F) {
        continue;
      }
      body.position += (platform.body.velocity + cross(platform.body.spin, arm)) * kTickSeconds;
      body.orientation = turned(body.orientation, platform.body.spin * kTickSeconds);
    }
  }
}

}  // namespace hookline
