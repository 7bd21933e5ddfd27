#ifndef HOOKLINE_ANALYSIS_INPUT_SCRIPT_HPP
#define HOOKLINE_ANALYSIS_INPUT_SCRIPT_HPP

#include <map>
#include <set>

#include "sim/setup.hpp"
#include "sim/state.hpp"
#include "toml/toml_table.hpp"

namespace hookline {

// Changes to the seats' inputs, each over a range of ticks. Where they overlap, the later wins.
class InputScript {
 public:
  // Takes a document's [[input]] tables, and refuses one that begins before `first_tick`.
  void read(const TomlTable& document, const RaceOptions& options, std::uint32_t first_tick);
  // Only those that hand a seat to its bot.
  InputScript handovers() const;
  // For the tick that follows the state. Ticks must come in order.
  void apply(const Setup& setup, const RaceState& state, std::span<Input> inputs);

 private:
  struct Change {
    std::size_t seat = 0;
    std::uint32_t last_tick = 0;
    bool is_autopilot = false;
    std::optional<std::int8_t> steer;
    std::optional<std::int8_t> throttle;
    std::optional<std::uint16_t> buttons;
    std::optional<std::uint16_t> camera_yaw;
  };

  std::vector<Change> changes_;
  std::multimap<std::uint32_t, std::size_t> waiting_;  // by first tick
  std::set<std::size_t> in_force_;
};

}  // namespace hookline

#endif
