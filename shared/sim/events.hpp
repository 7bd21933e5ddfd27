#ifndef HOOKLINE_SIM_EVENTS_HPP
#define HOOKLINE_SIM_EVENTS_HPP

#include <array>
#include <cstdint>
#include <string_view>

namespace hookline {

// Recordings and clients hold these numbers: only ever append. docs/game.md gives each subject.
enum class EventKind : std::uint8_t {
  kGo,
  kLap,
  kFinish,
  kRespawn,
  kWrongWay,
  kLanding,
  kCrash,
  kRam,
  kJump,
  kBoost,
  kGrindStart,
  kGrinding,
  kHookFired,
  kRopeTension,
  kHookReleased,
  kItemTaken,
  kPowerUsed,
  kPowerHit,
  kShielded,
  kAttack,
  kKnockback,
  kSmash,
  kCrumble,
  kPoints,
  kStreakLost,
  kFood,
  kCause,  // of the crash or hit just before it; only for recordings
  kOut,
  kMessage,
};

struct NamedEvent {
  std::string_view name;
  bool is_public = false;  // every client hears of it, and not only the car's own
};

inline constexpr std::array<NamedEvent, 29> kEventKinds{{
    {"go", true},
    {"lap", true},
    {"finish", true},
    {"respawn", true},
    {"wrong_way"},
    {"landing"},
    {"crash"},
    {"ram"},
    {"jump"},
    {"boost"},
    {"grind_start"},
    {"grinding"},
    {"hook_fired"},
    {"rope_tension"},
    {"hook_released"},
    {"item_taken", true},
    {"power_used", true},
    {"power_hit", true},
    {"shielded"},
    {"attack", true},
    {"knockback", true},
    {"smash", true},
    {"crumble", true},
    {"points"},
    {"streak_lost"},
    {"food"},
    {"cause"},
    {"out", true},
    {"message"},
}};

inline constexpr std::uint8_t kNoCar = 0xFF;
inline constexpr float kHardestHit = 20;  // m/s, for a crash or a ram of full strength
inline constexpr std::uint16_t kByTheMode =
    1;  // the subject of a finish or a respawn that it orders

struct Event {
  std::uint32_t tick = 0;
  EventKind kind = EventKind::kGo;
  std::uint8_t car = kNoCar;
  std::uint16_t subject = 0;  // what it concerns: another car, an anchor, a tile, ...
  float strength = 0;         // from 0 to 1

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace hookline

#endif
