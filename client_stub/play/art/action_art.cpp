#include "play/art/action_art.hpp"

#include <cmath>

#include "sim/powers/effects.hpp"

namespace hookline {
namespace {

constexpr Colour kCrate = rgb(0xC58A45);
constexpr Colour kItemBox = rgb(0xC86BFF);
constexpr Colour kFlame = rgb(0xFF8A2A);

}  // namespace

ActionArt::ActionArt(const Setup& setup, const Theme& theme, std::vector<Mesh> tiles)
    : is_modelled(setup.cars.size()),
      setup_(setup),
      theme_(theme),
      tiles_(std::move(tiles)),
      wheel_turns_(setup.cars.size()) {
  for (std::size_t car = 0; car < setup.cars.size(); ++car)
    colours.push_back(car < setup.seat_count() ? seat_colour(car) : rgb(0x8E1420));
}

Colour ActionArt::colour_of(const RaceState& state, std::size_t car) const {
  const std::uint16_t team = state.cars[car].status.team;
  return team != kNone ? rgb(setup_.outline.teams[team].colour) : colours[car];
}

void ActionArt::burst(Vec3 position, Vec3 velocity, int count, float spread, Colour colour,
                      float size) {
  constexpr std::size_t kMostParticles = 500;
  for (; count > 0 && particles_.size() < kMostParticles; --count) {
    const Vec3 scatter{random_.between(-1, 1), random_.between(0.2F, 1), random_.between(-1, 1)};
    particles_.push_back(
        {position, velocity + scatter * spread, colour, size, random_.between(0.25F, 0.5F)});
  }
}

void ActionArt::trail(const Vehicle& vehicle, const Car& car, float seconds) {
  constexpr float kPerSecond = 45;
  const int count = static_cast<int>(kPerSecond * seconds + random_.fraction());
  const Basis basis = basis_of(car.body.orientation);
  const Vec3 drift = car.body.velocity * 0.75F;
  const bool is_sliding = car.wheels.grounded != 0 && car.handling.drift > 0.5F &&
                          magnitude(dot(car.body.velocity, basis.left)) > 2.5F;
  for (std::size_t wheel = 0; is_sliding && wheel < vehicle.spec.suspension.wheels.size();
       ++wheel) {
    const Vec3 foot = wheel_foot(vehicle.spec, car, wheel);
    if (foot.z < 0) {
      burst(car.body.position + basis.to_world(foot), drift, count, 3,
            car.powers.charge >= 1 ? kCyan : kGold, 0.08F);
    }
  }
  if (car.is_grinding()) {
    burst(car.body.position - kUp * vehicle.ride_height, drift, 2 * count, 4, kGold, 0.08F);
  }
  if (modifiers_of(*setup_.tuning, car.powers).speed > 1 ||
      (car.input.holds(Input::kSprint) && setup_.has(kSprinting))) {
    burst(car.body.position - basis.forward * vehicle.chassis.half_size.z, drift, count, 1, kFlame,
          0.17F);
  }
}

void ActionArt::advance(const RaceState& state, std::span<const Event> events, float seconds) {
  time_ += seconds;
  for (Particle& particle : particles_) {
    particle.position += particle.velocity * seconds;
    particle.velocity.y -= 9 * seconds;
    particle.life -= seconds;
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.life <= 0; });
  for (std::size_t index = 0; index < state.cars.size(); ++index) {
    const Car& car = state.cars[index];
    wheel_turns_[index] +=
        dot(car.body.velocity, basis_of(car.body.orientation).forward) * seconds / 0.6F;
    trail(*setup_.cars[index].vehicle, car, seconds);
  }
  for (const Event& event : events) {
    if (event.car == kNoCar) continue;
    const Body& body = state.cars[event.car].body;
    const auto scatter = [&](int count, Colour colour, float size) {
      burst(body.position, body.velocity * 0.9F, count, 9, colour, size);
    };
    if (event.kind == EventKind::kSmash) scatter(14, kCrate, 0.25F);
    if (event.kind == EventKind::kItemTaken) scatter(10, kItemBox, 0.15F);
    if (event.kind == EventKind::kPowerHit || event.kind == EventKind::kRam) {
      scatter(18, kFlame, 0.22F);
    }
    if (event.kind == EventKind::kOut) scatter(60, kFlame, 0.35F);
    if (event.kind == EventKind::kCrash) scatter(6, kWhite, 0.08F);
    if (event.kind == EventKind::kAttack) scatter(30, kCyan, 0.16F);
  }
}

void ActionArt::paint_shadow(const Vehicle& vehicle, const Car& car, const Holes& holes,
                             const Painter& painter) const {
  const Vec3 above = car.body.position;
  const Face* ground = setup_.course->scenery.blocker(above, above - kUp * 4, holes);
  if (ground == nullptr || magnitude(ground->normal.y) < 0.5F) return;
  const Vec3 up = ground->normal * sign(ground->normal.y);
  const float height = dot(above - ground->corner, up) / up.y;
  const Basis basis = basis_of(facing(across(basis_of(car.body.orientation).forward, up), up));
  const Vec3 half = vehicle.chassis.half_size * 1.15F;
  const Painter under = painter.at(above - kUp * (height - 0.07F), basis);
  const Colour shade = rgb(0).faded(0.45F - 0.09F * height);
  under.quad({-half.x, 0, -0.8F * half.z}, {-half.x, 0, 0.8F * half.z}, {half.x, 0, 0.8F * half.z},
             {half.x, 0, -0.8F * half.z}, shade);
  for (const float z : {-half.z, half.z}) {
    under.quad({-half.x, 0, 0.8F * z}, {-0.7F * half.x, 0, z}, {0.7F * half.x, 0, z},
               {half.x, 0, 0.8F * z}, shade);
  }
}

void ActionArt::paint_cars(const RaceState& state, const Painter& solid,
                           const Painter& translucent) const {
  for (std::size_t index = 0; index < state.cars.size(); ++index) {
    const Car& car = state.cars[index];
    const Vehicle& vehicle = *setup_.cars[index].vehicle;
    const Modifiers modifiers = modifiers_of(*setup_.tuning, car.powers);
    if (car.is_out()) continue;
    Colour paint = colour_of(state, index);
    if (car.status.is_ghost != 0) paint = mix(paint, kWhite, 0.35F);
    if (modifiers.speed < 1) paint = mix(paint, rgb(0xBFE9FF), 0.6F);
    if (car.progress.ghost_ticks != 0) {
      paint = mix(paint, kWhite, 0.5F + 0.4F * std::sin(time_ * 14));
    }
    if (is_modelled[index]) {
      solid.glowing().gem(car.body.position + kUp * (2 * vehicle.chassis.half_size.y + 0.3F), 0.18F,
                          paint);
    } else {
      paint_car(solid, vehicle.spec, vehicle.chassis.half_size, car, paint, wheel_turns_[index]);
    }
    paint_shadow(vehicle, car, setup_.holes(state), translucent.glowing());
    if (modifiers.shielded) {
      translucent.at(car.body.position, turned_about_up(time_ * 3))
          .gem({}, vehicle.chassis.radius * 1.15F, kCyan.faded(0.22F), 8);
    }
    if (car.rope.attached == kNone) continue;
    const Vec3 hook = mix(car.body.position, setup_.track().anchors[car.rope.attached].position,
                          car.rope.hook_flight);
    solid.glowing().beam(car.body.position + kUp * 0.3F, hook, 0.06F, rgb(0xFFF2C4));
    solid.gem(hook, 0.35F, kBlack);
  }
}

void ActionArt::paint_pickups(const RaceState& state, const Painter& painter) const {
  const Track& track = setup_.track();
  for (std::size_t box = 0; box < state.box_returns.size(); ++box) {
    if (state.box_returns[box] > state.clock.tick) continue;
    const float phase = time_ * 2 + static_cast<float>(box);
    const Painter spinning = painter.at(
        track.item_boxes[box] + kUp * (0.2F + 0.15F * std::sin(phase)), turned_about_up(phase));
    spinning.box({}, {0.5F, 0.5F, 0.5F}, kItemBox);
    spinning.glowing().gem({}, 0.85F, kGold);
  }
  for (std::size_t thing = 0; thing < state.destructible_returns.size(); ++thing) {
    if (state.destructible_returns[thing] > state.clock.tick) continue;
    painter.box(track.destructibles[thing] - kUp * 0.25F, {0.55F, 0.55F, 0.55F}, kCrate);
    painter.gem(track.destructibles[thing] + kUp * 0.5F, 0.32F, kGreen, 6);
  }
  for (const Projectile& projectile : state.projectiles) {
    const PowerSpec& power = setup_.tuning->powers[projectile.power];
    const Vec3 at = projectile.position;
    if (power.speed > 0) {
      painter.glowing().gem(at, 0.45F, power_colour(power), 6);
      painter.glowing().prism(at, at - unit(projectile.velocity) * 2.5F, 0.25F, 0, 4, kWhite);
    } else if (power.effect.spins) {
      painter.prism(at - kUp * 0.6F, at - kUp * 0.2F, 0.75F, 0.5F, 8, kBlack);
      painter.glowing().gem(at, 0.3F, kRed.shaded(0.75F + 0.25F * std::sin(time_ * 10)));
    } else {
      painter.prism(at - kUp * 0.56F, at - kUp * 0.45F, 0.8F * power.range, 0, 10, rgb(0x2B1740));
    }
  }
}

// A doomed tile reddens and shakes, and then drops away.
void ActionArt::paint_tiles(const RaceState& state, Mesh& mesh) const {
  const Holes holes = setup_.holes(state);
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    const bool is_doomed = holes.is_doomed(tile);
    const float fallen =
        holes.has(tile) ? static_cast<float>(holes.tick - holes.falls[tile]) * kTickSeconds : 0;
    if (fallen > 2) continue;
    const Vec3 shift = kUp * (is_doomed ? 0.05F * std::sin(time_ * 50 + static_cast<float>(tile)) -
                                              9 * square(fallen)
                                        : 0);
    for (const Vertex& vertex : tiles_[tile]) {
      mesh.push_back(
          {vertex.position + shift, is_doomed ? mix(vertex.colour, kRed, 0.4F) : vertex.colour});
    }
  }
}

void ActionArt::paint(const RaceState& state, double moment, Action& action) const {
  action.solid.clear();
  action.translucent.clear();
  const Painter solid(action.solid, theme_.light);
  paint_cars(state, solid, Painter(action.translucent, theme_.light));
  paint_pickups(state, solid);
  paint_props(solid, Painter(action.translucent, theme_.light), setup_, state, moment);
  paint_tiles(state, action.solid);
  for (const Particle& particle : particles_) {
    solid.glowing().gem(particle.position, particle.size * lesser(1, 6 * particle.life),
                        particle.colour, 3);
  }
}

void ActionArt::paint_anchors(const Car& viewer, Mesh& mesh) const {
  if (!setup_.has(kGrapple)) return;
  const std::vector<Anchor>& anchors = setup_.track().anchors;
  for (std::size_t index = 0; index < anchors.size(); ++index) {
    const bool is_chosen =
        index == (viewer.rope.attached != kNone ? viewer.rope.attached : viewer.rope.selected);
    const Painter painter = Painter(mesh, {theme_.light.toward_sun, 0.8F})
                                .at(anchors[index].position, turned_about_up(time_ * 2));
    const bool is_in_range =
        length(anchors[index].position - viewer.body.position) < setup_.tuning->grapple.range;
    painter.gem({}, is_chosen ? 1.7F : 1.1F,
                is_chosen ? kGreen : kRed.shaded(is_in_range ? 1 : 0.6F), 6);
  }
}

}  // namespace hookline
