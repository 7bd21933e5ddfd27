#include "analysis/input_script.hpp"

#include "analysis/vocabulary.hpp"
#include "base/naming.hpp"
#include "sim/ai/driver.hpp"

namespace hookline {
namespace {

std::size_t seat_in(const TomlTable& table, const RaceOptions& options) {
  const auto seat = table.integer("seat", 0, static_cast<int>(options.entrants.size()) - 1);
  const auto name = table.string("car");
  if (seat.has_value() == name.has_value()) {
    refuse(table.where(), ": an input needs either `car`, a name, or `seat`, a number");
  }
  if (seat) return *seat;
  return naming(table.where("car"), [&] { return seat_named(options, *name); });
}

}  // namespace

void InputScript::read(const TomlTable& document, const RaceOptions& options,
                       std::uint32_t first_tick) {
  constexpr auto kLatest = static_cast<int>(kMaxRecordedTicks);
  for (const TomlTable& table : document.table_list("input")) {
    const int from = table.integer("from", static_cast<int>(first_tick), kLatest)
                         .value_or(static_cast<int>(first_tick));
    Change change{seat_in(table, options),
                  static_cast<std::uint32_t>(table.integer("to", from, kLatest).value_or(kLatest)),
                  table.flag("autopilot").value_or(false)};
    if (const auto steer = table.number("steer", -1, 1)) change.steer = Input::axis(*steer);
    if (const auto push = table.number("throttle", -1, 1)) change.throttle = Input::axis(*push);
    if (const auto yaw = table.integer("camera_yaw", 0, 0xFFFF)) change.camera_yaw = *yaw;
    if (const auto names = table.strings("buttons")) {
      unsigned held = 0;
      for (const std::string& name : *names) {
        held |= kButtons[table.pick("buttons", kButtons, name)].bit;
      }
      change.buttons = held;
    }
    const bool has_controls =
        change.steer || change.throttle || change.buttons || change.camera_yaw;
    if (has_controls == change.is_autopilot) {
      refuse(
          table.where(),
          ": an input needs either `autopilot = true`, or some of `steer`, `throttle`, `buttons` "
          "and `camera_yaw`");
    }
    waiting_.emplace(from, changes_.size());
    changes_.push_back(change);
  }
}

InputScript InputScript::handovers() const {
  InputScript script = *this;
  std::erase_if(script.waiting_,
                [&](const auto& each) { return !changes_[each.second].is_autopilot; });
  return script;
}

void InputScript::apply(const Setup& setup, const RaceState& state, std::span<Input> inputs) {
  const std::uint32_t tick = state.clock.tick;
  while (!waiting_.empty() && waiting_.begin()->first <= tick) {
    in_force_.insert(waiting_.extract(waiting_.begin()).mapped());
  }
  std::erase_if(in_force_, [&](std::size_t index) { return changes_[index].last_tick < tick; });
  for (const std::size_t index : in_force_) {
    const Change& change = changes_[index];
    Input& input = inputs[change.seat];
    if (change.is_autopilot) {
      input = kAutopilot;
      continue;
    }
    if (input.holds(Input::kAutopilot)) {
      DriverMemory memory = state.cars[change.seat].driver;
      input = drive(setup, state, static_cast<std::uint8_t>(change.seat), memory);
    }
    input = {change.steer.value_or(input.steer), change.throttle.value_or(input.throttle),
             change.buttons.value_or(input.buttons), change.camera_yaw.value_or(input.camera_yaw)};
  }
}

}  // namespace hookline
