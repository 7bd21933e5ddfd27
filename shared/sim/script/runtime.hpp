#ifndef HOOKLINE_SIM_SCRIPT_RUNTIME_HPP
#define HOOKLINE_SIM_SCRIPT_RUNTIME_HPP

// A mode's script, loaded, with the interface that docs/scripts.md describes. The things of a race
// reach it as handles: light values that hold only a kind and a number.

#include <array>
#include <span>
#include <vector>

#include "sim/script/sandbox.hpp"
#include "sim/tick.hpp"

namespace hookline {

// Beside those for events, which have the events' names.
enum class Handler : std::uint8_t { kStart, kTick, kThink, kEnter, kLeave, kTouch, kEnding };
inline constexpr std::array<NamedChoice, 7> kHandlers{
    {{"start"}, {"tick"}, {"think"}, {"enter"}, {"leave"}, {"touch"}, {"ending"}}};

inline constexpr Value kNilValue{0, Value::kNil};
constexpr Value number_value(double number) { return {number}; }
constexpr Value handle(Value::Kind kind, std::size_t number) {
  return {static_cast<double>(number), kind};
}

void push_value(lua_State* lua, Value value);
inline void push_value(lua_State* lua, std::string_view words) {
  lua_pushlstring(lua, words.data(), words.size());
}
// Fails for what a race cannot hold, such as a text or a table.
Value value_at(lua_State* lua, int index);

class ScriptRuntime : public Sandbox {
 public:
  struct Regular {
    std::uint32_t period = 0;
    int handler = 0;
  };

  // Throws ScriptError.
  explicit ScriptRuntime(const ModeSpec& mode);

  static ScriptRuntime& of(lua_State* lua) { return static_cast<ScriptRuntime&>(Sandbox::of(lua)); }

  const ModeOutline& outline() const { return outline_; }
  // These give 0 where the script has none.
  int handler(Handler which) const { return handlers_[static_cast<std::size_t>(which)]; }
  int handler(EventKind kind) const {
    return handlers_[kHandlers.size() + static_cast<std::size_t>(kind)];
  }
  int timer(std::size_t index) const { return timers_[index]; }
  std::span<const Regular> regulars() const { return regulars_; }

  // The calls that follow are for this tick.
  void begin(const Tick& tick) {
    tick_ = &tick;
    has_budget_ = false;
  }
  template <class... Arguments>
  void call(int function, Arguments... arguments) {
    if (function == 0) return;
    if (!std::exchange(has_budget_, true)) renew_budget();
    (push_value(lua(), arguments), ...);
    Sandbox::call(function, sizeof...(arguments));
  }

  // Fails while the script is loading.
  const Tick& tick() const {
    if (tick_ == nullptr)
      fail(lua(), "there is no race yet; use it inside a function, such as on.start");
    return *tick_;
  }
  // False for an entity that has been removed.
  bool exists(Value value) const {
    return value.kind != Value::kEntity ||
           tick().state.entity(static_cast<std::uint32_t>(value.number)) != nullptr;
  }

 private:
  friend class Declarations;

  const ModeSpec& mode_;
  ModeOutline outline_{.is_scripted = true, .has_slipstream = true};
  std::array<int, kHandlers.size() + kEventKinds.size()> handlers_{};
  std::vector<int> timers_;
  std::vector<Regular> regulars_;
  const Tick* tick_ = nullptr;
  bool has_budget_ = false;
};

}  // namespace hookline

#endif
