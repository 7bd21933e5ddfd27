#ifndef HOOKLINE_SIM_MODE_STATE_HPP
#define HOOKLINE_SIM_MODE_STATE_HPP

// The part of a race's state that its mode owns. Like the rest, it is plain data without padding.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/events.hpp"
#include "sim/input.hpp"

namespace hookline {

inline constexpr std::size_t kMaxTimers = 256;
inline constexpr std::uint32_t kNoticeTicks = 3 * kTickRate;

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

// What a mode's variable holds. A thing of the race is held by its number.
struct Value {
  enum Kind : std::uint64_t { kNil, kRace, kTeam, kCar, kEntity, kZone, kNumber, kFlag };

  double number = 0;
  Kind kind = kNumber;

  friend bool operator==(const Value&, const Value&) = default;
};

struct Timer {
  Value subject;
  std::uint32_t tick = 0;
  std::uint32_t name = 0;  // index into the outline's timers
};

// A message on the players' screens, for a few seconds.
struct Notice {
  std::uint32_t tick = 0;
  std::uint8_t car = kNoCar;  // that it is for; none means all
  std::uint8_t size = 0;
  std::array<char, 90> letters{};

  // Cuts UTF-8 text that is too long, between two letters.
  static Notice of(std::uint32_t tick, std::uint8_t car, std::string_view words);
  std::string_view words() const { return {letters.data(), size}; }
};

// What a seat's bot is after. Without a goal it follows the route.
struct Goal {
  enum Kind : std::uint8_t { kNothing, kReach, kStopAt, kRam, kPush };
  enum Target : std::uint8_t { kPlace, kCar, kEntity };

  Vec3 place;            // unless the target is one that moves
  Vec3 toward;           // where to push it
  std::uint32_t id = 0;  // the target's seat or id
  Kind kind = kNothing;
  Target target = kPlace;
  std::uint16_t unused = 0;
};

#pragma GCC diagnostic pop

struct ModeState {
  std::vector<Value> values;              // ModeOutline::slot_of() says which is which
  std::vector<std::uint8_t> team_places;  // from 1, and the same for a tie
  // These two by seat, in a scripted mode.
  std::vector<std::uint64_t> zones;  // a bit for each that the car is in
  std::vector<Goal> goals;
  std::vector<Timer> timers;
  std::vector<Notice> notices;  // at most one for each car and one for all, ascending by car
};

}  // namespace hookline

#endif
