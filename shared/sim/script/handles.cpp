// All handles share one metatable. For each kind it has a table from names to methods, to
// properties, which are pointers to their ScriptMember, and to variables, which are their indices.

#include <algorithm>
#include <cmath>

#include "base/named.hpp"
#include "sim/script/members.hpp"

namespace hookline {
namespace {

constexpr unsigned kKindBits = 3;
constexpr std::array<std::string_view, 6> kThingNames{"",      "the race",  "a team",
                                                      "a car", "an entity", "a zone"};

Value handle_at(lua_State* lua, int index) {
  const auto bits = reinterpret_cast<std::uintptr_t>(lua_touserdata(lua, index));
  return handle(static_cast<Value::Kind>(bits % (1U << kKindBits)), bits >> kKindBits);
}

Use use_of(lua_State* lua) {
  const auto bits = reinterpret_cast<std::uintptr_t>(lua_touserdata(lua, 1));
  return {lua, ScriptRuntime::of(lua).tick(), static_cast<Value::Kind>(bits % (1U << kKindBits)),
          bits >> kKindBits};
}

Value& variable_of(const Use& use, std::size_t variable) {
  if (use.kind == Value::kEntity) return use.entity().values.at(variable);
  const auto scope = static_cast<ModeOutline::Scope>(use.kind - Value::kRace);
  return use.tick.state.mode.values[use.tick.setup.outline.slot_of(scope, use.number, variable)];
}

// Pushes what the second argument names, and returns its type.
int find_member(const Use& use) {
  lua_pushvalue(use.lua, 2);
  const int type = lua_rawget(use.lua, lua_upvalueindex(static_cast<int>(use.kind)));
  if (type != LUA_TNIL) return type;
  const auto& variables = use.tick.setup.outline.variables;
  fail(use.lua, kThingNames.at(use.kind), " has no ",
       in_quotes(luaL_tolstring(use.lua, 2, nullptr)),
       use.kind == Value::kZone ? ""
                                : text("; the variables declared for it are: ",
                                       names_of(variables.at(use.kind - Value::kRace))));
}

const ScriptMember& member_at(lua_State* lua, int index) {
  return *static_cast<const ScriptMember*>(lua_touserdata(lua, index));
}

int get_member(lua_State* lua) {
  const Use use = use_of(lua);
  const int type = find_member(use);
  if (type == LUA_TNUMBER) use.give(variable_of(use, lua_tointeger(lua, -1)));
  if (type == LUA_TLIGHTUSERDATA) member_at(lua, -1).get(use);
  return 1;
}

int set_member(lua_State* lua) {
  const Use use = use_of(lua);
  const int type = find_member(use);
  if (type == LUA_TNUMBER) {
    variable_of(use, lua_tointeger(lua, -1)) = value_at(lua, 3);
  } else if (type == LUA_TLIGHTUSERDATA && member_at(lua, -1).set != nullptr) {
    lua_copy(lua, 3, 2);
    member_at(lua, -1).set(use);
  } else {
    fail(lua, in_quotes(lua_tostring(lua, 2)), " of ", kThingNames.at(use.kind), " cannot be set");
  }
  return 0;
}

// Its upvalues are the member and the kind that has it.
int call_member(lua_State* lua) {
  const ScriptMember& member = member_at(lua, lua_upvalueindex(1));
  const auto kind = static_cast<Value::Kind>(lua_tointeger(lua, lua_upvalueindex(2)));
  if (!lua_islightuserdata(lua, 1) || handle_at(lua, 1).kind != kind) {
    fail(lua, member.name, " belongs to ", kThingNames.at(kind), ", so call it with a colon");
  }
  const int arguments = lua_gettop(lua);
  Sandbox::of(lua).spend(5);
  member.call(use_of(lua));
  return lua_gettop(lua) > arguments ? 1 : 0;
}

int describe_handle(lua_State* lua) {
  const Value thing = handle_at(lua, 1);
  push_value(lua, text(kThingNames.at(thing.kind), " (", thing.number + 1, ")"));
  return 1;
}

void push_members(lua_State* lua, Value::Kind kind, std::span<const ScriptMember> own) {
  lua_createtable(lua, 0, static_cast<int>(2 * own.size()));
  for (const std::span members : {own, kind >= Value::kCar ? place_members() : own.first(0)}) {
    for (const ScriptMember& member : members) {
      lua_pushlightuserdata(lua, const_cast<ScriptMember*>(&member));
      if (member.call != nullptr) {
        lua_pushinteger(lua, static_cast<lua_Integer>(kind));
        lua_pushcclosure(lua, call_member, 2);
      }
      lua_setfield(lua, -2, member.name);
    }
  }
}

}  // namespace

void push_value(lua_State* lua, Value value) {
  const bool is_small = std::fabs(value.number) < 1e15;
  const auto whole = is_small ? static_cast<lua_Integer>(value.number) : 0;
  if (value.kind == Value::kNumber) {
    if (static_cast<double>(whole) == value.number) return lua_pushinteger(lua, whole);
    return lua_pushnumber(lua, value.number);
  }
  if (value.kind == Value::kNil) return lua_pushnil(lua);
  if (value.kind == Value::kFlag) return lua_pushboolean(lua, whole != 0 ? 1 : 0);
  const auto bits =
      static_cast<std::uintptr_t>(static_cast<std::uint64_t>(whole) << kKindBits | value.kind);
  lua_pushlightuserdata(lua, reinterpret_cast<void*>(bits));  // NOLINT(performance-no-int-to-ptr)
}

Value value_at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return kNilValue;
    case LUA_TBOOLEAN: return {static_cast<double>(lua_toboolean(lua, index)), Value::kFlag};
    case LUA_TLIGHTUSERDATA: return handle_at(lua, index);
    case LUA_TNUMBER:
      if (std::isfinite(lua_tonumber(lua, index))) return {lua_tonumber(lua, index)};
      fail(lua, "a race cannot keep a number that is infinite, or not a number");
    default:
      fail(lua, "a race cannot keep a ", luaL_typename(lua, index),
           "; it keeps numbers, true, false, nil, cars, teams, entities and zones");
  }
}

Entity& Use::entity() const {
  Entity* found = tick.state.entity(static_cast<std::uint32_t>(number));
  if (found == nullptr) fail(lua, "this entity has been removed");
  return *found;
}

void Use::give_place(Vec3 place) const {
  lua_createtable(lua, 0, 3);
  for (const auto& [name, value] :
       {std::pair{"x", place.x}, {"y", -place.z}, {"height", place.y}}) {
    give(value);
    lua_setfield(lua, -2, name);
  }
}

float Use::number_at(int index, float low, float high) const {
  const double value = lua_tonumber(lua, index);
  if (lua_type(lua, index) != LUA_TNUMBER || !(value >= low && value <= high)) {
    fail(lua, "a number from ", low, " to ", high, " is needed here, not ",
         luaL_tolstring(lua, index, nullptr));
  }
  return static_cast<float>(value);
}

std::string_view Use::text_at(int index) const {
  if (lua_isstring(lua, index) == 0)
    fail(lua, "a text is needed here, not ", luaL_typename(lua, index));
  return lua_tostring(lua, index);
}

std::size_t Use::thing_at(int index, Value::Kind of) const {
  if (!lua_islightuserdata(lua, index) || handle_at(lua, index).kind != of) {
    fail(lua, kThingNames.at(of), " is needed here, not ",
         lua_isnone(lua, index) ? "nothing" : luaL_tolstring(lua, index, nullptr));
  }
  return static_cast<std::size_t>(handle_at(lua, index).number);
}

Vec3 Use::position_at(int index) const {
  if (lua_istable(lua, index)) {
    const auto part = [&](const char* name) {
      const bool is_absent = lua_getfield(lua, index, name) == LUA_TNIL;
      if (is_absent && *name != 'h') fail(lua, "a place needs x, to the east, and y, to the north");
      const float value = is_absent ? 0 : number_at(-1, -kMaxCoordinate, kMaxCoordinate);
      lua_pop(lua, 1);
      return value;
    };
    return {part("x"), part("height"), -part("y")};
  }
  const Value thing = lua_islightuserdata(lua, index) ? handle_at(lua, index) : kNilValue;
  const Use other{lua, tick, thing.kind, static_cast<std::size_t>(thing.number)};
  if (thing.kind == Value::kCar) return other.car().body.position;
  if (thing.kind == Value::kEntity) return other.entity().body.position;
  if (thing.kind == Value::kZone)
    return tick.setup.track().zones[other.number].region.base.position;
  fail(lua, "a place is needed here: a car, an entity, a zone, or a table with x and y");
}

Vec3 Use::footing_at(int index) const {
  const Vec3 position = position_at(index);
  const Value thing = lua_islightuserdata(lua, index) ? handle_at(lua, index) : kNilValue;
  const Use other{lua, tick, thing.kind, static_cast<std::size_t>(thing.number)};
  if (thing.kind == Value::kCar) return position - kUp * other.actor().vehicle().ride_height;
  if (thing.kind != Value::kEntity) return position;
  return position - kUp * (tick.setup.entity_types[other.entity().kind].kind.size.y / 2);
}

void Use::spend_on_events() const {
  constexpr std::size_t kMostPerCar = 24;
  Sandbox::of(lua).spend(20);
  if (tick.events.size() >= kMostPerCar * tick.seats.size()) {
    fail(lua, "it has made more events than the limit of ", kMostPerCar, " for each car in a tick");
  }
}

void Use::say(std::uint8_t seat, std::string_view words) const {
  spend_on_events();
  std::vector<Notice>& notices = tick.state.mode.notices;
  auto slot = std::ranges::lower_bound(notices, seat, {}, &Notice::car);
  if (slot == notices.end() || slot->car != seat) slot = notices.emplace(slot);
  const bool follows_one = slot->tick == tick.now() && slot->size != 0;
  *slot = Notice::of(tick.now(), seat,
                     text(follows_one ? slot->words() : "", follows_one ? " · " : "", words));
  tick.events.push_back({tick.now(), EventKind::kMessage, seat, 0, 1});
}

void open_handles(lua_State* lua) {
  constexpr std::array<luaL_Reg, 4> kMetamethods{{{"__index", get_member},
                                                  {"__newindex", set_member},
                                                  {"__tostring", describe_handle},
                                                  {nullptr, nullptr}}};
  push_value(lua, handle(Value::kRace, 0));
  lua_newtable(lua);
  push_members(lua, Value::kRace, race_members());
  push_members(lua, Value::kTeam, team_members());
  push_members(lua, Value::kCar, car_members());
  push_members(lua, Value::kEntity, entity_members());
  push_members(lua, Value::kZone, zone_members());
  luaL_setfuncs(lua, kMetamethods.data(), Value::kZone);
  lua_setmetatable(lua, -2);
  lua_setglobal(lua, "race");
  lua_getglobal(lua, "math");
  lua_pushcfunction(lua, random_number);
  lua_setfield(lua, -2, "random");
  lua_pop(lua, 1);
}

void add_variable(lua_State* lua, ModeOutline::Scope scope, const std::string& name,
                  std::size_t index) {
  const int top = lua_gettop(lua);
  const int kind = static_cast<int>(Value::kRace) + scope;
  push_value(lua, handle(Value::kRace, 0));
  luaL_getmetafield(lua, -1, "__index");
  lua_getupvalue(lua, -1, kind);
  if (lua_getfield(lua, -1, name.c_str()) != LUA_TNIL) {
    fail(lua, kThingNames.at(kind), " has a ", in_quotes(name), " already; choose another name");
  }
  lua_pushinteger(lua, static_cast<lua_Integer>(index));
  lua_setfield(lua, -3, name.c_str());
  lua_settop(lua, top);
}

}  // namespace hookline
