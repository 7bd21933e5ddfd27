// A table is frozen in place, so that everything that refers to it sees the change: its contents
// move to a hidden table, which reads reach through a metatable and writes do not.

#include <set>

#include "sim/script/sandbox.hpp"

namespace hookline {
namespace {

constexpr const char* kAdvice =
    "a script keeps nothing of its own from call to call; declare what must last in mode.race, "
    "mode.team, mode.car or mode.entity";

int refuse_write(lua_State* lua) {
  fail(lua, "globals and tables from the top level cannot change, so ",
       in_quotes(luaL_tolstring(lua, 2, nullptr)), " cannot be set: ", kAdvice);
}

int frozen_length(lua_State* lua) {
  lua_settop(lua, 1);
  look_inside(lua);
  lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, 1)));
  return 1;
}

class Freezer {
 public:
  // The list on top of the stack holds the roots, and gains what they lead to.
  explicit Freezer(lua_State* lua)
      : lua_(lua), list_(lua_gettop(lua)), count_(static_cast<int>(lua_rawlen(lua, list_))) {
    for (int index = 1; index <= count_; ++index) {
      lua_rawgeti(lua_, list_, index);
      seen_.insert(lua_topointer(lua_, -1));
      lua_pop(lua_, 1);
    }
  }

  void run() {
    for (int index = 1; index <= count_; ++index) {
      if (lua_rawgeti(lua_, list_, index) == LUA_TTABLE) {
        freeze_table();
      } else {
        check_function();
      }
      lua_settop(lua_, list_);
    }
  }

 private:
  void reach(int index) {
    if ((lua_istable(lua_, index) || lua_isfunction(lua_, index)) &&
        seen_.insert(lua_topointer(lua_, index)).second) {
      lua_pushvalue(lua_, index);
      lua_rawseti(lua_, list_, ++count_);
    }
  }

  void check_function() {
    if (lua_iscfunction(lua_, -1) == 0 && seen_.insert(code_of_function(lua_)).second) {
      if (const OuterAssignment found = find_outer_assignment(code_of_function(lua_));
          found.line != 0) {
        fail(lua_, "script:", found.line, ": ", in_quotes(found.variable),
             " is a variable from outside this function, and cannot change: ", kAdvice);
      }
    }
    for (int upvalue = 1; lua_getupvalue(lua_, -1, upvalue) != nullptr; ++upvalue) {
      reach(-1);
      lua_pop(lua_, 1);
    }
  }

  void freeze_table() {
    const int table = lua_gettop(lua_);
    const int contents = table + 1;
    lua_createtable(lua_, static_cast<int>(lua_rawlen(lua_, table)), 0);
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
      reach(-2);
      reach(-1);
      lua_pushvalue(lua_, -2);
      lua_insert(lua_, -2);
      lua_rawset(lua_, contents);
      lua_pushvalue(lua_, -1);
      lua_pushnil(lua_);
      lua_rawset(lua_, table);
    }
    if (lua_getmetatable(lua_, table) != 0) lua_setmetatable(lua_, contents);
    constexpr std::array<luaL_Reg, 3> kGuards{
        {{"__newindex", refuse_write}, {"__len", frozen_length}, {nullptr, nullptr}}};
    lua_createtable(lua_, 0, 3);
    luaL_setfuncs(lua_, kGuards.data(), 0);
    lua_pushvalue(lua_, contents);
    lua_setfield(lua_, -2, "__index");
    lua_setmetatable(lua_, table);
  }

  lua_State* lua_;
  int list_;
  int count_;
  std::set<const void*> seen_;
};

}  // namespace

void freeze_all(lua_State* lua) {
  Freezer(lua).run();
  lua_pop(lua, 1);
}

void look_inside(lua_State* lua) {
  const int found = luaL_getmetafield(lua, -1, "__index");
  if (found == LUA_TTABLE) lua_insert(lua, -2);
  if (found != LUA_TNIL) lua_pop(lua, 1);
}

}  // namespace hookline
