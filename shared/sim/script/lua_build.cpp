// Lua as one unit of C++, so that its errors unwind through destructors. Its source is untouched:
// the macros here replace whatever would differ between machines, or could take long in a single
// instruction. Nothing else uses Lua's internals.

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstring>

#define LUA_CORE
#define LUA_LIB
#define LUA_NOCVTS2N  // text is no number
#include "lua_api.hpp"

namespace {

// By squares for the exponent's whole part and by roots for the rest, which round alike everywhere.
double exact_power(double base, double exponent) {
  const double size = std::min(std::fabs(exponent), 1e15);
  if (std::isnan(size)) return size;
  auto whole = static_cast<unsigned long long>(size);
  double fraction = size - static_cast<double>(whole);
  double result = 1;
  for (double square = base; whole != 0; whole /= 2, square *= square) {
    if (whole % 2 != 0) result *= square;
  }
  for (int bit = 0; bit < 32 && fraction != 0; ++bit) {
    base = std::sqrt(base);
    fraction *= 2;
    if (fraction >= 1) result *= base;
    fraction -= std::floor(fraction);
  }
  return exponent < 0 ? 1 / result : result;
}

// The sign of a NaN differs between processors, and printing would show it.
double unsigned_nan(double number) { return std::isnan(number) ? std::fabs(number) : number; }
template <class Other>
Other unsigned_nan(Other other) {
  return other;
}

int write_number(char* out, std::size_t size, double number) {
  char* end =
      std::to_chars(out, out + size - 1, unsigned_nan(number), std::chars_format::general, 14).ptr;
  *end = '\0';
  return static_cast<int>(end - out);
}

void* new_keys(lua_State* lua, int count, std::size_t size);

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-include)
#define luai_makeseed(lua) 0
#define luai_numpow(lua, a, b) exact_power(a, b)
#define luai_nummod(lua, a, b, result) ((result) = (a)-std::floor((a) / (b)) * (b))
#define strcoll strcmp
#undef l_sprintf
#define l_sprintf(out, size, format, value) snprintf(out, size, format, unsigned_nan(value))
#undef lua_number2str
#define lua_number2str write_number
#undef lua_pointer2str
#define lua_pointer2str(out, size, pointer) snprintf(out, size, "?")

#include <lapi.c>
#include <lcode.c>
#include <lctype.c>
#include <ldebug.c>
#include <ldo.c>
#include <ldump.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lparser.c>
#include <lstate.c>
#include <lstring.c>
#include <ltm.c>
#include <lundump.c>
#include <lvm.c>
#include <lzio.c>

#undef luaM_newvector
#define luaM_newvector(lua, count, Type) static_cast<Type*>(new_keys(lua, count, sizeof(Type)))
#define luaH_getn length_by_layout
#include <ltable.c>
#undef luaH_getn

#define lua_topointer(lua, index) nullptr
#include <lauxlib.c>
#include <lstrlib.c>
#undef lua_topointer
// NOLINTEND(bugprone-suspicious-include)

// For a list with holes, Lua's own length depends on the table's layout, and so on addresses.
lua_Unsigned luaH_getn(Table* table) {
  const auto has = [&](lua_Unsigned index) { return !isempty(luaH_getint(table, index)); };
  lua_Unsigned present = 0;
  lua_Unsigned absent = 1;
  for (; absent < (1U << 20U) && has(absent); absent *= 2) present = absent;
  while (absent - present > 1) {
    const lua_Unsigned middle = (present + absent) / 2;
    (has(middle) ? present : absent) = middle;
  }
  return present;
}

namespace {

void* new_keys(lua_State* lua, int count, std::size_t size) {
  if (count > hookline::kMaxTableKeys) {
    luaG_runerror(lua, "a table has more keys than the limit of %d", hookline::kMaxTableKeys);
  }
  return luaM_malloc_(lua, count * size, 0);
}

// `outer` marks those of the function's upvalues that outlive the call.
hookline::OuterAssignment assignment_in(const Proto& function, const std::bitset<256>& outer) {
  for (int at = 0; at < function.sizecode; ++at) {
    const Instruction instruction = function.code[at];
    if (GET_OPCODE(instruction) == OP_SETUPVAL && outer[GETARG_B(instruction)]) {
      return {luaG_getfuncline(&function, at), upvalname(&function, GETARG_B(instruction))};
    }
  }
  for (int child = 0; child < function.sizep; ++child) {
    const Proto& inner = *function.p[child];
    std::bitset<256> passed;
    for (int i = 0; i < inner.sizeupvalues; ++i) {
      passed[i] = inner.upvalues[i].instack == 0 && outer[inner.upvalues[i].idx];
    }
    if (const auto found = assignment_in(inner, passed); found.line != 0) return found;
  }
  return {};
}

}  // namespace

hookline::OuterAssignment hookline::find_outer_assignment(lua_State* lua) {
  return assignment_in(*static_cast<const LClosure*>(lua_topointer(lua, -1))->p,
                       ~std::bitset<256>());
}

void hookline::push_string_library(lua_State* lua) { luaL_newlib(lua, strlib); }
