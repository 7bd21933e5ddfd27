#include "client/interpolator.hpp"

#include <algorithm>

namespace hookline {
namespace {

constexpr std::size_t kSamplesKept = 24;

template <class Sample>
void remember(std::deque<Sample>& samples, Sample sample) {
  if (samples.size() == kSamplesKept) samples.pop_front();
  samples.push_back(std::move(sample));
}

template <class Sample>
struct Bracket {
  const Sample& from;
  const Sample& to;  // the same one, outside the samples' range
  float share;
};

template <class Sample>
Bracket<Sample> bracket(const std::deque<Sample>& samples, double tick) {
  const auto after =
      std::ranges::find_if(samples, [&](const Sample& sample) { return sample.tick > tick; });
  if (after == samples.begin()) return {*after, *after, 0};
  const Sample& before = *std::prev(after);
  if (after == samples.end()) return {before, before, 0};
  return {before, *after, static_cast<float>((tick - before.tick) / (after->tick - before.tick))};
}

// No car or entity travels this far between two samples.
bool has_jumped(const Body& from, const Body& to) {
  return length(to.position - from.position) > 5 + length(from.velocity) + length(to.velocity);
}

std::vector<Entity> blend(std::vector<Entity> from, const std::vector<Entity>& to, float share) {
  for (Entity& entity : from) {
    const auto later = std::ranges::find(to, entity.id, &Entity::id);
    if (later == to.end() || later->carrier != entity.carrier ||
        has_jumped(entity.body, later->body))
      continue;
    entity.body.position = mix(entity.body.position, later->body.position, share);
    entity.body.orientation = mix(entity.body.orientation, later->body.orientation, share);
  }
  return from;
}

}  // namespace

Car blend(const Car& from, const Car& to, float share) {
  Car car = share < 0.5F ? from : to;
  if (to.progress.respawns != from.progress.respawns || has_jumped(from.body, to.body) ||
      (to.finished() && to.progress.ghost_ticks > from.progress.ghost_ticks)) {
    return car;
  }
  car.body.position = mix(from.body.position, to.body.position, share);
  car.body.velocity = mix(from.body.velocity, to.body.velocity, share);
  car.body.orientation = mix(from.body.orientation, to.body.orientation, share);
  car.wheels.steering_angle = mix(from.wheels.steering_angle, to.wheels.steering_angle, share);
  if (from.rope.attached == to.rope.attached) {
    car.rope.hook_flight = mix(from.rope.hook_flight, to.rope.hook_flight, share);
  }
  for (std::size_t wheel = 0; wheel < kMaxWheels; ++wheel) {
    car.wheels.travel[wheel] =
        static_cast<std::uint8_t>(mix(from.wheels.travel[wheel], to.wheels.travel[wheel], share));
  }
  return car;
}

RaceState blend(const RaceState& from, const RaceState& to, float share) {
  RaceState state = to;
  for (std::size_t car = 0; car < state.cars.size(); ++car)
    state.cars[car] = blend(from.cars[car], to.cars[car], share);
  state.entities = blend(to.entities, from.entities, 1 - share);
  for (Projectile& projectile : state.projectiles) {
    projectile.position -= projectile.velocity * ((1 - share) * kTickSeconds);
  }
  return state;
}

void Interpolator::add(std::uint32_t tick, const std::vector<Entity>& entities) {
  if (!entities.empty() || !entities_.empty()) remember(entities_, {tick, entities});
}

void Interpolator::add(std::size_t car, std::uint32_t tick, const Car& sample) {
  remember(cars_[car], {tick, sample});
}

void Interpolator::add(std::uint32_t tick, const std::vector<Projectile>& projectiles) {
  remember(projectiles_, {tick, projectiles});
}

void Interpolator::sample(double tick, RaceState& scene) const {
  constexpr float kLongestCoast = 0.4F;
  for (std::size_t index = 0; index < cars_.size(); ++index) {
    if (cars_[index].empty()) continue;
    const auto [from, to, share] = bracket(cars_[index], tick);
    Car& car = scene.cars[index] = blend(from.value, to.value, share);
    car.body.position += car.body.velocity *
                         clamp(static_cast<float>(tick - to.tick) * kTickSeconds, 0, kLongestCoast);
  }
  if (!entities_.empty()) {
    const auto [from, to, share] = bracket(entities_, tick);
    scene.entities = blend(from.value, to.value, share);
  }
  if (projectiles_.empty()) return;
  const auto around = bracket(projectiles_, tick);
  scene.projectiles = around.from.value;
  for (Projectile& projectile : scene.projectiles) {
    const auto later = std::ranges::find(around.to.value, projectile.id, &Projectile::id);
    if (later == around.to.value.end()) continue;
    projectile.velocity =
        (later->position - projectile.position) *
        (kTickRate / greater(static_cast<float>(around.to.tick - around.from.tick), 1));
    projectile.position = mix(projectile.position, later->position, around.share);
  }
}

}  // namespace hookline
