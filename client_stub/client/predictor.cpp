#include "client/predictor.hpp"

#include <algorithm>
#include <limits>

#include "client/interpolator.hpp"

namespace hookline {
namespace {

constexpr std::uint32_t kMostCoastingTicks = 30;
constexpr float kSnapAt = 6;  // metres of correction that are not faded

// A rival's weapons are left to the server: a blow that was foreseen wrongly would be worse than
// one that is shown late.
void ready_for_prediction(const Setup& setup, Car& rival) {
  rival.powers.item = kNoPower;
  rival.handling.attack_cooldown = std::numeric_limits<std::uint16_t>::max();
  if (rival.rope.attached != kNone) {
    rival.rope.length =
        length(setup.track().anchors[rival.rope.attached].position - rival.body.position);
  }
}

}  // namespace

Predictor::Predictor(std::shared_ptr<const Setup> setup, std::vector<std::uint8_t> seats,
                     std::vector<std::uint8_t> followed, bool simulates)
    : setup_(std::move(setup)),
      seats_(std::move(seats)),
      followed_(std::move(followed)),
      present_(starting_state(*setup_)) {
  if (simulates && !seats_.empty()) {
    simulation_.emplace(setup_);
    for (const Car& car : present_.cars) drawn_.push_back({car});
  }
  choose_simulated(std::vector<Sighting>(present_.cars.size()));
}

bool Predictor::is_own(std::uint8_t car) const { return std::ranges::count(seats_, car) != 0; }

void Predictor::choose_simulated(std::span<const Sighting> sightings) {
  coasting_.clear();
  simulated_ = seats_;
  inputs_.resize(seats_.size());
  for (const std::uint8_t index : followed_) {
    if (simulation_ && is_own(index)) continue;
    const Sighting sighting = sightings[index];
    if (!simulation_ || !sighting.is_hinted || sighting.tick != present_.clock.tick) {
      coasting_.push_back(index);
      coast(index, std::min(present_.clock.tick - sighting.tick, kMostCoastingTicks));
      continue;
    }
    Car& rival = present_.cars[index];
    ready_for_prediction(*setup_, rival);
    rival.driver = predicted_[index].driver;
    simulated_.push_back(index);
    if (index < setup_->seat_count()) inputs_.push_back(rival.committed);
  }
}

void Predictor::coast(std::uint8_t index, std::uint32_t ticks) {
  Car& car = present_.cars[index];
  Vec3 ahead = car.body.velocity * (static_cast<float>(ticks) * kTickSeconds);
  if (simulation_ && ahead.y < 0 && setup_->track().is_arena()) {
    const std::optional ground = setup_->course->arena.ground_at(car.body.position);
    const float lowest =
        ground.value_or(-kMaxCoordinate) + setup_->cars[index].vehicle->ride_height;
    ahead.y = clamp(lowest - car.body.position.y, ahead.y, 0);
  } else if (simulation_ && ahead.y < 0) {
    // Carried on downward, a car that is about to land would sink into the road.
    const float clearance =
        setup_->route().position_at(car.progress.spot.node, car.body.position + ahead).height -
        setup_->cars[index].vehicle->ride_height;
    if (clearance < 0) ahead.y = lesser(ahead.y - clearance, 0);
  }
  car.body.position += ahead;
}

void Predictor::step(std::span<const Input> inputs) {
  for (std::size_t car = 0; car < drawn_.size(); ++car) drawn_[car].before = present_.cars[car];
  if (!simulation_ || present_.clock.tick - corrected_at_ < kMostCoastingTicks) {
    for (const std::uint8_t car : coasting_) coast(car, 1);
  }
  if (simulation_) {
    std::ranges::copy(inputs, inputs_.begin());
    simulation_->predict(present_, simulated_, inputs_);
  } else {
    ++present_.clock.tick;
  }
}

void Predictor::correct(const RaceState& latest, std::span<const Sighting> sightings,
                        std::span<const Input> inputs, Corrections& corrections) {
  const std::uint32_t predicted_tick = present_.clock.tick;
  if (simulation_) predicted_ = present_.cars;
  const std::vector predicted_entities = std::move(present_.entities);
  if (followed_.size() == latest.cars.size() || predicted_tick == 0) {
    present_ = latest;
  } else {
    present_.clock = latest.clock;
    for (const std::uint8_t car : followed_) present_.cars[car] = latest.cars[car];
  }
  corrected_at_ = latest.clock.tick;
  // Snapshots do not say where a missile is heading or whose it is; a trap just lies there.
  std::erase_if(present_.projectiles, [&](const Projectile& projectile) {
    return setup_->tuning->powers[projectile.power].speed > 0;
  });
  choose_simulated(sightings);
  for (std::size_t car = 0; car < drawn_.size(); ++car) drawn_[car].before = present_.cars[car];
  for (; !inputs.empty(); inputs = inputs.subspan(seats_.size())) step(inputs.first(seats_.size()));
  if (!simulation_ || present_.clock.tick != predicted_tick) return;
  for (const std::uint8_t car : followed_) smooth(car, predicted_[car].body);
  smooth_entities(predicted_entities);
  for (const std::uint8_t seat : seats_) count(latest, seat, corrections);
}

void Predictor::smooth_entities(const std::vector<Entity>& predicted) {
  std::map<std::uint32_t, Vec3> errors;
  for (const Entity& before : predicted) {
    const Entity* entity = present_.entity(before.id);
    if (entity == nullptr) continue;
    const Vec3 error = entity_errors_[before.id] + before.body.position - entity->body.position;
    if (length(error) < kSnapAt) errors[before.id] = error;
  }
  entity_errors_ = std::move(errors);
}

void Predictor::draw_entities(float share, RaceState& scene) const {
  scene.entities = present_.entities;
  for (Entity& entity : scene.entities) {
    entity.body.position -= entity.body.velocity * ((1 - share) * kTickSeconds);
    if (const auto error = entity_errors_.find(entity.id); error != entity_errors_.end()) {
      entity.body.position += error->second;
    }
  }
}

void Predictor::smooth(std::uint8_t index, const Body& predicted) {
  const Body& body = present_.cars[index].body;
  Drawn& car = drawn_[index];
  car.position_error += predicted.position - body.position;
  car.orientation_error =
      unit(car.orientation_error * predicted.orientation * inverse(body.orientation));
  if (length(car.position_error) > kSnapAt) car = {car.before};
}

void Predictor::count(const RaceState& latest, std::uint8_t seat, Corrections& corrections) const {
  if (latest.clock.tick < setup_->go_tick || present_.cars[seat].finished()) return;
  ++corrections.count;
  const Car& own = latest.cars[seat];
  if (std::ranges::any_of(latest.cars, [&](const Car& other) {
        return &other != &own && length2(other.body.position - own.body.position) <
                                     square(Corrections::kClearOfTraffic);
      })) {
    return;
  }
  ++corrections.alone;
  if (length(predicted_[seat].body.position - present_.cars[seat].body.position) >=
      Corrections::kNoticeable) {
    ++corrections.alone_and_noticeable;
  }
}

Car Predictor::drawn(std::uint8_t index, float share) const {
  Car car = blend(drawn_[index].before, present_.cars[index], share);
  car.body.position += drawn_[index].position_error;
  car.body.orientation = drawn_[index].orientation_error * car.body.orientation;
  return car;
}

void Predictor::draw_own(float share, double now, RaceState& scene) {
  // The camera follows one's own car, so its corrections must be the gentler.
  constexpr float kOwnFadeRate = 10;
  constexpr float kRivalFadeRate = 20;
  if (!simulation_) return;
  const auto seconds = static_cast<float>(now - drawn_at_);
  drawn_at_ = now;
  for (const std::uint8_t index : followed_) {
    const float fade = lesser(1, (is_own(index) ? kOwnFadeRate : kRivalFadeRate) * seconds);
    Drawn& car = drawn_[index];
    car.position_error = car.position_error * (1 - fade);
    car.orientation_error = mix(car.orientation_error, Quat{}, fade);
  }
  for (auto& [id, error] : entity_errors_) error = error * (1 - lesser(1, kOwnFadeRate * seconds));
  for (const std::uint8_t seat : seats_) scene.cars[seat] = drawn(seat, share);
}

void Predictor::draw_rivals(float share, RaceState& scene) const {
  for (const std::uint8_t index : followed_) {
    if (is_own(index)) continue;
    const Car rival = drawn(index, share);
    Car& car = scene.cars[index];
    car.body = rival.body;
    if (std::ranges::count(simulated_, index) == 0) continue;
    car.wheels = rival.wheels;
    car.handling.drift = rival.handling.drift;
  }
}

}  // namespace hookline
