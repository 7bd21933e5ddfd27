#ifndef HOOKLINE_SIM_SCRIPT_MEMBERS_HPP
#define HOOKLINE_SIM_SCRIPT_MEMBERS_HPP

// What a script can read, change and call on each kind of thing.

#include <span>

#include "sim/script/runtime.hpp"

namespace hookline {

// One use of a member. The thing is the first value on the stack; a new value or the arguments
// follow from the second.
struct Use {
  Actor& actor() const { return tick.actors[number]; }
  Car& car() const { return tick.state.cars[number]; }
  Entity& entity() const;

  void give(double result) const { push_value(lua, number_value(result)); }
  void give(Value result) const { push_value(lua, result); }
  void give(std::string_view words) const { push_value(lua, words); }
  void give_flag(bool is_so) const { lua_pushboolean(lua, is_so ? 1 : 0); }
  void give_place(Vec3 place) const;
  // `none` is the number that stands for nil.
  void give_handle(Value::Kind of, std::size_t which, std::size_t none) const {
    give(which == none ? kNilValue : handle(of, which));
  }
  // A new list of the things among `numbers` that `wants(number)`.
  template <class Numbers, class Wants>
  void give_list(Value::Kind of, const Numbers& numbers, Wants wants) const {
    Sandbox::of(lua).spend(numbers.size());
    lua_createtable(lua, static_cast<int>(numbers.size()), 0);
    for (int count = 0; const std::size_t each : numbers) {
      if (!wants(each)) continue;
      give(handle(of, each));
      lua_rawseti(lua, -2, ++count);
    }
  }

  // These fail for an argument of another kind.
  float number_at(int index, float low, float high) const;
  std::string_view text_at(int index) const;
  std::size_t thing_at(int index, Value::Kind of) const;
  std::size_t thing_or(int index, Value::Kind of, std::size_t none) const {
    return lua_isnoneornil(lua, index) ? none : thing_at(index, of);
  }
  Vec3 position_at(int index) const;
  // The same, but on the ground.
  Vec3 footing_at(int index) const;
  template <class Named>
  std::size_t choice_at(int index, const Named& things, std::string_view what) const {
    Sandbox::of(lua).spend(things.size() / 4);
    if (const auto found = find_named(things, text_at(index))) return *found;
    fail(lua, "there is no ", what, " named ", in_quotes(text_at(index)),
         "; there are: ", names_of(things));
  }

  // For a command that makes events, of which a recording holds only so many.
  void spend_on_events() const;
  void say(std::uint8_t seat, std::string_view words) const;

  lua_State* lua;
  const Tick& tick;
  Value::Kind kind;
  std::size_t number;
};

struct ScriptMember {
  using Function = void (*)(const Use&);

  const char* name;
  Function get = nullptr;  // pushes the value
  Function set = nullptr;
  Function call = nullptr;  // may push a result
};

// car_members.cpp and race_members.cpp
std::span<const ScriptMember> car_members();
std::span<const ScriptMember> race_members();
std::span<const ScriptMember> team_members();
std::span<const ScriptMember> entity_members();
std::span<const ScriptMember> zone_members();
// Of cars, entities and zones alike.
std::span<const ScriptMember> place_members();
int random_number(lua_State* lua);

// handles.cpp
void open_handles(lua_State* lua);
// Makes a variable a member. Fails if there is one of that name.
void add_variable(lua_State* lua, ModeOutline::Scope scope, const std::string& name,
                  std::size_t index);

}  // namespace hookline

#endif
