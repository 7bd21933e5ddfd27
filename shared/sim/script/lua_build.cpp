// Lua as one unit of C++, so that its errors unwind through destructors. Its source is untouched:
// the macros here replace whatever would differ between machines, or could take long in a single
// instruction. Nothing else uses Lua's internals.

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <string_view>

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
  for (int bit = 0; bit < 52 && fraction != 0; ++bit) {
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

double modulo(double a, double b) {
  if (std::isinf(b) && std::isfinite(a)) return a == 0 || (a < 0) == (b < 0) ? a : b;
  return a - std::floor(a / b) * b;
}

// Only the compiler runs without a hook.
bool is_compiling(lua_State* lua) { return lua_gethook(lua) == nullptr; }

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-include)
#define luai_makeseed(lua) 0
#define luai_numpow(lua, a, b) exact_power(a, b)
#define luai_nummod(lua, a, b, result) ((result) = modulo(a, b))
// Lua would go on to compare the pieces between NULs one by one.
#define strcoll(left, right)                                \
  ({                                                        \
    return std::string_view(left, ll).compare({right, lr}); \
    0;                                                      \
  })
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
#include <lstate.c>
#include <lstring.c>
#include <ltm.c>
#include <lundump.c>
#include <lvm.c>
#include <lzio.c>

namespace {

// The compiler walks a list of jumps for each one that it adds.
void limit_jumps(FuncState* function, int list) {
  int count = function->ls->dyd->gt.n;
  for (; list != NO_JUMP; list = getjump(function, list)) ++count;
  if (count > 250)
    luaX_syntaxerror(function->ls, "more than 250 of and, or, elseif, break or goto go together");
}

void* new_keys(lua_State* lua, int count, std::size_t size) {
  if (is_compiling(lua) && count > 4 * hookline::kMaxTableKeys) {
    luaG_runerror(lua, "it has more different names and constants than the limit of %d",
                  4 * hookline::kMaxTableKeys);
  }
  if (!is_compiling(lua) && count > hookline::kMaxTableKeys) {
    luaG_runerror(lua, "a table has more keys than the limit of %d", hookline::kMaxTableKeys);
  }
  hookline::charge_memory(lua, std::size_t{24} * count);
  return luaM_malloc_(lua, count * size, 0);
}

// Addresses would decide a table's layout, and long texts are slow to compare.
void check_key(lua_State* lua, const TValue* key) {
  if (!is_compiling(lua) && (ttistable(key) || ttisfunction(key) || ttislngstring(key))) {
    luaG_runerror(lua, "a key cannot be a table, a function or a text of over 40 bytes");
  }
}

}  // namespace

#define luaK_infix(function, operation, left)                          \
  (limit_jumps(function, (left)->t), limit_jumps(function, (left)->f), \
   luaK_infix(function, operation, left))
#define luaK_concat(function, list, more) \
  (limit_jumps(function, *(list)), luaK_concat(function, list, more))
#define luaK_jump(function) (limit_jumps(function, NO_JUMP), luaK_jump(function))
#include <lparser.c>

#undef luaM_newvector
#define luaM_newvector(lua, count, Type) static_cast<Type*>(new_keys(lua, count, sizeof(Type)))
#undef luaM_reallocvector
#define luaM_reallocvector(lua, list, before, count, Type)  \
  (hookline::charge_memory(lua, std::size_t{16} * (count)), \
   static_cast<Type*>(luaM_realloc_(lua, list, (before) * sizeof(Type), (count) * sizeof(Type))))
#undef luaC_barrierback
#define luaC_barrierback(lua, table, key)                                             \
  (check_key(lua, key), iscollectable(key) && isblack(table) && iswhite(gcvalue(key)) \
                            ? luaC_barrierback_(lua, table)                           \
                            : void())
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

const void* hookline::code_of_function(lua_State* lua) {
  return static_cast<const LClosure*>(lua_topointer(lua, -1))->p;
}

hookline::OuterAssignment hookline::find_outer_assignment(const void* code) {
  return assignment_in(*static_cast<const Proto*>(code), ~std::bitset<256>());
}

void hookline::push_string_library(lua_State* lua) { luaL_newlib(lua, strlib); }
