// What scripts get of Lua's library. Each function gives the same result on every machine, keeps no
// state, and pays for its work from the budget.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>
#include <vector>

#include "math/trig.hpp"
#include "sim/script/sandbox.hpp"

namespace hookline {
namespace {

void spend(lua_State* lua, lua_Integer steps) {
  Sandbox::of(lua).spend(static_cast<std::size_t>(std::clamp<lua_Integer>(steps, 0, 1 << 30)));
}

int refuse_unknown(lua_State* lua) {
  const std::string_view library = lua_tostring(lua, lua_upvalueindex(1));
  if (lua_type(lua, 2) == LUA_TSTRING && std::string_view(lua_tostring(lua, 2)) == "print") {
    fail(lua, "there is no print; use race:say, and run `hookline race --messages`");
  }
  fail(lua, in_quotes(text(library, luaL_tolstring(lua, 2, nullptr))),
       library.empty() ? " is not defined" : " is not in the library that scripts have");
}

// Makes reading an absent key of the table on top of the stack an error.
void make_strict(lua_State* lua, const char* prefix) {
  lua_newtable(lua);
  lua_pushstring(lua, prefix);
  lua_pushcclosure(lua, refuse_unknown, 1);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

void add_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
  for (const luaL_Reg& function : functions) {
    lua_pushcfunction(lua, function.func);
    lua_setfield(lua, -2, function.name);
  }
}

int next_in_list(lua_State* lua) {
  const lua_Integer index = luaL_intop(+, luaL_checkinteger(lua, 2), 1);
  lua_pushinteger(lua, index);
  return lua_geti(lua, 1, index) == LUA_TNIL ? 1 : 2;
}

int list_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushcfunction(lua, next_in_list);
  lua_pushvalue(lua, 1);
  lua_pushinteger(lua, 0);
  return 3;
}

// Its upvalues are the table, its first key, and a table of the key that follows each.
int next_in_order(lua_State* lua) {
  lua_settop(lua, 2);
  while (true) {
    spend(lua, 2);
    if (lua_isnil(lua, 2)) {
      lua_pushvalue(lua, lua_upvalueindex(2));
    } else {
      lua_pushvalue(lua, 2);
      lua_gettable(lua, lua_upvalueindex(3));
    }
    if (lua_isnil(lua, 3)) return 1;
    lua_copy(lua, 3, 2);
    if (lua_gettable(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(lua, 1);
  }
}

int ordered_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  const int count = push_sorted_keys(lua, 1);
  lua_rawgeti(lua, 2, 1);
  lua_newtable(lua);
  for (int index = 1; index < count; ++index) {
    lua_rawgeti(lua, 2, index);
    lua_rawgeti(lua, 2, index + 1);
    lua_rawset(lua, -3);
  }
  lua_remove(lua, 2);
  lua_pushcclosure(lua, next_in_order, 3);
  return 1;
}

int raise_error(lua_State* lua) {
  lua_settop(lua, 1);
  return lua_error(lua);
}

int assert_true(lua_State* lua) {
  if (lua_toboolean(lua, 1) == 0) fail(lua, luaL_optstring(lua, 2, "an assertion has failed"));
  return lua_gettop(lua);
}

int type_name(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushstring(lua, luaL_typename(lua, 1));
  return 1;
}

int to_text(lua_State* lua) {
  luaL_checkany(lua, 1);
  luaL_tolstring(lua, 1, nullptr);
  return 1;
}

template <double (*Round)(double)>
int rounded(lua_State* lua) {
  const double number = Round(luaL_checknumber(lua, 1));
  lua_Integer whole = 0;
  if (lua_numbertointeger(number, &whole)) {
    lua_pushinteger(lua, whole);
  } else {
    lua_pushnumber(lua, number);
  }
  return 1;
}

int absolute(lua_State* lua) {
  const bool is_negative = luaL_checknumber(lua, 1) < 0;
  lua_settop(lua, 1);
  if (is_negative) lua_arith(lua, LUA_OPUNM);
  return 1;
}

template <bool kIsMost>
int extreme(lua_State* lua) {
  int best = 1;
  spend(lua, lua_gettop(lua));
  for (int index = 1; index <= std::max(lua_gettop(lua), 1); ++index) {
    const double number = luaL_checknumber(lua, index);
    if (kIsMost ? number > lua_tonumber(lua, best) : number < lua_tonumber(lua, best)) best = index;
  }
  lua_pushvalue(lua, best);
  return 1;
}

int square_root(lua_State* lua) {
  lua_pushnumber(lua, std::sqrt(luaL_checknumber(lua, 1)));
  return 1;
}

float angle_argument(lua_State* lua, int index, double otherwise) {
  const double number = luaL_optnumber(lua, index, otherwise);
  luaL_argcheck(lua, std::fabs(number) < 1e6, index, "a number up to a million expected");
  return static_cast<float>(number);
}

template <float (*Function)(float)>
int of_angle(lua_State* lua) {
  lua_pushnumber(lua, Function(angle_argument(lua, 1, HUGE_VAL)));
  return 1;
}

int arc_tangent(lua_State* lua) {
  const float y = angle_argument(lua, 1, HUGE_VAL);
  lua_pushnumber(lua, angle_of(y, angle_argument(lua, 2, 1)));
  return 1;
}

// Of the list that is the first argument; it pays for a pass over it.
lua_Integer list_length(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer length = luaL_len(lua, 1);
  spend(lua, length);
  return length;
}

int insert_into_list(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_checkany(lua, 2);
  const lua_Integer end = luaL_len(lua, 1) + 1;
  const lua_Integer at = lua_gettop(lua) > 2 ? luaL_checkinteger(lua, 2) : end;
  luaL_argcheck(lua, at >= 1 && at <= end, 2, "position out of bounds");
  spend(lua, 1 + end - at);
  for (lua_Integer index = end; index > at; --index) {
    lua_geti(lua, 1, index - 1);
    lua_seti(lua, 1, index);
  }
  lua_seti(lua, 1, at);
  return 0;
}

int remove_from_list(lua_State* lua) {
  const lua_Integer length = list_length(lua);
  const lua_Integer at = luaL_optinteger(lua, 2, length);
  if (length == 0) return 0;
  luaL_argcheck(lua, at >= 1 && at <= length, 2, "position out of bounds");
  lua_geti(lua, 1, at);
  for (lua_Integer index = at; index <= length; ++index) {
    lua_geti(lua, 1, index + 1);
    lua_seti(lua, 1, index);
  }
  return 1;
}

// The first index and the count that two optional arguments choose of the list; it pays for those.
std::pair<lua_Integer, int> range_at(lua_State* lua, int argument) {
  constexpr lua_Integer kFarthest = 1 << 29;
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer first = std::clamp(luaL_optinteger(lua, argument, 1), -kFarthest, kFarthest);
  const lua_Integer last =
      std::clamp(luaL_optinteger(lua, argument + 1, luaL_len(lua, 1)), first - 1, kFarthest);
  spend(lua, last - first + 1);
  return {first, static_cast<int>(last - first + 1)};
}

int unpack_list(lua_State* lua) {
  const auto [first, count] = range_at(lua, 2);
  luaL_checkstack(lua, count, "too many results");
  for (int index = 0; index < count; ++index) lua_geti(lua, 1, first + index);
  return count;
}

int join_list(lua_State* lua) {
  const auto [first, count] = range_at(lua, 3);
  const char* separator = luaL_optstring(lua, 2, "");
  std::string joined;
  for (int index = 0; index < count && joined.size() <= kMaxScriptText; ++index) {
    lua_geti(lua, 1, first + index);
    if (lua_isstring(lua, -1) == 0) fail(lua, "table.concat joins only texts and numbers");
    joined += text(index > 0 ? separator : "", lua_tostring(lua, -1));
    lua_pop(lua, 1);
  }
  lua_pushstring(lua, joined.c_str());
  return 1;
}

// By merging, which is stable, and safe whatever the comparison answers.
int sort_list(lua_State* lua) {
  constexpr int kCopy = 3;
  const auto length = static_cast<int>(list_length(lua));
  lua_settop(lua, 2);
  lua_createtable(lua, length, 0);
  for (int index = 1; index <= length; ++index) {
    lua_geti(lua, 1, index);
    lua_rawseti(lua, kCopy, index);
  }
  const auto comes_first = [&](int a, int b) {
    spend(lua, 2);
    lua_settop(lua, kCopy);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, kCopy, a);
    lua_rawgeti(lua, kCopy, b);
    if (lua_isnil(lua, 2)) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1) != 0;
  };
  std::vector<int> order(length);
  std::vector<int> merged(length);
  std::iota(order.begin(), order.end(), 1);
  for (int width = 1; width < length; width *= 2, order.swap(merged)) {
    const auto at = [&](int index) { return order.begin() + std::min(index, length); };
    for (int first = 0; first < length; first += 2 * width) {
      std::merge(at(first), at(first + width), at(first + width), at(first + 2 * width),
                 merged.begin() + first, comes_first);
    }
  }
  for (int index = 1; index <= length; ++index) {
    lua_rawgeti(lua, kCopy, order[index - 1]);
    lua_seti(lua, 1, index);
  }
  return 0;
}

// One of Lua's own string functions, which is the upvalue.
int call_string_function(lua_State* lua) {
  constexpr int kStepsPerArgument = 25;
  spend(lua, lua_Integer{kStepsPerArgument} * lua_gettop(lua));
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int repeat_text(lua_State* lua) {
  luaL_argcheck(lua, luaL_checkinteger(lua, 2) <= lua_Integer{kMaxScriptText}, 2,
                "over the limit of 1000");
  spend(lua, lua_tointeger(lua, 2) / 4);
  return call_string_function(lua);
}

// Without patterns, whose time has no bound.
void push_strings(lua_State* lua) {
  push_string_library(lua);
  lua_newtable(lua);
  for (const std::string_view name : {"format", "len", "lower", "rep", "sub", "upper"}) {
    lua_getfield(lua, -2, name.data());
    lua_pushcclosure(lua, name == "rep" ? repeat_text : call_string_function, 1);
    lua_setfield(lua, -2, name.data());
  }
  lua_remove(lua, -2);
  lua_pushliteral(lua, "");
  lua_newtable(lua);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

void push_maths(lua_State* lua) {
  lua_newtable(lua);
  add_functions(lua, {{"abs", absolute},
                      {"atan", arc_tangent},
                      {"ceil", rounded<std::ceil>},
                      {"cos", of_angle<cosine>},
                      {"floor", rounded<std::floor>},
                      {"max", extreme<true>},
                      {"min", extreme<false>},
                      {"sin", of_angle<sine>},
                      {"sqrt", square_root}});
  lua_pushnumber(lua, std::numbers::pi);
  lua_setfield(lua, -2, "pi");
  lua_pushnumber(lua, HUGE_VAL);
  lua_setfield(lua, -2, "huge");
}

}  // namespace

// Flags, then the things of the race by their numbers, then numbers, then texts.
int push_sorted_keys(lua_State* lua, int index) {
  constexpr int kStepsPerKey = 10;
  lua_pushvalue(lua, index);
  look_inside(lua);
  const int table = lua_gettop(lua);
  lua_newtable(lua);
  std::vector<std::tuple<int, double, lua_Integer, std::string_view, int>> keys;
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pop(lua, 1);
    spend(lua, kStepsPerKey);
    const int type = lua_type(lua, -1);
    std::size_t size = 0;
    const char* words = type == LUA_TSTRING ? lua_tolstring(lua, -1, &size) : "";
    keys.emplace_back(type, lua_tonumber(lua, -1),
                      type == LUA_TLIGHTUSERDATA
                          ? reinterpret_cast<std::intptr_t>(lua_touserdata(lua, -1))
                          : lua_tointeger(lua, -1) +
                                (type == LUA_TBOOLEAN && lua_toboolean(lua, -1) != 0 ? 1 : 0),
                      std::string_view(words, size), keys.size() + 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, table + 1, std::ssize(keys));
  }
  std::ranges::sort(keys);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (int place = 0; const auto& key : keys) {
    lua_rawgeti(lua, table + 1, std::get<4>(key));
    lua_rawseti(lua, -2, ++place);
  }
  lua_replace(lua, table);
  lua_settop(lua, table);
  return static_cast<int>(keys.size());
}

void open_library(lua_State* lua) {
  lua_pushglobaltable(lua);
  add_functions(lua, {{"assert", assert_true},
                      {"error", raise_error},
                      {"ipairs", list_pairs},
                      {"pairs", ordered_pairs},
                      {"tostring", to_text},
                      {"type", type_name}});
  const auto name_library = [&](const std::string& name) {
    make_strict(lua, (name + ".").c_str());
    lua_setfield(lua, -2, name.c_str());
  };
  push_maths(lua);
  name_library("math");
  push_strings(lua);
  name_library("string");
  lua_newtable(lua);
  add_functions(lua, {{"concat", join_list},
                      {"insert", insert_into_list},
                      {"remove", remove_from_list},
                      {"sort", sort_list},
                      {"unpack", unpack_list}});
  name_library("table");
  // A script can drop its own name for the string library, but every text still leads to it.
  lua_getfield(lua, -1, "string");
  Sandbox::of(lua).keep();
  make_strict(lua, "");
  lua_pop(lua, 1);
}

}  // namespace hookline
