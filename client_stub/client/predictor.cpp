#include "client/predictor.hpp"

#include <algorithm>

#include "client/interpolator.hpp"

namespace hookline {

Predictor::Predictor(std::shared_ptr<const Setup> setup, std::vector<std::uint8_t> seats,
                     std::vector<std::uint8_t> followed, bool simulates)
    : setup_(std::move(setup)),
      seats_(std::move(seats)),
      followed_(std::move(followed)),
      present_(starting_state(*setup_)) {
  if (simulates && !seats_.empty()) simulation_.emplace(setup_);
  for (const std::uint8_t seat : seats_) own_.push_back({present_.cars[seat]});
  for (const std::uint8_t car : followed_) {
    if (!simulation_ || std::ranges::count(seats_, car) == 0) coasting_.push_back(car);
  }
}

void Predictor::step(std::span<const Input> inputs) {
  for (std::size_t i = 0; i < seats_.size(); ++i) own_[i].before = present_.cars[seats_[i]];
  for (const std::uint8_t car : coasting_) {
    present_.cars[car].body.position += present_.cars[car].body.velocity * kTickSeconds;
  }
  if (simulation_) {
    simulation_->step_alone(present_, seats_, inputs);
  } else {
    ++present_.clock.tick;
  }
}

bool Predictor::is_alone(const RaceState& state, std::uint8_t seat) const {
  const Car& own = state.cars[seat];
  return std::ranges::none_of(state.cars, [&](const Car& other) {
    return &other != &own &&
           length2(other.body.position - own.body.position) < square(Corrections::kClearOfTraffic);
  });
}

void Predictor::correct(const RaceState& latest, std::span<const Input> inputs,
                        Corrections& corrections) {
  constexpr float kSnapAt = 6;
  const std::uint32_t predicted_tick = present_.clock.tick;
  std::vector<Body> predicted;
  predicted.reserve(seats_.size());
  for (const std::uint8_t seat : seats_) predicted.push_back(present_.cars[seat].body);

  if (followed_.size() == latest.cars.size() || predicted_tick == 0) {
    present_ = latest;
  } else {
    present_.clock = latest.clock;
    for (const std::uint8_t car : followed_) present_.cars[car] = latest.cars[car];
  }
  // Snapshots do not say where a missile is heading or whose it is; a trap just lies there.
  std::erase_if(present_.projectiles, [&](const Projectile& projectile) {
    return setup_->tuning->powers[projectile.power].speed > 0;
  });
  for (std::size_t i = 0; i < seats_.size(); ++i) own_[i].before = present_.cars[seats_[i]];
  for (; !inputs.empty(); inputs = inputs.subspan(seats_.size())) step(inputs.first(seats_.size()));
  if (!simulation_ || present_.clock.tick != predicted_tick) return;

  for (std::size_t i = 0; i < seats_.size(); ++i) {
    const Car& car = present_.cars[seats_[i]];
    const Vec3 error = predicted[i].position - car.body.position;
    Own& own = own_[i];
    own.position_error += error;
    own.orientation_error =
        unit(own.orientation_error * predicted[i].orientation * inverse(car.body.orientation));
    if (length(own.position_error) > kSnapAt) own = {own.before};
    if (latest.clock.tick < setup_->go_tick || car.finished()) continue;
    ++corrections.count;
    if (!is_alone(latest, seats_[i])) continue;
    ++corrections.alone;
    if (length(error) >= Corrections::kNoticeable) ++corrections.alone_and_noticeable;
  }
}

void Predictor::draw(float share, double now, RaceState& scene) {
  constexpr float kFadeRate = 10;
  const float fade = lesser(1, kFadeRate * static_cast<float>(now - drawn_at_));
  drawn_at_ = now;
  for (std::size_t i = 0; i < seats_.size() && simulation_; ++i) {
    Own& own = own_[i];
    own.position_error = own.position_error * (1 - fade);
    own.orientation_error = mix(own.orientation_error, Quat{}, fade);
    Car& car = scene.cars[seats_[i]] = blend(own.before, present_.cars[seats_[i]], share);
    car.body.position += own.position_error;
    car.body.orientation = own.orientation_error * car.body.orientation;
  }
}

}  // namespace hookline
