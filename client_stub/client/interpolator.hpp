#ifndef HOOKLINE_CLIENT_INTERPOLATOR_HPP
#define HOOKLINE_CLIENT_INTERPOLATOR_HPP

#include <deque>

#include "sim/state.hpp"

namespace hookline {

// The car between two of its states; a respawn is not blended.
Car blend(const Car& from, const Car& to, float share);

RaceState blend(const RaceState& from, const RaceState& to, float share);

// Recent samples of every car, projectile and entity, from which any moment among them can be
// drawn.
class Interpolator {
 public:
  explicit Interpolator(std::size_t car_count) : cars_(car_count) {}

  void add(std::size_t car, std::uint32_t tick, const Car& sample);
  void add(std::uint32_t tick, const std::vector<Projectile>& projectiles);
  void add(std::uint32_t tick, const std::vector<Entity>& entities);
  // Sets the scene's cars, projectiles and entities. Past its last sample, a car coasts for a
  // little while.
  void sample(double tick, RaceState& scene) const;

 private:
  template <class Value>
  struct Sample {
    std::uint32_t tick = 0;
    Value value;
  };

  std::vector<std::deque<Sample<Car>>> cars_;
  std::deque<Sample<std::vector<Projectile>>> projectiles_;
  std::deque<Sample<std::vector<Entity>>> entities_;
};

}  // namespace hookline

#endif
