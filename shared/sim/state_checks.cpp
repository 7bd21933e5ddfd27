// A state from a file or a server must be safe to step and to draw.

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "sim/car_fields.hpp"
#include "sim/setup.hpp"

namespace hookline {
namespace {

void require(bool holds, std::string_view what) {
  if (!holds) refuse("the saved state does not fit this race: ", what);
}

bool is_index_or(std::size_t index, std::size_t count, std::size_t none) {
  return index < count || index == none;
}

bool is_unit(Quat turn) { return magnitude(dot(turn, turn) - 1) < 0.01F; }

bool is_in(const Setup& setup, CarField::Range::List list, std::size_t index) {
  using Range = CarField::Range;
  switch (list) {
    case Range::kNodes: return index < setup.route().size();
    case Range::kAnchors: return is_index_or(index, setup.track().anchors.size(), kNone);
    case Range::kRails: return is_index_or(index, setup.track().rails.size(), kNone);
    case Range::kShortcuts: return is_index_or(index, setup.track().shortcuts.size(), kNone);
    case Range::kPowers: return is_index_or(index, setup.tuning->powers.size(), kNoPower);
    case Range::kTeams: return is_index_or(index, setup.outline.teams.size(), kNone);
    case Range::kNoList: break;
  }
  return true;
}

void check_value(const Setup& setup, Value value) {
  const std::array<std::size_t, Value::kNumber> counts{1,
                                                       1,
                                                       setup.outline.teams.size(),
                                                       setup.seat_count(),
                                                       kMaxEntityId,
                                                       setup.track().zones.size()};
  require(value.kind < counts.size()
              ? value.number >= 0 && value.number < static_cast<double>(counts.at(value.kind))
              : value.kind <= Value::kFlag && std::isfinite(value.number),
          "a variable of the mode is impossible");
}

void check_mode(const Setup& setup, const ModeState& mode) {
  for (const Value value : mode.values) check_value(setup, value);
  std::ranges::for_each(mode.goals, check_goal);
  for (const std::uint64_t zones : mode.zones) {
    require(std::cmp_less_equal(std::bit_width(zones), setup.track().zones.size()),
            "a zone does not exist");
  }
  for (const Timer& timer : mode.timers) {
    check_value(setup, timer.subject);
    require(timer.name < setup.outline.timers.size(), "a timer does not exist");
  }
  for (const Notice& notice : mode.notices) {
    require(
        notice.size <= notice.letters.size() && is_index_or(notice.car, setup.seat_count(), kNoCar),
        "a message is impossible");
  }
}

}  // namespace

void check_car(const Setup& setup, const Car& car) {
  each_car_field(car, [&](const CarField& field, auto value) {
    bool is_possible = magnitude(static_cast<float>(value)) <= field.range.size;
    if constexpr (std::is_integral_v<decltype(value)>) {
      is_possible = is_possible && is_in(setup, field.range.list, static_cast<std::size_t>(value));
    }
    if (!is_possible) require(false, text("a car's ", field.path, " is impossible"));
  });
  const Progress& progress = car.progress;
  require(is_unit(car.body.orientation) && progress.place <= setup.seat_count() &&
              progress.checkpoints < setup.checkpoint_count + (car.finished() ? 1 : 0) &&
              lesser(car.status.pace, car.status.grip) > 0.04F &&
              std::ranges::all_of(car.powers.effects,
                                  [&](Effect effect) {
                                    return effect.ticks == 0 ||
                                           effect.power < setup.tuning->powers.size();
                                  }),
          "a car is impossible");
}

void check_entity(const Setup& setup, const Entity& entity) {
  const Body& body = entity.body;
  require(within(body.position, 2 * kMaxCoordinate) && within(entity.home, 2 * kMaxCoordinate) &&
              within(body.velocity, 2 * kMaxSpeed) && within(body.spin, 100) &&
              is_unit(body.orientation) && entity.id < kMaxEntityId &&
              entity.kind < setup.entity_types.size() &&
              is_index_or(entity.team, setup.outline.teams.size(), kNone) &&
              is_index_or(entity.carrier, setup.seat_count(), kNoCar) &&
              std::cmp_less_equal(std::bit_width(entity.zones), setup.track().zones.size()),
          "an entity is impossible");
  for (const Value value : entity.values) check_value(setup, value);
}

void check_goal(const Goal& goal) {
  require(within(goal.place, 2 * kMaxCoordinate) && within(goal.toward, 2 * kMaxCoordinate),
          "a bot's goal is impossible");
}

void check_state(const Setup& setup, const RaceState& state) {
  const std::size_t seats = setup.seat_count();
  require(state.clock.last_tick <= setup.last_tick, "it runs past the time limit");
  require(state.clock.entities_spawned <= kMaxEntityId, "it has had too many entities");
  for (const Car& car : state.cars) check_car(setup, car);
  for (std::size_t place = 1; const std::uint8_t seat : state.order) {
    require(seat < seats && state.cars[seat].progress.place == place++, "its places disagree");
    require((state.cars[seat].status.team == kNone) == setup.outline.teams.empty(),
            "a car has no team");
  }
  for (const Projectile& projectile : state.projectiles) {
    require(within(projectile.position, 2 * kMaxCoordinate) && within(projectile.velocity, 1000) &&
                projectile.power < setup.tuning->powers.size() &&
                projectile.node < setup.route().size() && projectile.owner < seats &&
                is_index_or(projectile.target, seats, kNoCar),
            "a projectile is impossible");
  }
  for (const Entity& entity : state.entities) check_entity(setup, entity);
  check_mode(setup, state.mode);
}

}  // namespace hookline
