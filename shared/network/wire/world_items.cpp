#include "wire/world_items.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "wire/car_record.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

using Fields = std::span<const std::int32_t>;

constexpr double kCounterScale = 100;
constexpr std::int32_t kNoNumber = std::numeric_limits<std::int32_t>::min();
constexpr std::uint16_t kAsleepTicks = 0xFFFF;

// The variables of a scope that one kind of item holds.
class Counters {
 public:
  Counters(const ModeOutline& outline, ModeOutline::Scope scope, WorldFor use,
           bool are_public = false)
      : outline_(outline), scope_(scope) {
    for (std::size_t index = 0; index < outline.variables[scope].size(); ++index) {
      const Variable& variable = outline.variables[scope][index];
      const bool is_score = scope == ModeOutline::kOfCar && is_in_car_record(variable.name);
      const bool is_held = is_score ? use == WorldFor::kRecording && are_public
                                    : !variable.label.empty() && variable.is_public == are_public;
      if (is_held) variables_.at(count_++) = static_cast<std::uint8_t>(index);
    }
  }

  bool is_empty() const { return count_ == 0; }

  void capture(const RaceState& state, std::size_t owner, World& world) const {
    for (const std::size_t variable : std::span(variables_).first(count_)) {
      const Value value = state.mode.values[outline_.slot_of(scope_, owner, variable)];
      world.add(value.kind < Value::kNumber ? kNoNumber
                                            : static_cast<std::int32_t>(std::lround(std::clamp(
                                                  value.number * kCounterScale, -2e9, 2e9))));
    }
  }

  void apply(Fields fields, std::size_t owner, RaceState& state) const {
    for (std::size_t i = 0; i < std::min(count_, fields.size()); ++i) {
      state.mode.values[outline_.slot_of(scope_, owner, variables_.at(i))] =
          fields[i] == kNoNumber ? Value{0, Value::kNil} : Value{fields[i] / kCounterScale};
    }
  }

 private:
  const ModeOutline& outline_;
  ModeOutline::Scope scope_;
  std::array<std::uint8_t, kMaxVariables> variables_{};
  std::size_t count_ = 0;
};

// Each of these lists an item's fields once, for both directions: `code(value, scale)`.
template <class AVec3, class Code>
void each_of(AVec3& vector, float scale, Code code) {
  code(vector.x, scale);
  code(vector.y, scale);
  code(vector.z, scale);
}

template <class Code>
void each_field(Goal& goal, Code code) {
  code(goal.kind, 1);
  code(goal.target, 1);
  code(goal.id, 1);
  each_of(goal.place, 4, code);
  each_of(goal.toward, 4, code);
}

template <class Code>
void each_field(Entity& entity, Code code) {
  code(entity.kind, 1);
  code(entity.team, 1);
  code(entity.carrier, 1);
  code(entity.rest_ticks, 1);
  each_of(entity.body.position, 64, code);
  each_of(entity.body.orientation, 256, code);
  code(entity.body.orientation.w, 256);
  each_of(entity.body.velocity, 16, code);
  each_of(entity.body.spin, 4, code);
}

template <class Thing>
void capture_fields(Thing thing, World& world) {
  each_field(thing, [&]<class Number>(Number value, float scale) {
    if constexpr (std::is_floating_point_v<Number>) {
      world.add(nearest_int(value * scale));
    } else {
      world.add(sizeof value == 2 ? static_cast<std::int16_t>(value)
                                  : static_cast<std::int32_t>(value));
    }
  });
}

template <class Thing>
Thing from_fields(Fields fields) {
  Thing thing;
  each_field(thing, [&]<class Number>(Number& value, float scale) {
    if (fields.empty()) return;
    if constexpr (std::is_floating_point_v<Number>) {
      value = static_cast<float>(fields.front()) / scale;
    } else {
      value = static_cast<Number>(fields.front());
    }
    fields = fields.subspan(1);
  });
  return thing;
}

void capture_notices(const RaceState& state, World& world) {
  const auto capture = [&](World::Kind kind, std::size_t id, const Notice& notice) {
    world.begin_item(kind, id);
    world.add(static_cast<std::int32_t>(notice.tick));
    for (const char letter : notice.words()) world.add(static_cast<std::uint8_t>(letter));
  };
  const std::vector<Notice>& notices = state.mode.notices;
  if (!notices.empty() && notices.back().car == kNoCar)
    capture(World::kMessageToAll, 0, notices.back());
  for (const Notice& notice : notices) {
    if (notice.car != kNoCar) capture(World::kMessage, notice.car, notice);
  }
}

void apply_notice(Fields fields, std::uint8_t car, RaceState& state) {
  if (fields.empty()) return;
  const std::string given(fields.begin() + 1, fields.end());
  if (const std::optional words = visible_text(given, given.size())) {
    state.mode.notices.push_back(
        Notice::of(static_cast<std::uint32_t>(fields.front()), car, *words));
  }
}

void capture_added_fields(const RaceState& state, World::Kind kind, Detail detail, World& world) {
  const AddedFields usual = added_fields_of(Car{}, detail);
  for (std::size_t car = 0; car < state.order.size(); ++car) {
    const AddedFields fields = added_fields_of(state.cars[car], detail);
    if (fields != usual) world.add({kind, static_cast<std::uint32_t>(car), fields.span()});
  }
}

void capture_counters(const Counters& counters, const RaceState& state, World::Kind kind,
                      World& world) {
  for (std::size_t seat = 0; !counters.is_empty() && seat < state.order.size(); ++seat) {
    world.begin_item(kind, seat);
    counters.capture(state, seat, world);
  }
}

void capture_entities(const RaceState& state, World& world) {
  constexpr std::uint16_t kSleepy = 30;
  for (Entity entity : state.entities) {
    if (entity.carrier != kNoCar) entity.body = {};
    entity.rest_ticks = entity.rest_ticks >= kSleepy ? kAsleepTicks : 0;
    world.begin_item(World::kEntity, entity.id);
    capture_fields(entity, world);
  }
}

void apply_entity(const Setup& setup, const World::Item& item, RaceState& state) {
  if (state.entities.size() == kMaxEntities) return;
  auto entity = from_fields<Entity>(item.fields);
  entity.id = item.id;
  entity.home = entity.body.position;
  entity.body.orientation = unit(entity.body.orientation);
  check_entity(setup, entity);
  state.entities.push_back(entity);
}

}  // namespace

void capture_world(const ModeOutline& outline, const RaceState& state, WorldFor use, World& world) {
  world.clear();
  if (const Counters counters(outline, ModeOutline::kOfRace, use); !counters.is_empty()) {
    world.begin_item(World::kRaceCounters, 0);
    counters.capture(state, 0, world);
  }
  const Counters of_teams(outline, ModeOutline::kOfTeam, use);
  for (std::size_t team = 0; team < outline.teams.size(); ++team) {
    world.begin_item(World::kTeam, team);
    world.add(state.mode.team_places[team]);
    of_teams.capture(state, team, world);
  }
  capture_notices(state, world);
  capture_added_fields(state, World::kOwnCar, Detail::kOwn, world);
  capture_counters({outline, ModeOutline::kOfCar, use}, state, World::kOwnCounters, world);
  for (std::size_t seat = 0; use == WorldFor::kClients && seat < state.mode.goals.size(); ++seat) {
    if (state.mode.goals[seat].kind == Goal::kNothing) continue;
    world.begin_item(World::kGoal, seat);
    capture_fields(state.mode.goals[seat], world);
  }
  capture_added_fields(state, World::kCar, Detail::kPublic, world);
  capture_counters({outline, ModeOutline::kOfCar, use, true}, state, World::kCarCounters, world);
  capture_entities(state, world);
  if (use == WorldFor::kRecording && outline.is_scripted) {
    world.begin_item(World::kStandings, 0);
    for (const std::uint8_t seat : state.order) world.add(seat);
  }
}

void apply_world(const Setup& setup, const World& world, WorldFor use, RaceState& state) {
  const ModeOutline& outline = setup.outline;
  const Counters own_counters(outline, ModeOutline::kOfCar, use);
  const Counters public_counters(outline, ModeOutline::kOfCar, use, true);
  state.entities.clear();
  state.mode.notices.clear();
  std::ranges::fill(state.mode.goals, Goal{});
  for (const Detail detail : {Detail::kPublic, Detail::kOwn}) {
    const AddedFields usual = added_fields_of(Car{}, detail);
    for (Car& car : state.cars) apply_added_fields(usual.span(), detail, car);
  }
  for (const World::Item item : world) {
    const auto [kind, id, fields] = item;
    if (kind >= World::kMessage && kind <= World::kCarCounters && id >= setup.seat_count())
      continue;
    switch (kind) {
      case World::kRaceCounters:
        Counters(outline, ModeOutline::kOfRace, use).apply(fields, 0, state);
        break;
      case World::kTeam:
        if (id >= outline.teams.size() || fields.empty()) break;
        state.mode.team_places[id] = static_cast<std::uint8_t>(fields.front());
        Counters(outline, ModeOutline::kOfTeam, use).apply(fields.subspan(1), id, state);
        break;
      case World::kMessageToAll:
        if (id == 0) apply_notice(fields, kNoCar, state);
        break;
      case World::kMessage: apply_notice(fields, static_cast<std::uint8_t>(id), state); break;
      case World::kOwnCar:
      case World::kCar:
        apply_added_fields(fields, kind == World::kCar ? Detail::kPublic : Detail::kOwn,
                           state.cars[id]);
        check_car(setup, state.cars[id]);
        break;
      case World::kOwnCounters: own_counters.apply(fields, id, state); break;
      case World::kCarCounters: public_counters.apply(fields, id, state); break;
      case World::kGoal:
        if (id < state.mode.goals.size())
          check_goal(state.mode.goals[id] = from_fields<Goal>(fields));
        break;
      case World::kEntity: apply_entity(setup, item, state); break;
      default: break;
    }
  }
}

std::vector<std::uint8_t> standings_in(const World& world, std::size_t seats) {
  for (const World::Item item : world) {
    if (item.kind != World::kStandings) continue;
    SeatSet seen;
    for (const std::uint32_t seat : item.fields) {
      if (seat < seats) seen.set(seat);
    }
    if (seen.count() == seats && item.fields.size() == seats)
      return {item.fields.begin(), item.fields.end()};
  }
  return {};
}

}  // namespace hookline
