#include "sim/state.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "sim/setup.hpp"
#include "sim/simulation.hpp"

namespace hookline {
namespace {

// Projectiles come last because only their number varies.
template <class State, class Visit>
void each_block(State& state, Visit visit) {
  visit(std::span(&state.clock, 1));
  visit(std::span(state.cars));
  visit(std::span(state.order));
  visit(std::span(state.box_returns));
  visit(std::span(state.destructible_returns));
  visit(std::span(state.tile_falls));
  visit(std::span(state.projectiles));
}

void require(bool holds, std::string_view what) {
  if (!holds) refuse("the saved state does not fit this race: ", what);
}

bool is_index_or(std::size_t index, std::size_t count, std::size_t none) {
  return index < count || index == none;
}

bool all_within(std::initializer_list<float> values, float limit) {
  return std::ranges::all_of(values, [&](float value) { return magnitude(value) <= limit; });
}

}  // namespace

std::uint64_t hash_of(const RaceState& state) {
  std::uint64_t hash = 0;
  each_block(state, [&](auto block) {
    if (block.empty()) return;
    hash = Random{hash}.next() ^ checksum(bytes_of(block));
  });
  return hash;
}

Bytes save_state(const RaceState& state) {
  Bytes bytes;
  each_block(state, [&](auto block) {
    bytes.insert(bytes.end(), bytes_of(block).begin(), bytes_of(block).end());
  });
  return bytes;
}

void check_car(const Setup& setup, const Car& car) {
  const Track& track = setup.track();
  const Body& body = car.body;
  require(within(body.position, 2 * kMaxCoordinate) && within(body.velocity, 2 * kMaxSpeed) &&
              within(body.spin, 100) &&
              magnitude(dot(body.orientation, body.orientation) - 1) < 0.01F,
          "a car's motion is impossible");
  require(all_within(
              {car.wheels.steering_angle, car.handling.drift, car.handling.drag, car.handling.draft,
               car.rope.length, car.rope.hook_flight, car.grind.direction, car.grind.gap.x,
               car.grind.gap.y, car.grind.gap.z, car.powers.charge, car.tally.streak,
               car.driver.corridor.right, car.driver.corridor.left, car.driver.speed_cap},
              1000) &&
              all_within({car.progress.distance, car.progress.offset, car.progress.milestone,
                          car.rope.tension, car.grind.distance, car.tally.food, car.tally.score,
                          car.tally.scored_to, car.driver.best_distance},
                         1e9F),
          "a car holds an impossible number");
  const std::size_t nodes = setup.route().size();
  const std::size_t powers = setup.tuning->powers.size();
  require(car.progress.spot.node < nodes && car.progress.safe_spot.node < nodes &&
              car.progress.checkpoints <= setup.checkpoint_count &&
              (car.progress.checkpoints < setup.checkpoint_count || car.finished()) &&
              car.progress.place <= setup.seat_count() &&
              is_index_or(car.rope.selected, track.anchors.size(), kNone) &&
              is_index_or(car.rope.attached, track.anchors.size(), kNone) &&
              is_index_or(car.grind.rail, track.rails.size(), kNone) &&
              is_index_or(car.driver.shortcut, track.shortcuts.size(), kNone) &&
              is_index_or(car.powers.item, powers, kNoPower) &&
              std::ranges::all_of(
                  car.powers.effects,
                  [&](Effect effect) { return effect.ticks == 0 || effect.power < powers; }),
          "a car refers to something that does not exist");
}

RaceState restore_state(const Setup& setup, ByteSpan bytes) {
  RaceState state = starting_state(setup);
  const std::size_t fixed_size = save_state(state).size();
  require(bytes.size() >= fixed_size && (bytes.size() - fixed_size) % sizeof(Projectile) == 0 &&
              bytes.size() - fixed_size <= kMaxProjectiles * sizeof(Projectile),
          "its size is wrong");
  state.projectiles.resize((bytes.size() - fixed_size) / sizeof(Projectile));
  const std::vector<std::uint8_t> seats = state.order;
  each_block(state, [&](auto block) {
    if (block.empty()) return;
    std::memcpy(block.data(), bytes.data(), block.size_bytes());
    bytes = bytes.subspan(block.size_bytes());
  });

  require(state.clock.last_tick <= setup.last_tick, "it runs past the time limit");
  require(std::ranges::is_permutation(state.order, seats), "its standings are not the seats");
  for (const Car& car : state.cars) check_car(setup, car);
  for (std::size_t place = 1; place <= seats.size(); ++place) {
    require(state.cars[state.order[place - 1]].progress.place == place, "its places disagree");
  }
  for (const Projectile& projectile : state.projectiles) {
    require(within(projectile.position, 2 * kMaxCoordinate) && within(projectile.velocity, 1000) &&
                projectile.power < setup.tuning->powers.size() &&
                projectile.node < setup.route().size() && projectile.owner < seats.size() &&
                is_index_or(projectile.target, seats.size(), kNoCar),
            "a projectile is impossible");
  }
  return state;
}

}  // namespace hookline
