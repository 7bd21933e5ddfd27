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
    is_given_up_ = false;
    input.buttons &= static_cast<std::uint16_t>(~Input::kAutopilot);
    waiting_[tick % kTicksAhead] = {tick + 1, input};
  }
  bool has(std::uint32_t tick) const { return waiting_[tick % kTicksAhead].tick_after == tick + 1; }

  // The last of those that wait, in a row, for the next few ticks; or else the last committed.
  Input newest(std::uint32_t next_tick) const {
    constexpr std::uint32_t kFurthest = 8;
    std::uint32_t tick = next_tick;
    while (tick - next_tick < kFurthest && has(tick)) ++tick;
    return tick == next_tick ? last_ : waiting_[(tick - 1) % kTicksAhead].input;
  }

  // A late or lost input repeats the last one, until the silence is long enough for the bot to
  // drive.
  Input commit(std::uint32_t tick) {
    if (has(tick)) {
      last_ = waiting_[tick % kTicksAhead].input;
      repeats_ = 0;
    } else if (++repeats_ > kLongestRepeat || is_given_up_) {
      last_ = kAutopilot;
    }
    return last_;
  }
  // Once the inputs that have arrived are used up.
  void hand_to_bot() { is_given_up_ = true; }

 private:
  static constexpr std::uint32_t kLongestRepeat = kTickRate;

  struct Waiting {
    std::uint32_t tick_after = 0;
    Input input;
  };

  std::array<Waiting, kTicksAhead> waiting_{};
  Input last_ = kAutopilot;
  std::uint32_t repeats_ = 0;
  bool is_given_up_ = false;
};

}  // namespace hookline

#endif
