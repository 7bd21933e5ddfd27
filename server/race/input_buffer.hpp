#ifndef HOOKLINE_RACE_INPUT_BUFFER_HPP
#define HOOKLINE_RACE_INPUT_BUFFER_HPP

#include <array>

#include "sim/input.hpp"

namespace hookline {

// Turns the inputs that arrive for one seat, in any order and any number of times, into exactly one
// per tick.
class InputBuffer {
 public:
  static constexpr std::uint32_t kTicksAhead = 128;

  InputBuffer() = default;
  explicit InputBuffer(Input last) : last_(last) {}

  // Ignores a tick that is past or too far ahead.
  void offer(std::uint32_t tick, Input input, std::uint32_t next_tick) {
    if (tick - next_tick >= kTicksAhead) return;
    input.buttons &= static_cast<std::uint16_t>(~Input::kAutopilot);
    waiting_[tick % kTicksAhead] = {tick + 1, input};
  }
  bool has(std::uint32_t tick) const { return waiting_[tick % kTicksAhead].tick_after == tick + 1; }

  // A late or lost input repeats the last one, until the silence is long enough for the bot to
  // drive.
  Input commit(std::uint32_t tick) {
    constexpr std::uint32_t kLongestRepeat = kTickRate;
    if (has(tick)) {
      last_ = waiting_[tick % kTicksAhead].input;
      repeats_ = 0;
    } else if (++repeats_ > kLongestRepeat) {
      last_ = kAutopilot;
    }
    return last_;
  }
  void hand_to_bot() { *this = {}; }

 private:
  struct Waiting {
    std::uint32_t tick_after = 0;
    Input input;
  };

  std::array<Waiting, kTicksAhead> waiting_{};
  Input last_ = kAutopilot;
  std::uint32_t repeats_ = 0;
};

}  // namespace hookline

#endif
