#include "sim/script/sandbox.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#include "sim/script_error.hpp"

namespace hookline {
namespace {

constexpr int kStepsPerCount = 200;
// The stack always begins with these.
constexpr int kErrorHandlerSlot = 1;
constexpr int kKeptSlot = 2;
// Lua would cut a long file name short, so its messages get this one.
constexpr std::string_view kChunkName = "script:";

int add_line(lua_State* lua) {
  const std::string cause =
      lua_isstring(lua, 1) != 0 ? lua_tostring(lua, 1) : "it raised an error without a message";
  lua_Debug frame{};
  for (int level = 0; !cause.starts_with(kChunkName) && lua_getstack(lua, level, &frame) != 0;
       ++level) {
    lua_getinfo(lua, "l", &frame);
    if (frame.currentline <= 0) continue;
    lua_pushstring(lua, text(kChunkName, frame.currentline, ": ", cause).c_str());
    return 1;
  }
  lua_pushstring(lua, cause.c_str());
  return 1;
}

int freeze_roots(lua_State* lua) {
  freeze_all(lua);
  return 0;
}

}  // namespace

Sandbox::Sandbox(const Script& script) : script_(script), lua_(nullptr, lua_close) {
  lua_.reset(lua_newstate(allocate, this));
  if (!lua_) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(lua())) = this;
  lua_pushcfunction(lua(), add_line);
  lua_newtable(lua());
  lua_pushvalue(lua(), kKeptSlot);
  lua_rawsetp(lua(), LUA_REGISTRYINDEX, this);
  lua_pushglobaltable(lua());
  keep();
  open_library(lua());
}

// Objects are charged by what they hold, which is the same on every machine. Short texts are not
// charged, as Lua may still have one from an earlier tick; the steps bound those, and the stack.
void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  constexpr std::size_t kTextHeader = 2 * sizeof(void*) + 9;
  constexpr std::size_t kShortText = 40;
  constexpr std::size_t kUpvalue = LUA_NUMTYPES;
  if (size == 0) {
    std::free(block);
    return nullptr;
  }
  Sandbox& self = *static_cast<Sandbox*>(sandbox);
  const std::size_t type = block == nullptr ? old_size : LUA_TNIL;
  if (type == LUA_TSTRING && size > kTextHeader + kShortText) self.charge(size - kTextHeader);
  if (type == LUA_TFUNCTION) self.charge(size / sizeof(void*) * 8);
  if (type == LUA_TTABLE || type == kUpvalue) self.charge(56);
  if (type == LUA_TSTRING && size > kTextHeader + kMaxScriptText) {
    self.stop_for("it has made a text longer than the limit of 1000 bytes");
  }
  return std::realloc(block, size);
}

// What a call allocates is garbage after it, so this budget bounds the whole heap.
void Sandbox::charge(std::size_t bytes) {
  if (is_running_ && (allocated_ += bytes) > kMaxScriptAllocation) {
    stop_for("it has used more memory than the limit of 1 MiB in a tick");
  }
}

void charge_memory(lua_State* lua, std::size_t bytes) {
  void* sandbox = nullptr;
  lua_getallocf(lua, &sandbox);
  static_cast<Sandbox*>(sandbox)->charge(bytes);
}

// Lua could not say where an allocation failed, so the next instruction fails instead.
void Sandbox::stop_for(const char* overrun) {
  if (!is_running_) return;
  overrun_ = overrun;
  lua_sethook(lua(), count_steps, LUA_MASKCOUNT, 1);
}

void Sandbox::count_steps(lua_State* lua, lua_Debug* /*where*/) { of(lua).spend(kStepsPerCount); }

void Sandbox::renew_budget() {
  steps_left_ = kMaxScriptSteps;
  allocated_ = 0;
  lua_sethook(lua(), count_steps, LUA_MASKCOUNT, kStepsPerCount);
}

void Sandbox::spend(std::size_t steps) {
  if (overrun_ != nullptr) fail(lua(), overrun_);
  steps_left_ -= static_cast<std::ptrdiff_t>(std::min<std::size_t>(steps, kMaxScriptSteps + 1));
  if (steps_left_ < 0) {
    fail(lua(), "it has run for more steps than the limit of ", kMaxScriptSteps, " in a tick");
  }
}

int Sandbox::keep() {
  lua_rawgetp(lua(), LUA_REGISTRYINDEX, this);
  lua_insert(lua(), -2);
  lua_rawseti(lua(), -2, ++kept_count_);
  lua_pop(lua(), 1);
  return kept_count_;
}

void Sandbox::load() {
  const std::string& source = script_.source;
  if (luaL_loadbufferx(lua(), source.data(), source.size(), "=script", "t") != LUA_OK) {
    throw_error();
  }
  renew_budget();
  run(0);
  lua_pushcfunction(lua(), freeze_roots);
  lua_pushvalue(lua(), kKeptSlot);
  if (lua_pcall(lua(), 1, 0, 0) != LUA_OK) throw_error();
}

void Sandbox::call(int function, int arguments) {
  lua_rawgeti(lua(), kKeptSlot, function);
  lua_insert(lua(), -arguments - 1);
  run(arguments);
}

void Sandbox::run(int arguments) {
  is_running_ = true;
  const int status = lua_pcall(lua(), arguments, 0, kErrorHandlerSlot);
  is_running_ = false;
  if (status == LUA_OK && overrun_ != nullptr) lua_pushstring(lua(), overrun_);
  if (status != LUA_OK || overrun_ != nullptr) throw_error();
}

void Sandbox::throw_error() const {
  std::string_view message = lua_tostring(lua(), -1);
  const bool has_line = message.starts_with(kChunkName);
  if (has_line) message.remove_prefix(kChunkName.size());
  throw ScriptError(printable(text(script_.file, has_line ? ":" : ": ", message.substr(0, 400))));
}

}  // namespace hookline
