#ifndef HOOKLINE_CLIENT_COACH_HPP
#define HOOKLINE_CLIENT_COACH_HPP

#include <optional>

#include "sim/setup.hpp"

namespace hookline {

struct Lesson {
  enum Kind {
    kRespawn,
    kGrapple,
    kJump,
    kHandbrake,
    kAccelerate,
    kSteer,
    kItem,
    kAbility,
    kAttack,
    kSprint,
    kDrift
  };

  std::string_view name;
  int practice = 0;  // times that a player must do it before its hints stop
};

// The most pressing first.
inline constexpr std::array<Lesson, 11> kLessons{{{"respawn", 0},
                                                  {"grapple", 12},
                                                  {"jump", 6},
                                                  {"handbrake", 6},
                                                  {"accelerate", 2},
                                                  {"steer", 4},
                                                  {"item", 4},
                                                  {"ability", 2},
                                                  {"attack", 2},
                                                  {"sprint", 2},
                                                  {"drift", 3}}};

// Controls stand in braces in its words: {accelerate}, {brake}, {steer}, {grapple} and so on.
struct Hint {
  Lesson::Kind lesson = Lesson::kRespawn;
  std::string words;
  bool is_urgent = false;  // it must be done this instant
};

// Watches one player, and says what to do at the moment of need, until they have learnt it.
class Coach {
 public:
  // Call it at least every few ticks of a race.
  std::optional<Hint> advise(const Setup& setup, const RaceState& state, std::uint8_t seat);
  bool has_learnt(Lesson::Kind lesson) const {
    return lesson != Lesson::kRespawn && practised.at(lesson) >= kLessons.at(lesson).practice;
  }

  std::array<int, kLessons.size()> practised{};

 private:
  void watch(const Setup& setup, const Car& car, std::uint8_t seat, std::uint32_t ticks);

  std::array<std::uint32_t, kLessons.size()> ticks_doing_{};
  std::uint32_t ticks_stuck_ = 0;
  std::uint32_t last_tick_ = 0;
  Powers last_powers_;
};

// The controls that a seat has a use for, each with what it does.
std::vector<std::string> briefing(const Setup& setup, std::size_t seat);

}  // namespace hookline

#endif
