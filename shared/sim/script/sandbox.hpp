#ifndef HOOKLINE_SIM_SCRIPT_SANDBOX_HPP
#define HOOKLINE_SIM_SCRIPT_SANDBOX_HPP

// A Lua interpreter for a script that is not trusted. Once the script has loaded, every table that
// it can reach is frozen, and a function that assigns to an outer variable is refused. A call can
// therefore leave nothing behind, and a new sandbox behaves exactly as an old one.

#include <functional>
#include <memory>
#include <string>

#include "base/error.hpp"
#include "sim/script/lua_api.hpp"
#include "sim/tuning.hpp"

namespace hookline {

// For loading, and again for each tick. A step is an instruction, or as much work in a library.
inline constexpr int kMaxScriptSteps = 30'000;
inline constexpr std::size_t kMaxScriptAllocation = 1U << 20U;
inline constexpr std::size_t kMaxScriptText = 1000;

class Sandbox {
 public:
  explicit Sandbox(const Script& script);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() = default;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
  lua_State* lua() const { return lua_.get(); }

  // These two throw ScriptError, after which the sandbox is of no more use.
  // Runs the script's top level, and then freezes its globals and whatever it gave to keep().
  void load();
  // Calls a kept function, with the `arguments` values on top of the stack.
  void call(int function, int arguments);

  // Takes the value on top of the stack, and returns a number for it.
  int keep();
  void renew_budget();
  // For library functions; fails once the budget is spent.
  void spend(std::size_t steps);
  void charge(std::size_t bytes);

 private:
  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static void count_steps(lua_State* lua, lua_Debug* where);
  void stop_for(const char* overrun);
  void run(int arguments);
  [[noreturn]] void throw_error() const;

  const Script& script_;
  std::ptrdiff_t steps_left_ = 0;
  std::size_t allocated_ = 0;
  const char* overrun_ = nullptr;  // what the allocator has found
  bool is_running_ = false;
  int kept_count_ = 0;
  std::unique_ptr<lua_State, decltype(&lua_close)> lua_;
};

// Ends the script's call with an error, to which the sandbox adds the file and the line.
template <class... Parts>
[[noreturn]] void fail(lua_State* lua, const Parts&... parts) {
  lua_pushstring(lua, text(parts...).c_str());
  lua_error(lua);
  __builtin_unreachable();
}

// library.cpp: the part of Lua's library that is exact and bounded, as globals.
void open_library(lua_State* lua);
// The keys of the table at `index`, in order, as a list on the stack. Returns their number.
int push_sorted_keys(lua_State* lua, int index);

// freezing.cpp: freezes every table that the table on top of the stack leads to, and pops it.
void freeze_all(lua_State* lua);
// Replaces a frozen table on top of the stack with the one that holds its contents.
void look_inside(lua_State* lua);

}  // namespace hookline

#endif
