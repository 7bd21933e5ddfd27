#include <algorithm>

#include "base/named.hpp"
#include "sim/mechanics/mechanics.hpp"
#include "sim/powers/kind.hpp"
#include "sim/script/members.hpp"

namespace hookline {
namespace {

double seconds_of(std::uint32_t subticks) { return subticks / (double{kSubticks} * kTickRate); }

void give_time(const Use& use, std::uint32_t subticks) {
  use.give(subticks == 0 ? kNilValue : number_value(seconds_of(subticks)));
}

std::uint16_t power_at(const Use& use) {
  return static_cast<std::uint16_t>(use.choice_at(2, use.tick.tuning.powers, "item"));
}

template <Goal::Kind kKind>
void set_goal(const Use& use) {
  Goal goal{.place = use.position_at(2), .kind = kKind};
  if (kKind == Goal::kPush) goal.toward = use.position_at(3);
  const Value target = lua_istable(use.lua, 2) ? kNilValue : value_at(use.lua, 2);
  if (target.kind == Value::kCar || target.kind == Value::kEntity) {
    goal.place = {};
    goal.id = static_cast<std::uint32_t>(target.number);
    goal.target = target.kind == Value::kCar ? Goal::kCar : Goal::kEntity;
  }
  use.tick.state.mode.goals[use.number] = goal;
}

template <bool kIsOut>
void end_race_of(const Use& use) {
  use.spend_on_events();
  retire(use.tick, use.actor(), kIsOut);
}

void move_car_to(const Use& use) {
  if (!use.tick.setup.track().is_arena()) fail(use.lua, "a car can be moved only in an arena");
  const Vec3 place = use.footing_at(2);
  const Vec3 ahead = lua_isnoneornil(use.lua, 3) ? basis_of(use.car().body.orientation).forward
                                                 : use.position_at(3) - place;
  put_car(use.actor(), {place, facing(unit(flat(ahead)))});
}

void give_nearest_rival(const Use& use) {
  Sandbox::of(use.lua).spend(use.tick.seats.size() / 4);
  use.give_handle(Value::kCar, nearest_rival(use.tick.setup, use.tick.state, use.number), kNoCar);
}

void give_nearest_box(const Use& use) {
  const std::vector<Vec3>& boxes = use.tick.setup.track().item_boxes;
  const std::vector<std::uint32_t>& returns = use.tick.state.box_returns;
  const Vec3 from = use.car().body.position;
  Sandbox::of(use.lua).spend(returns.size() / 4);
  const Vec3* nearest = nullptr;
  for (std::size_t box = 0; box < returns.size(); ++box) {
    if (returns[box] <= use.tick.now() &&
        (nearest == nullptr || length2(boxes[box] - from) < length2(*nearest - from))) {
      nearest = &boxes[box];
    }
  }
  if (nearest == nullptr) return use.give(kNilValue);
  use.give_place(*nearest - kUp * 0.8F);
}

Vec3 velocity_of(const Use& use) {
  if (use.kind == Value::kCar) return use.car().body.velocity;
  return use.kind == Value::kEntity ? use.entity().body.velocity : Vec3{};
}

void give_is_in(const Use& use) {
  const std::vector<Zone>& zones = use.tick.setup.track().zones;
  const Vec3 position = use.position_at(1);
  if (lua_type(use.lua, 2) != LUA_TSTRING) {
    return use.give_flag(zones[use.thing_at(2, Value::kZone)].region.contains(position));
  }
  const std::string& name = zones[use.choice_at(2, zones, "zone")].name;
  use.give_flag(std::ranges::any_of(zones, [&](const Zone& zone) {
    return zone.name == name && zone.region.contains(position);
  }));
}

void give_nearest(const Use& use) {
  if (!lua_istable(use.lua, 2)) fail(use.lua, "nearest needs a list of places");
  const Vec3 from = use.position_at(1);
  const int best = lua_gettop(use.lua) + 1;
  float least = square(8 * kMaxCoordinate);
  lua_pushnil(use.lua);
  for (int index = 1; lua_geti(use.lua, 2, index) != LUA_TNIL; ++index) {
    Sandbox::of(use.lua).spend(3);
    if (const float distance2 = length2(use.position_at(best + 1) - from); distance2 < least) {
      least = distance2;
      lua_copy(use.lua, -1, best);
    }
    lua_pop(use.lua, 1);
  }
  lua_pop(use.lua, 1);
}

}  // namespace

std::span<const ScriptMember> car_members() {
  using U = const Use&;
  static constexpr auto kMembers = std::to_array<ScriptMember>({
      {"name", [](U u) { u.give(u.tick.setup.options.entrants[u.number].name); }},
      {"seat", [](U u) { u.give(static_cast<double>(u.number + 1)); }},
      {"vehicle", [](U u) { u.give(u.actor().spec().name); }},
      {"is_bot", [](U u) { u.give_flag(u.tick.setup.options.entrants[u.number].is_bot); }},
      {"daring", [](U u) { u.give(u.actor().setup->skill->daring); }},
      {"place", [](U u) { u.give(u.car().progress.place); }},
      {"laps", [](U u) { u.give(u.tick.setup.laps_done(u.car())); }},
      {"distance", [](U u) { u.give(u.car().progress.distance); }},
      {"best_lap", [](U u) { give_time(u, u.car().progress.best_lap); }},
      {"lap_started", [](U u) { u.give(seconds_of(u.car().progress.lap_started)); }},
      {"finish_time", [](U u) { give_time(u, u.car().progress.finish_time); }},
      {"respawns", [](U u) { u.give(u.car().progress.respawns); }},
      {"throttle", [](U u) { u.give(u.car().input.throttle_amount()); }},
      {"drift", [](U u) { u.give(u.car().handling.drift); }},
      {"is_racing", [](U u) { u.give_flag(!u.car().finished()); }},
      {"is_out", [](U u) { u.give_flag(u.car().is_out()); }},
      {"is_airborne", [](U u) { u.give_flag(u.car().wheels.grounded == 0); }},
      {"is_swinging", [](U u) { u.give_flag(u.car().rope.attached != kNone); }},
      {"is_shielded", [](U u) { u.give_flag(u.actor().modifiers.shielded); }},
      {"is_in_drift_zone",
       [](U u) { u.give_flag(is_in_drift_zone(u.tick.setup.track(), u.car())); }},
      {"is_ghost", [](U u) { u.give_flag(u.car().is_ghost()); },
       [](U u) { u.car().status.is_ghost = static_cast<std::uint8_t>(lua_toboolean(u.lua, 2)); }},
      {"team", [](U u) { u.give_handle(Value::kTeam, u.car().status.team, kNone); },
       [](U u) { u.car().status.team = static_cast<std::uint16_t>(u.thing_at(2, Value::kTeam)); }},
      {"pace", [](U u) { u.give(u.car().status.pace); },
       [](U u) { u.car().status.pace = u.number_at(2, 0.05F, 3); }},
      {"grip", [](U u) { u.give(u.car().status.grip); },
       [](U u) { u.car().status.grip = u.number_at(2, 0.1F, 3); }},
      {"item",
       [](U u) {
         const std::uint16_t item = u.car().powers.item;
         if (item == kNoPower) return u.give(kNilValue);
         u.give(u.tick.tuning.powers[item].name);
       },
       [](U u) {
         u.car().powers.item = lua_isnil(u.lua, 2) ? kNoPower : power_at(u);
         u.car().powers.item_ticks = 0;
       }},
      {.name = "apply",
       .call =
           [](U u) {
             u.spend_on_events();
             add_effect(u.tick, u.actor(), power_at(u));
           }},
      {.name = "hold",
       .call = [](U u) { u.car().progress.hold_ticks = countdown_of(u.number_at(2, 0, 600)); }},
      {.name = "respawn",
       .call =
           [](U u) {
             u.spend_on_events();
             Sandbox::of(u.lua).spend(u.tick.seats.size() * 2);
             respawn(u.tick, u.actor(), true);
           }},
      {.name = "move_to", .call = move_car_to},
      {.name = "eliminate", .call = end_race_of<true>},
      {.name = "finish", .call = end_race_of<false>},
      {.name = "say", .call = [](U u) { u.say(u.actor().index, u.text_at(2)); }},
      {.name = "drive_to", .call = set_goal<Goal::kReach>},
      {.name = "stop_at", .call = set_goal<Goal::kStopAt>},
      {.name = "ram", .call = set_goal<Goal::kRam>},
      {.name = "push", .call = set_goal<Goal::kPush>},
      {.name = "drive_on", .call = [](U u) { u.tick.state.mode.goals[u.number] = {}; }},
      {.name = "nearest_rival", .call = give_nearest_rival},
      {.name = "nearest_item_box", .call = give_nearest_box},
  });
  return kMembers;
}

std::span<const ScriptMember> place_members() {
  using U = const Use&;
  static constexpr auto kMembers = std::to_array<ScriptMember>({
      {"x", [](U u) { u.give(u.position_at(1).x); }},
      {"y", [](U u) { u.give(-u.position_at(1).z); }},
      {"height", [](U u) { u.give(u.footing_at(1).y); }},
      {"vx", [](U u) { u.give(velocity_of(u).x); }},
      {"vy", [](U u) { u.give(-velocity_of(u).z); }},
      {"speed", [](U u) { u.give(length(velocity_of(u))); }},
      {"is_car", [](U u) { u.give_flag(u.kind == Value::kCar); }},
      {.name = "distance_to",
       .call = [](U u) { u.give(length(flat(u.position_at(1) - u.position_at(2)))); }},
      {.name = "is_in", .call = give_is_in},
      {.name = "nearest", .call = give_nearest},
  });
  return kMembers;
}

}  // namespace hookline
