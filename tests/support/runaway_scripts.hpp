#ifndef HOOKLINE_TESTS_SUPPORT_RUNAWAY_SCRIPTS_HPP
#define HOOKLINE_TESTS_SUPPORT_RUNAWAY_SCRIPTS_HPP

#include <string_view>
#include <utility>
#include <vector>

namespace hookline::test {

// Lua that would take all time or memory, and part of the message that stops it.
inline std::vector<std::pair<std::string_view, std::string_view>> runaway_scripts() {
  return {
      {"while true do end", "more steps"},
      {"::again:: goto again", "more steps"},
      {"local function f() return f() end f()", "more steps"},
      {"local function f() return 1 + f() end f()", "stack overflow"},
      {"local s = 'x' while true do s = s .. s end", "text longer"},
      {"local s = string.rep('x', 1e9)", "limit"},
      {"while true do string.rep('', 1e9) end", "limit"},
      {"local s = string.rep('x', 499) while true do local t = s .. s end", "more memory"},
      {"local a, b = string.rep('x', 999), string.rep('x', 999) while a <= b do end", "more steps"},
      {"local s = string.rep('1', 190) while s + 0 do end", "arithmetic"},
      {"local t = {} while true do t = { t, t, t, t, t, t, t, t } end", "limit"},
      {"local t = {} for i = 1, 1e9 do t[i] = i end", "limit"},
      {"local t = {} for i = 1, 1e9 do t[i * 2^32] = i end", "limit"},
      {"local t = {} while true do table.insert(t, 1, 0) end", "limit"},
      {"local t = {} for i = 1, 500 do t[i] = -i end while true do table.sort(t) end",
       "more steps"},
      {"local t = {} for i = 1, 500 do t['k' .. i] = i end while true do pairs(t) end", "limit"},
      {"table.unpack({}, 1, 1e9)", "limit"},
      {"table.concat({ 'x' }, '', 1, 1e9)", "limit"},
      {"while true do string.format('%99.99f', 1e308) end", "more steps"},
      {"while true do tostring(1e300) end", "more steps"},
      {"while true do local s = 1e-300 .. '' end", "more steps"},
      {"while true do local cars = race.standings end", "more steps"},
      {"while true do race.cars[1]:respawn() end", "limit"},
      {"local a, b = ('\\0'):rep(999), ('\\0'):rep(999) while a <= b do end", "more steps"},
      {"local t = {} t[('x'):rep(999)] = 1", "a key cannot"},
      {"local function f(...) while true do local t = { ... } end end f(table.unpack({}, 1, 400))",
       "more memory"},
      {"while true do local x = 1.1 ^ 0.123456789 end", "more steps"},
      {"string.find(string.rep('a', 999), string.rep('a*', 99) .. 'b')", "find"},
      {"local s = string.rep('a', 999):gsub('.-.-.-b', '')", "gsub"},
  };
}

}  // namespace hookline::test

#endif
