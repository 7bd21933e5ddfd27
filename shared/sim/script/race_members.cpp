#include <algorithm>
#include <numeric>

#include "base/named.hpp"
#include "sim/mechanics/mechanics.hpp"
#include "sim/script/members.hpp"
#include "sim/world/entities.hpp"

namespace hookline {
namespace {

constexpr auto kEveryOne = [](std::size_t /*number*/) { return true; };

std::vector<std::size_t> numbers_below(std::size_t count) {
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

// Takes away the timer that the arguments from `first` on name, and returns one like it.
Timer cancel_timer(const Use& use, int first) {
  if (lua_isfunction(use.lua, first))
    fail(use.lua, "give the name of a function timers.NAME, as a text");
  const std::vector<std::string>& names = use.tick.setup.outline.timers;
  const auto name = std::ranges::find(names, use.text_at(first));
  if (name == names.end())
    fail(use.lua, "there is no function timers.", printable(use.text_at(first)));
  const Timer timer{value_at(use.lua, first + 1), 0,
                    static_cast<std::uint32_t>(name - names.begin())};
  std::vector<Timer>& timers = use.tick.state.mode.timers;
  Sandbox::of(use.lua).spend(timers.size() / 4);
  std::erase_if(timers, [&](const Timer& other) {
    return other.name == timer.name && other.subject == timer.subject;
  });
  return timer;
}

void set_timer(const Use& use) {
  Timer timer = cancel_timer(use, 3);
  timer.tick = use.tick.now() + std::max(ticks_in(use.number_at(2, 0, 100'000)), 1U);
  std::vector<Timer>& timers = use.tick.state.mode.timers;
  if (timers.size() == kMaxTimers)
    fail(use.lua, "there are more timers than the limit of ", kMaxTimers);
  timers.push_back(timer);
}

void spawn(const Use& use) {
  const Setup& setup = use.tick.setup;
  const std::size_t kind = use.choice_at(2, setup.outline.entities, "kind of entity");
  RaceState& state = use.tick.state;
  if (state.entities.size() == kMaxEntities || state.clock.entities_spawned == kMaxEntityId) {
    fail(use.lua, "there are more entities than the limit of ", kMaxEntities, " at a time, or ",
         kMaxEntityId, " in all");
  }
  use.give(handle(Value::kEntity, spawn_entity(setup, state, kind, {use.footing_at(3)}).id));
}

void give_entities(const Use& use) {
  const Tick& tick = use.tick;
  std::vector<std::size_t> ids;
  for (const Entity& entity : tick.state.entities) {
    if (lua_isnoneornil(use.lua, 2) ||
        tick.setup.entity_types[entity.kind].kind.name == use.text_at(2)) {
      ids.push_back(entity.id);
    }
  }
  Sandbox::of(use.lua).spend(tick.state.entities.size() / 2);
  use.give_list(Value::kEntity, ids, kEveryOne);
}

void give_zones(const Use& use) {
  const std::vector<Zone>& zones = use.tick.setup.track().zones;
  const std::string_view name = lua_isnoneornil(use.lua, 2) ? "" : use.text_at(2);
  use.give_list(Value::kZone, numbers_below(zones.size()),
                [&](std::size_t zone) { return name.empty() || zones[zone].name == name; });
}

void line_up(const Use& use) {
  const Tick& tick = use.tick;
  if (!tick.setup.track().is_arena() && tick.now() >= tick.setup.go_tick) {
    fail(use.lua, "on a road, cars can be lined up only before the start");
  }
  Sandbox::of(use.lua).spend(tick.seats.size() * (10 + tick.setup.route().size() / 200));
  std::vector<std::size_t> slots;
  for (const Actor& actor : tick.seats) slots.push_back(actor.setup->slot);
  if (!lua_isnoneornil(use.lua, 2)) {
    luaL_checktype(use.lua, 2, LUA_TTABLE);
    const std::vector all = std::exchange(slots, std::vector(slots.size(), slots.size()));
    for (std::size_t slot = 0; slot < all.size(); ++slot) {
      if (lua_geti(use.lua, 2, static_cast<lua_Integer>(slot) + 1) != LUA_TNIL) {
        slots[use.thing_at(-1, Value::kCar)] = slot;
      }
      lua_pop(use.lua, 1);
    }
    if (!std::ranges::is_permutation(slots, all)) fail(use.lua, "the list must have each car once");
  }
  for (const Actor& actor : tick.seats) {
    if (actor.car->finished()) continue;
    put_car(actor, tick.setup.track().grid[slots[actor.index]]);
    start_progress(tick.setup, *actor.car, true);
  }
}

void finish_race(const Use& use) {
  use.spend_on_events();
  for (const Actor& actor : use.tick.seats) retire(use.tick, actor, false);
}

void set_carrier(const Use& use) {
  Entity& entity = use.entity();
  if (entity.carrier != kNoCar) {
    const Actor& carrier = use.tick.actors[entity.carrier];
    put_entity(use.tick.setup, entity,
               {carrier.car->body.position - kUp * carrier.vehicle().ride_height});
    // Whoever else is in reach touches it now, and the carrier only on coming back.
    entity.touching = std::uint64_t{1} << carrier.index;
  }
  entity.carrier = static_cast<std::uint8_t>(use.thing_or(2, Value::kCar, kNoCar));
}

void push_entity(const Use& use) {
  Entity& entity = use.entity();
  const auto speed = [&](int index) { return use.number_at(index, -kMaxSpeed, kMaxSpeed); };
  if (use.tick.setup.entity_types[entity.kind].kind.mass == 0) {
    fail(use.lua, "only an entity with mass can be pushed");
  }
  const Vec3 change{speed(2), lua_isnoneornil(use.lua, 4) ? 0 : speed(4), -speed(3)};
  entity.body.velocity = clamp_size(entity.body.velocity + change, kMaxSpeed);
  entity.rest_ticks = 0;
}

}  // namespace

int random_number(lua_State* lua) {
  Random& random = ScriptRuntime::of(lua).tick().state.clock.random;
  if (lua_gettop(lua) == 0) {
    lua_pushnumber(lua, random.fraction());
    return 1;
  }
  constexpr lua_Integer kLargest = 1'000'000'000;
  const lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer high = luaL_checkinteger(lua, std::min(lua_gettop(lua), 2));
  if (low > high || low < -kLargest || high > kLargest)
    fail(lua, "math.random cannot draw from this range");
  lua_pushinteger(lua, low + random.below(high - low + 1));
  return 1;
}

std::span<const ScriptMember> race_members() {
  using U = const Use&;
  static constexpr auto kMembers = std::to_array<ScriptMember>({
      {"time",
       [](U u) { u.give((static_cast<double>(u.tick.now()) - u.tick.setup.go_tick) / kTickRate); }},
      {"time_limit",
       [](U u) {
         u.give(static_cast<double>(u.tick.setup.last_tick - u.tick.setup.go_tick) / kTickRate);
       }},
      {"laps", [](U u) { u.give(u.tick.setup.options.laps); }},
      {"lap_length", [](U u) { u.give(u.tick.setup.route().lap_length()); }},
      {"track", [](U u) { u.give(u.tick.setup.track().name); }},
      {"cars",
       [](U u) { u.give_list(Value::kCar, numbers_below(u.tick.seats.size()), kEveryOne); }},
      {"standings", [](U u) { u.give_list(Value::kCar, u.tick.state.order, kEveryOne); }},
      {"racing",
       [](U u) {
         u.give_list(Value::kCar, u.tick.state.order,
                     [&](std::size_t seat) { return !u.tick.state.cars[seat].finished(); });
       }},
      {"teams",
       [](U u) {
         u.give_list(Value::kTeam, numbers_below(u.tick.setup.outline.teams.size()), kEveryOne);
       }},
      {.name = "zone",
       .call =
           [](U u) {
             u.give(handle(Value::kZone, u.choice_at(2, u.tick.setup.track().zones, "zone")));
           }},
      {.name = "zones", .call = give_zones},
      {.name = "entities", .call = give_entities},
      {.name = "spawn", .call = spawn},
      {.name = "say", .call = [](U u) { u.say(kNoCar, u.text_at(2)); }},
      {.name = "after", .call = set_timer},
      {.name = "cancel", .call = [](U u) { cancel_timer(u, 2); }},
      {.name = "line_up", .call = line_up},
      {.name = "finish", .call = finish_race},
  });
  return kMembers;
}

std::span<const ScriptMember> team_members() {
  using U = const Use&;
  static constexpr auto kMembers = std::to_array<ScriptMember>({
      {"name", [](U u) { u.give(u.tick.setup.outline.teams[u.number].name); }},
      {"number", [](U u) { u.give(static_cast<double>(u.number + 1)); }},
      {"place", [](U u) { u.give(u.tick.state.mode.team_places[u.number]); }},
      {"cars",
       [](U u) {
         u.give_list(Value::kCar, u.tick.state.order, [&](std::size_t seat) {
           return u.tick.state.cars[seat].status.team == u.number;
         });
       }},
      {.name = "say",
       .call =
           [](U u) {
             for (const Actor& actor : u.tick.seats) {
               if (actor.car->status.team == u.number) u.say(actor.index, u.text_at(2));
             }
           }},
  });
  return kMembers;
}

std::span<const ScriptMember> entity_members() {
  using U = const Use&;
  static constexpr auto kMembers = std::to_array<ScriptMember>({
      {"exists",
       [](U u) { u.give_flag(ScriptRuntime::of(u.lua).exists(handle(u.kind, u.number))); }},
      {"kind", [](U u) { u.give(u.tick.setup.entity_types[u.entity().kind].kind.name); }},
      {"team", [](U u) { u.give_handle(Value::kTeam, u.entity().team, kNone); },
       [](U u) {
         u.entity().team = static_cast<std::uint16_t>(u.thing_or(2, Value::kTeam, kNone));
       }},
      {"carrier", [](U u) { u.give_handle(Value::kCar, u.entity().carrier, kNoCar); }, set_carrier},
      {.name = "move_to",
       .call = [](U u) { put_entity(u.tick.setup, u.entity(), {u.footing_at(2)}); }},
      {.name = "push", .call = push_entity},
      {.name = "remove",
       .call =
           [](U u) {
             std::erase_if(u.tick.state.entities,
                           [&](const Entity& each) { return each.id == u.number; });
           }},
  });
  return kMembers;
}

std::span<const ScriptMember> zone_members() {
  static constexpr auto kMembers = std::to_array<ScriptMember>(
      {{"name", [](const Use& use) { use.give(use.tick.setup.track().zones[use.number].name); }}});
  return kMembers;
}

}  // namespace hookline
