// The script's top level, which declares its mode by assigning to `mode`, `on` and `timers`. Each
// assignment is checked as it is made, so that an error has its line.

#include <algorithm>
#include <cmath>
#include <set>

#include "base/named.hpp"
#include "sim/script/members.hpp"
#include "sim/script_error.hpp"

namespace hookline {
namespace {

// A value on the stack that is part of a declaration.
class Part {
 public:
  Part(lua_State* lua, int index, std::string path)
      : lua_(lua), index_(lua_absindex(lua, index)), path_(std::move(path)) {}

  bool is(int type) const { return lua_type(lua_, index_) == type; }
  void need(bool holds, std::string_view what) const {
    if (!holds) fail(lua_, printable(path_), " must be ", what);
  }

  Value value() const { return value_at(lua_, index_); }
  bool flag() const {
    need(is(LUA_TBOOLEAN), "true or false");
    return lua_toboolean(lua_, index_) != 0;
  }
  float number(float low, float high) const {
    const double given = lua_tonumber(lua_, index_);
    need(is(LUA_TNUMBER) && given >= low && given <= high,
         text("a number from ", low, " to ", high));
    return static_cast<float>(given);
  }
  std::string words() const {
    need(is(LUA_TSTRING) && lua_rawlen(lua_, index_) <= 32, "a text of up to 32 bytes");
    return lua_tostring(lua_, index_);
  }
  template <class Named>
  std::size_t choice(const Named& things) const {
    const std::optional found = is(LUA_TSTRING) ? find_named(things, words()) : std::nullopt;
    need(found.has_value(), text("one of: ", names_of(things)));
    return found.value_or(0);
  }

  // Visits (name, part) in the order of the names.
  template <class Visit>
  void each_named(std::size_t limit, Visit visit) const {
    need(is(LUA_TTABLE), "a table");
    const int count = push_sorted_keys(lua_, index_);
    const int keys = lua_gettop(lua_);
    need(std::cmp_less_equal(count, limit), text("a table of at most ", limit, " entries"));
    for (int index = 1; index <= count; ++index) {
      need(lua_rawgeti(lua_, keys, index) == LUA_TSTRING && is_plain_name(lua_tostring(lua_, -1)),
           text("a table in which each key is ", kPlainName));
      const std::string name = lua_tostring(lua_, -1);
      lua_gettable(lua_, index_);
      visit(name, Part(lua_, -1, text(path_, ".", name)));
      lua_settop(lua_, keys);
    }
    lua_pop(lua_, 1);
  }

  template <class Visit>
  void each(std::size_t limit, Visit visit) const {
    need(is(LUA_TTABLE), "a list");
    const int count = push_sorted_keys(lua_, index_);
    lua_pop(lua_, 1);
    need(std::cmp_less_equal(count, limit) && std::cmp_equal(count, lua_rawlen(lua_, index_)),
         text("a list of at most ", limit, " entries"));
    for (int index = 1; index <= count; ++index) {
      lua_rawgeti(lua_, index_, index);
      visit(Part(lua_, -1, text(path_, "[", index, "]")));
      lua_pop(lua_, 1);
    }
  }

  [[noreturn]] void refuse_key(std::string_view known) const {
    fail(lua_, printable(path_), " is not a known key; here there are: ", known);
  }

 private:
  lua_State* lua_;
  int index_;
  std::string path_;
};

Variable variable_from(const std::string& name, const Part& part, ModeOutline::Scope scope) {
  if (!part.is(LUA_TTABLE)) return {name, part.value()};
  part.need(scope != ModeOutline::kOfEntity, "a number, true or false");
  Variable variable{name};
  std::set<std::string> given;
  part.each_named(kMaxVariables, [&](const std::string& key, const Part& entry) {
    given.insert(key);
    if (key == "start") {
      variable.start = entry.value();
    } else if (key == "label") {
      variable.label = entry.words();
    } else if (key == "style") {
      variable.style = static_cast<Variable::Style>(entry.choice(kCounterStyles));
    } else if (key == "max") {
      variable.max = entry.number(0.01F, 1e7F);
    } else if (key == "public" && scope == ModeOutline::kOfCar) {
      variable.is_public = entry.flag();
    } else {
      entry.refuse_key("label, max, start, style and, for a car, public");
    }
  });
  given.erase("start");
  part.need(given.empty() || !variable.label.empty(), "given a label, or players cannot see it");
  const bool has_max = variable.style == Variable::kMeter || variable.style == Variable::kPips ||
                       variable.style == Variable::kMultiplier;
  part.need(has_max == given.contains("max"),
            "given a max if its style is meter, pips or multiplier, and otherwise none");
  return variable;
}

Vec3 size_from(const Part& part) {
  std::vector<float> sides;
  const auto add = [&](const Part& side) { sides.push_back(side.number(0.3F, 20)); };
  if (part.is(LUA_TTABLE)) {
    part.each(3, add);
  } else {
    for (int side = 0; side < 3; ++side) add(part);
  }
  part.need(sides.size() == 3, "a number, or a width, a height and a length");
  return {sides[0], sides[1], sides[2]};
}

std::uint32_t colour_from(const Part& part) {
  return static_cast<std::uint32_t>(part.number(0, 0xFFFFFF));
}

EntityKind entity_kind_from(const std::string& name, const Part& part) {
  EntityKind kind{name};
  bool is_loose = false;
  bool is_fixed = false;
  part.each_named(kMaxVariables, [&](const std::string& key, const Part& entry) {
    is_loose = is_loose || key == "bounce" || key == "drag";
    is_fixed = is_fixed || key == "reach";
    if (key == "shape") {
      kind.shape = static_cast<EntityKind::Shape>(entry.choice(kShapes));
    } else if (key == "size") {
      kind.size = size_from(entry);
    } else if (key == "colour") {
      kind.colour = colour_from(entry);
    } else if (key == "mass") {
      kind.mass = entry.number(5, 10'000);
    } else if (key == "bounce") {
      kind.bounce = entry.number(0, 1);
    } else if (key == "drag") {
      kind.drag = entry.number(0, 10);
    } else if (key == "reach") {
      kind.reach = entry.number(0, 100);
    } else {
      entry.refuse_key("bounce, colour, drag, mass, reach, shape, size");
    }
  });
  part.need(!(kind.mass > 0 ? is_fixed : is_loose),
            "given a bounce and a drag only with a mass, and a reach only without");
  part.need(fault_of(kind).empty(), text("changed: ", fault_of(kind)));
  return kind;
}

Team team_from(const Part& part, std::size_t index) {
  constexpr std::array<std::uint32_t, kMaxTeams> kColours{0xE8413A, 0x2F7BF0, 0x35C45B, 0xFFC933,
                                                          0xB45CF0, 0xFF8A2A, 0x3FD8F5, 0xFF7FC8};
  Team team{.colour = kColours.at(index)};
  if (part.is(LUA_TTABLE)) {
    part.each_named(2, [&](const std::string& key, const Part& entry) {
      if (key == "name") {
        team.name = entry.words();
      } else if (key == "colour") {
        team.colour = colour_from(entry);
      } else {
        entry.refuse_key("colour, name");
      }
    });
  } else {
    team.name = part.words();
  }
  part.need(!team.name.empty(), "given a name");
  return team;
}

std::vector<RankKey> ranking_from(const Part& part, const ModeOutline& outline,
                                  ModeOutline::Scope scope) {
  const bool is_of_cars = scope == ModeOutline::kOfCar;
  std::vector<RankKey> keys;
  part.each(8, [&](const Part& entry) {
    const std::string name = entry.words();
    const bool is_lowest = name.starts_with('-');
    if (const auto variable =
            find_named(outline.variables[scope], name.substr(is_lowest ? 1 : 0))) {
      return keys.push_back({is_lowest ? RankKey::kLowest : RankKey::kHighest, *variable});
    }
    const std::optional key = find_named(kRankKeys, name);
    entry.need(is_of_cars && key,
               is_of_cars ? text("a variable that mode.car has declared above, or one of: ",
                                 names_of(kRankKeys))
                          : "a variable that mode.team has declared above");
    keys.push_back({static_cast<RankKey::Kind>(key.value_or(0))});
  });
  part.need(!keys.empty(), "a list of at least one key");
  return keys;
}

bool is_for_scripts(EventKind kind) { return kind < EventKind::kPoints || kind == EventKind::kOut; }

}  // namespace

class Declarations {
 public:
  explicit Declarations(ScriptRuntime& runtime) : runtime_(runtime), outline_(runtime.outline_) {
    lua_State* lua = runtime.lua();
    open_handles(lua);
    push_table(lua, call<&Declarations::declare>);
    for (const auto [name, function] : {luaL_Reg{"settings", call<&Declarations::settle>},
                                        {"every", call<&Declarations::add_regular>}}) {
      lua_pushstring(lua, name);
      push_function(lua, function);
      lua_rawset(lua, -3);
    }
    lua_setglobal(lua, "mode");
    push_table(lua, call<&Declarations::add_handler>);
    lua_setglobal(lua, "on");
    push_table(lua, call<&Declarations::add_timer>);
    lua_setglobal(lua, "timers");
  }

  void finish() {
    const auto refuse_script = [&](std::string_view cause) {
      throw ScriptError(printable(text(runtime_.mode_.script.file, ": ", cause)));
    };
    if (!declared_.contains("settings") && !runtime_.mode_.settings.empty()) {
      refuse_script("the mode is given settings, but its script does not call mode.settings");
    }
    if (outline_.teams.empty() != outline_.team_ranking.empty() ||
        (outline_.teams.empty() && declared_.contains("team"))) {
      refuse_script("mode.teams, mode.team and mode.team_ranking go together");
    }
    if (!declared_.contains("ranking"))
      outline_.ranking = {{RankKey::kSurvival}, {RankKey::kCourse}};
    if (!declared_.contains("slipstream"))
      outline_.has_slipstream = outline_.layout != ModeOutline::kArena;
  }

 private:
  template <int (Declarations::*Method)(lua_State*)>
  static int call(lua_State* lua) {
    if (ScriptRuntime::of(lua).tick_ != nullptr)
      fail(lua, "this belongs at the script's top level");
    return (static_cast<Declarations*>(lua_touserdata(lua, lua_upvalueindex(1)))->*Method)(lua);
  }

  void push_function(lua_State* lua, lua_CFunction function) {
    lua_pushlightuserdata(lua, this);
    lua_pushcclosure(lua, function, 1);
  }

  void push_table(lua_State* lua, lua_CFunction on_assignment) {
    lua_newtable(lua);
    lua_newtable(lua);
    push_function(lua, on_assignment);
    lua_setfield(lua, -2, "__newindex");
    lua_setmetatable(lua, -2);
  }

  void note_once(lua_State* lua, const std::string& what) {
    if (!declared_.insert(what).second) fail(lua, in_quotes(what), " is declared twice");
  }

  int declare(lua_State* lua) {
    constexpr std::array<NamedChoice, 4> kScopes{{{"race"}, {"team"}, {"car"}, {"entity"}}};
    const std::string key = luaL_checkstring(lua, 2);
    const Part part(lua, 3, "mode." + key);
    note_once(lua, key);
    if (const auto scope = find_named(kScopes, key)) {
      declare_variables(lua, part, static_cast<ModeOutline::Scope>(*scope));
    } else if (key == "layout") {
      outline_.layout = static_cast<ModeOutline::Layout>(part.choice(kLayouts));
    } else if (key == "slipstream") {
      outline_.has_slipstream = part.flag();
    } else if (key == "teams") {
      part.each(kMaxTeams, [&](const Part& entry) {
        const Team team = team_from(entry, outline_.teams.size());
        entry.need(!find_named(outline_.teams, team.name), "named unlike the others");
        outline_.teams.push_back(team);
      });
    } else if (key == "zones") {
      part.each(kMaxZones, [&](const Part& zone) { outline_.zones.push_back(zone.words()); });
    } else if (key == "entities") {
      part.each_named(kMaxEntityKinds, [&](const std::string& name, const Part& entry) {
        outline_.entities.push_back(entity_kind_from(name, entry));
      });
    } else if (key == "ranking") {
      outline_.ranking = ranking_from(part, outline_, ModeOutline::kOfCar);
    } else if (key == "team_ranking") {
      outline_.team_ranking = ranking_from(part, outline_, ModeOutline::kOfTeam);
    } else {
      part.refuse_key(
          "car, entities, entity, layout, race, ranking, slipstream, team, team_ranking, teams, "
          "zones");
    }
    return 0;
  }

  void declare_variables(lua_State* lua, const Part& part, ModeOutline::Scope scope) {
    std::vector<Variable>& variables = outline_.variables[scope];
    part.each_named(scope == ModeOutline::kOfEntity ? kMaxEntityVariables : kMaxVariables,
                    [&](const std::string& name, const Part& entry) {
                      add_variable(lua, scope, name, variables.size());
                      variables.push_back(variable_from(name, entry, scope));
                    });
  }

  // Lays the host's settings over the script's table of defaults.
  int settle(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    note_once(lua, "settings");
    std::vector<std::string> known;
    Part(lua, 1, "mode.settings")
        .each_named(kMaxTableKeys, [&](const std::string& name, const Part& entry) {
          entry.need(entry.is(LUA_TNUMBER) || entry.is(LUA_TBOOLEAN) || entry.is(LUA_TSTRING),
                     "a number, true, false or a text");
          known.push_back(name);
        });
    for (const auto& [name, value] : runtime_.mode_.settings) {
      const int wanted = lua_getfield(lua, 1, name.c_str());
      if (wanted == LUA_TNIL) {
        fail(lua, "there is no setting named ", in_quotes(name), "; there are: ", names_of(known));
      }
      if (const auto* words = std::get_if<std::string>(&value)) {
        push_value(lua, *words);
      } else if (const auto* number = std::get_if<double>(&value)) {
        push_value(lua, number_value(*number));
      } else {
        lua_pushboolean(lua, std::get<bool>(value) ? 1 : 0);
      }
      if (lua_type(lua, -1) != wanted) {
        fail(lua, "the setting ", in_quotes(name), " must be a ", lua_typename(lua, wanted));
      }
      lua_setfield(lua, 1, name.c_str());
      lua_pop(lua, 1);
    }
    return 1;
  }

  int keep_function(lua_State* lua, int index, const std::string& path) {
    Part(lua, index, path).need(lua_isfunction(lua, index), "a function");
    lua_pushvalue(lua, index);
    return runtime_.keep();
  }

  int add_regular(lua_State* lua) {
    constexpr std::size_t kMost = 16;
    const float seconds = Part(lua, 1, "the period of mode.every").number(0.01F, 100'000);
    if (runtime_.regulars_.size() == kMost)
      fail(lua, "mode.every can be called ", kMost, " times at most");
    runtime_.regulars_.push_back(
        {ticks_in(seconds), keep_function(lua, 2, "the second argument of mode.every")});
    return 0;
  }

  int add_handler(lua_State* lua) {
    const std::string name = luaL_checkstring(lua, 2);
    std::vector<NamedChoice> known(kHandlers.begin(), kHandlers.end());
    for (std::size_t kind = 0; kind < kEventKinds.size(); ++kind) {
      known.push_back({is_for_scripts(static_cast<EventKind>(kind)) ? kEventKinds[kind].name : ""});
    }
    const std::optional index = find_named(known, name);
    if (!index || name.empty()) {
      std::erase_if(known, [](NamedChoice each) { return each.name.empty(); });
      Part(lua, 3, "on." + name).refuse_key(names_of(known));
    }
    note_once(lua, "on." + name);
    runtime_.handlers_.at(*index) = keep_function(lua, 3, "on." + name);
    return 0;
  }

  int add_timer(lua_State* lua) {
    constexpr std::size_t kMost = 64;
    const std::string name = luaL_checkstring(lua, 2);
    if (runtime_.timers_.size() == kMost)
      fail(lua, "there can be ", kMost, " kinds of timer at most");
    note_once(lua, "timers." + name);
    runtime_.timers_.push_back(keep_function(lua, 3, "timers." + name));
    outline_.timers.push_back(name);
    return 0;
  }

  ScriptRuntime& runtime_;
  ModeOutline& outline_;
  std::set<std::string> declared_;
};

ScriptRuntime::ScriptRuntime(const ModeSpec& mode) : Sandbox(mode.script), mode_(mode) {
  Declarations declarations(*this);
  load();
  declarations.finish();
}

}  // namespace hookline
