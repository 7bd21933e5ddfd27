#include <catch2/catch.hpp>

#include "sim/script_error.hpp"
#include "support/rig.hpp"
#include "support/runaway_scripts.hpp"
#include "support/text.hpp"
#include "toml/tuning_file.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

// Of loading the script, or of its first ticks. Empty if it runs.
std::string failure_of(const std::string& source, std::string_view keys = "") {
  Rig rig({"scout", "scout"});
  try {
    rig.use_script(source, keys);
    rig.start();
    rig.step(3);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("a script that keeps state of its own is refused, with the line") {
  const std::string source = GENERATE(
      "count = 0\nfunction on.tick() count = count + 1 end", "\nfunction on.tick() fresh = 1 end",
      "local count = 0\nfunction on.tick() count = count + 1 end",
      "local count = 0\nfunction on.finish() (function() count = 1 end)() end",
      "local t = {}\nfunction on.tick() t.count = 1 end",
      "local t = { { { n = 1 } } }\nfunction on.tick() t[1][1].n = 2 end",
      "local t = { 1 }\nfunction on.tick() table.insert(t, 2) end",
      "local t = { 1 }\nfunction on.tick() table.remove(t) end",
      "local t = { 2, 1 }\nfunction on.tick() table.sort(t) end",
      "local t = { a = {} }\nfunction on.tick() for _, v in pairs(t) do v.n = 1 end end",
      "local function counter() local n = 0\nreturn function() n = n + 1 end end on.tick = "
      "counter()",
      "local s = mode.settings { n = 1 }\nfunction on.tick() s.n = 2 end",
      "\nfunction on.tick() math.pi = 3 end", "\nfunction on.tick() _ENV = {} end",
      "\nfunction on.tick() on.go = on.tick end", "\nfunction on.tick() race.hidden = 1 end",
      "\nfunction on.tick() race.cars[1].hidden = 1 end",
      "mode.race = { kept = 0 }\nfunction on.tick() race.kept = {} end",
      "mode.race = { kept = 0 }\nfunction on.tick() race.kept = 0 / 0 end");
  CAPTURE(source);
  CHECK_THAT(failure_of(source), Contains("test.lua:2: "));
}

TEST_CASE("a script reaches no file, clock or hidden table") {
  const std::string name =
      GENERATE("io", "os", "require", "load", "dofile", "loadfile", "debug", "collectgarbage",
               "coroutine", "getmetatable", "setmetatable", "rawset", "next", "pcall", "print",
               "string.dump", "math.randomseed");
  CHECK_THAT(failure_of(text("function on.tick() ", name, "() end")), Contains("test.lua:1: "));
}

TEST_CASE("a script learns no address, and is never byte code") {
  CHECK(failure_of("assert(tostring({}) == tostring({}) and tostring(type) == tostring(pairs))")
            .empty());
  CHECK(failure_of("assert(string.format('%p %s', {}, {}) == string.format('%p %s', {}, {}))")
            .empty());
  CHECK_THAT(failure_of("\x1BLua"), Contains("binary"));
}

TEST_CASE("the library's own functions agree with Lua's") {
  CHECK(failure_of(R"(
    local list = { 5, 3, 9 }
    table.insert(list, 2, 4)
    assert(table.remove(list, 1) == 5)
    table.sort(list, function(a, b) return a > b end)
    assert(table.concat(list, "-") == "9-4-3" and table.concat(list, "", 2, 2) == "4")
    assert(math.max(table.unpack(list, 2)) == 4 and math.min(2, -1.5) == -1.5)
    assert(math.floor(-1.5) == -2 and math.ceil(1.2) .. "" == "2" and math.abs(-3) == 3)
    assert(math.abs(math.atan(1, -1) - 0.75 * math.pi) < 1e-6 and 2 ^ 10 == 1024)
    assert(5 % math.huge == 5 and -5.5 % 2 == 0.5 and "a\0b" < "a\0c" and "a" < "a\0"))") == "");
}

TEST_CASE("pairs goes by the order of the keys") {
  Rig rig;
  rig.use_script(R"(
    mode.race = { number = 0 }
    local digits = { pear = 6, apple = 4, fig = 5, [20] = 3, [-1] = 1, 2 }
    function on.start()
      for _, digit in pairs(digits) do race.number = race.number * 10 + digit end
    end)");
  rig.start();
  rig.step();
  CHECK(rig.race_value("number") == 123456);
  CHECK_THAT(failure_of("for _ in pairs { [{}] = 1, [{}] = 2 } do end"), Contains("test.lua:1: "));
}

TEST_CASE("a script that runs away is stopped, as it loads or in a tick") {
  for (const auto& [code, cause] : runaway_scripts()) {
    CAPTURE(code);
    CHECK_THAT(failure_of(text("\nfunction on.tick() ", code, " end")),
               Contains("test.lua:2: ") && Contains(std::string(cause)));
    CHECK_THAT(failure_of(text("\n", code)), Contains("test.lua:2: "));
  }
  CHECK_THAT(failure_of("function on.go() return string.rep('ab', 600) end"),
             Contains("text longer"));
  for (const char* again : {"a = a or\n", "elseif a then\n", "break\n"}) {
    std::string source = "local a = 1 while a do if a then ";
    for (int count = 0; count < 300; ++count)
      source += count > 0 && *again == 'a' ? "a or\n" : again;
    CHECK_THAT(failure_of(source), Contains("more than 250"));
  }
  CHECK_THAT(failure_of(std::string(900, '(')), Contains("test.lua"));
  CHECK_THAT(failure_of(std::string(70'000, '\n')), Contains("64 KiB"));
  CHECK_THAT(failure_of("function on.crash(car) end function on.boost(car) car:apply('turbo') end "
                        "function on.go() race.cars[1]:apply('turbo') end"),
             Contains("limit"));
}

TEST_CASE("the budget is the same in a new sandbox as in an old one, and has room for real data") {
  Rig rig;
  std::string points = "local points = {\n";
  for (int point = 0; point < 400; ++point)
    points += text("{ x = ", point, ".5, y = ", point, ".25 },\n");
  rig.use_script(points + R"(}
    local long = string.rep("x", 990)
    function on.tick()
      for i = 1, 1000 do local short = "a text of about thirty-five bytes " .. i end
      for i = 1, race.time > 0 and 1050 or 0 do local copy = long .. "y" end
    end)");
  rig.start();
  rig.step(2);
  CHECK_NOTHROW(Simulation(rig.setup).step(rig.state, rig.inputs));
}

TEST_CASE("a mistake in a script is told with its line and the choices") {
  const auto [source, keys, message] = GENERATE(table<std::string, std::string, std::string>({
      {"\n\nif then", "", "test.lua:3: unexpected symbol"},
      {"mode.layuot = 'arena'", "", "test.lua:1: mode.layuot is not a known key"},
      {"mode.layout = 'oval'", "", "must be one of: road, circuit, endless, arena"},
      {"function on.lapp() end", "", "on.lapp is not a known key"},
      {"mode.car = { fuel = { style = 'meter', label = 'Fuel' } }", "", "given a max"},
      {"mode.car = { place = 0 }", "", "place"},
      {"mode.ranking = { 'fuel' }", "", "a variable that mode.car has declared"},
      {"mode.teams = { 'A', 'B' }", "", "go together"},
      {"mode.settings { n = 1 }", "settings.m = 1", "no setting named \"m\"; there are: n"},
      {"mode.settings { n = 1 }", "settings.n = true", "must be a number"},
      {"", "settings.n = 1", "does not call mode.settings"},
      {"mode.layout = 'endless'", "laps = 2", "no use to a mode without a finish line"},
      {"", "items = ['cake']", "no item named \"cake\""},
      {"mode.zones = { 'pit' }", "", "pit"},
      {"function on.go()\nrace.cars[1].item = 'cake' end", "",
       "test.lua:2: there is no item named"},
      {"function on.go() race:after(1, 'later') end", "", "there is no function timers.later"},
      {"function on.go() error('my own') end", "", "test.lua:1: my own"},
      {"-- caf\xE9", "", "test.lua:1: this is not UTF-8"},
  }));
  CHECK_THAT(failure_of(source, keys), Contains(message));
}

TEST_CASE("a script travels in the tuning, the same however its file was saved") {
  const std::string source = "-- Čeněk's \"\"\" \\ 王\nmode.race = { n = #[[a\n\tb]] }\n";
  const auto sent = [](const std::string& file) {
    Rig rig;
    rig.use_script(file);
    return tuning_text(rig.tuning);
  };
  CHECK(parse_tuning(sent(source), "sent").modes.back().script.source == source);
  CHECK(sent("\xEF\xBB\xBF" + replaced(source, "\n", "\r\n")) == sent(source));
}

}  // namespace hookline::test
