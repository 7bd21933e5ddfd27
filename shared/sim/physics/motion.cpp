#include "sim/physics/motion.hpp"

#include <algorithm>
#include <optional>

namespace hookline {
namespace {

constexpr float kMaxSpin = 15;  // rad/s

void note_car_impact(const Tick& tick, Actor& actor, const Actor& other, float impulse) {
  if (const float change = impulse / actor.mass(); change > actor.impacts.car) {
    actor.impacts.car = change;
    actor.impacts.other = other.index;
  }
  if (!tick.is_seat(other)) actor.impacts.hunter = other.index;
}

}  // namespace

Motion::Motion(const Setup& setup)
    : props_(setup),
      nearby_(setup.cars.size()),
      footings_(setup.cars.size()),
      solids_(props_.solid_count()),
      actors_(setup.cars.size()),
      solver_(props_.solid_count(), setup.cars.size()) {
  for (const Vehicle& vehicle : setup.vehicles) {
    largest_radius_ = greater(largest_radius_, vehicle.chassis.radius);
  }
}

void Motion::aim_probes(const Actor& actor) {
  probes_.clear();
  for (const Vec3Lanes& mounts : actor.vehicle().mounts)
    probes_.push_back(probes_of(actor, mounts));
}

// From patches it takes only the faces straight under each wheel.
void Motion::find_faces(const Tick& tick, Actor& actor) {
  constexpr Vec3 kMargin{0.15F, 0.15F, 0.15F};  // for what forces and turning add within a tick
  constexpr float kFootprint = 0.02F;
  const Body& body = actor.car->body;
  const Bounds region = Bounds::between(body.position, body.position + body.velocity * kTickSeconds)
                            .grown(actor.basis.bounding(actor.vehicle().reach) + kMargin);
  NearbyFaces& nearby = nearby_[actor.index];
  nearby.look(tick.setup.course->scenery, region, body.velocity, tick.holes);
  if (!nearby.patches().empty()) {
    aim_probes(actor);
    for (Probes& probes : probes_) probes.radius = lesser(probes.radius, kFootprint);
  }
  actor.faces = nearby.faces(
      tick.holes, [&](const Patch& patch, auto& found) { patch.near_probes(probes_, found); });
}

void Motion::probe_faces(const Tick& tick, Actor& actor) {
  ProbeHits* hits = footings_[actor.index].hits.data();
  actor.hits = hits;
  for (const Vec3Lanes& mounts : actor.vehicle().mounts) {
    *hits++ = probe(probes_of(actor, mounts), tick.setup.course->scenery, actor.faces);
  }
}

// A round wheel spans dozens of tiny faces. Only those that would lift it well above what it has
// found are added, and on a smooth road there are none.
void Motion::probe_steps(const Tick& tick, Actor& actor) {
  constexpr float kLeastStep = 0.03F;
  const std::span patches = nearby_[actor.index].patches();
  if (patches.empty() || actor.spec().suspension.probe_radius == 0) return;
  aim_probes(actor);
  for (std::size_t i = 0; i < probes_.size(); ++i) {
    probes_[i].reach = actor.hits[i].distance - kLeastStep;
  }
  std::vector<const Face*>& faces = footings_[actor.index].faces;
  faces.clear();
  for (const Patch* patch : patches) patch->near_probes(probes_, faces);
  std::erase_if(faces, [&](const Face* face) { return tick.holes.has(face->tile); });
  if (faces.empty()) return;
  faces.insert(faces.end(), actor.faces.begin(), actor.faces.end());
  actor.faces = faces;
  probe_faces(tick, actor);
}

void Motion::look_around(const Tick& tick) {
  for (Actor& actor : tick.actors) {
    actor.faces = {};
    if (!actor.is_asleep) find_faces(tick, actor);
  }
  props_.offer_decks(tick);
  for (Actor& actor : tick.actors) {
    if (actor.is_asleep) continue;
    probe_faces(tick, actor);
    probe_steps(tick, actor);
  }
}

void Motion::find_contacts(const Tick& tick) {
  contacts_.clear();
  tethers_.clear();
  close_calls_.clear();
  float fastest2 = 0;
  for (Actor& actor : tick.actors) {
    Car& car = *actor.car;
    actors_[actor.index] = &actor;
    solids_[actor.index] = {&car.body, &actor.vehicle().chassis, actor.basis, actor.mass(),
                            actor.index};
    fastest2 = greater(fastest2, length2(car.body.velocity));
    if (car.is_grinding() || actor.is_asleep) continue;
    const Solid& solid = solids_[actor.index];
    std::optional<Vec3> size;
    const std::span faces =
        nearby_[actor.index].faces(tick.holes, [&](const Patch& patch, auto& found) {
          if (!size) size = size_within_a_tick(solid);
          patch.near_box(car.body.position, solid.basis, *size, car.body.velocity * kTickSeconds,
                         found);
        });
    if (scenery_contacts_.find(solid, tick.setup.course->scenery, faces, contacts_)) {
      close_calls_.push_back(actor.index);
    }
    if (car.rope.attached != kNone) {
      tethers_.push_back({actor.index, tick.setup.track().anchors[car.rope.attached].position,
                          car.rope.length, tick.setup.track().gravity});
    }
  }
  const float reach = 2 * (largest_radius_ + root(fastest2) * kTickSeconds);
  int later = 0;
  for (const Actor* first : tick.nearby.members()) {
    const auto meet = [&](const Actor& second) {
      if (first->car->is_grinding() || second.car->is_grinding()) return;
      find_car_contact(solids_[first->index], solids_[second.index], contacts_);
    };
    tick.nearby.each_within(first->start, reach, meet, ++later);
  }
  if (!props_.is_empty()) props_.find_contacts(tick, solids_, contacts_);
}

void Motion::note_impulses(const Tick& tick) {
  for (const Contact& contact : contacts_) {
    if (contact.impulse <= 0 || contact.car >= actors_.size()) continue;
    Actor& actor = *actors_[contact.car];
    if (contact.other != kNoCar && contact.other >= actors_.size()) {
      props_.note_impulse(actor, contact);
      close_calls_.push_back(contact.car);
    } else if (contact.other != kNoCar) {
      note_car_impact(tick, actor, *actors_[contact.other], contact.impulse);
      note_car_impact(tick, *actors_[contact.other], actor, contact.impulse);
      close_calls_.insert(close_calls_.end(), {contact.car, contact.other});
    } else if (magnitude(contact.normal.y) < 0.5F) {
      actor.impacts.wall += contact.impulse / actor.mass();
    }
  }
  for (const Tether& tether : tethers_) {
    Actor& actor = *actors_[tether.car];
    actor.car->rope.tension = tether.impulse / actor.mass() * kTickRate;
    close_calls_.push_back(tether.car);
  }
}

// The solver can turn a car toward a face that was out of its reach before. Its centre still never
// passes through, and contacts then push the rest of it back out on the right side.
void Motion::stop_at_scenery(const Tick& tick, Actor& actor) {
  constexpr float kKeepClear = 0.1F;
  Body& body = actor.car->body;
  const Vec3 path = body.position - actor.start;
  const Vec3 beyond = body.position + unit(path) * kKeepClear;
  const Bounds region = Bounds::between(actor.start, beyond);
  NearbyFaces& nearby = nearby_[actor.index];
  nearby.look(tick.setup.course->scenery, region, body.velocity, tick.holes);
  for (const Face* face : nearby.faces(tick.holes, [&](const Patch&patch, auto&found) {
         patch.near_segment(actor.start, beyond, found);
       })) {
    if (!face->cuts(actor.start, beyond)) continue;
    body.position = actor.start;
    body.velocity = across(body.velocity, face->normal);
  }
}

void Motion::move(const Tick& tick) {
  find_contacts(tick);
  if (!contacts_.empty() || !tethers_.empty()) {
    solver_.solve(solids_, contacts_, tethers_);
    note_impulses(tick);
  }
  for (Actor& actor : tick.actors) {
    Body& body = actor.car->body;
    body.velocity = clamp_size(body.velocity, kMaxSpeed);
    body.spin = clamp_size(body.spin, kMaxSpin);
    body.position += body.velocity * kTickSeconds;
    body.orientation = turned(body.orientation, body.spin * kTickSeconds);
  }
  if (!props_.is_empty()) props_.move(tick);
  for (const std::uint8_t car : close_calls_) stop_at_scenery(tick, *actors_[car]);
}

}  // namespace hookline
