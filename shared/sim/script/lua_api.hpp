#ifndef HOOKLINE_SIM_SCRIPT_LUA_API_HPP
#define HOOKLINE_SIM_SCRIPT_LUA_API_HPP

// Lua's headers, with the settings of our build of it.

#include <luaconf.h>

// C++ names cannot meet those of a Lua in a program that embeds the simulation.
#undef LUA_API
#define LUA_API extern
// It bounds what one instruction can copy.
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 1000

#include <lauxlib.h>
#include <lua.h>

#include <cstddef>

namespace hookline {

// Apart from those of a list. It bounds the search for a key, however the keys collide.
inline constexpr int kMaxTableKeys = 512;

struct OuterAssignment {
  int line = 0;  // 0 if there is none
  const char* variable = "";
};

// Of the Lua function on top of the stack. Its closures share it.
const void* code_of_function(lua_State* lua);
// Where that code, or a function inside it, assigns to a variable from outside.
OuterAssignment find_outer_assignment(const void* code);

// The sandbox's budget for tables.
void charge_memory(lua_State* lua, std::size_t bytes);

// Lua's own string functions, as a table on the stack.
void push_string_library(lua_State* lua);

}  // namespace hookline

#endif
