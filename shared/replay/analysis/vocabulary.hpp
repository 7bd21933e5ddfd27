#ifndef HOOKLINE_ANALYSIS_VOCABULARY_HPP
#define HOOKLINE_ANALYSIS_VOCABULARY_HPP

// What the replay tools call cars, buttons and the subjects of events.

#include "recording/recording.hpp"

namespace hookline {

struct NamedButton {
  std::string_view name;
  Input::Button bit;
};

inline constexpr std::array<NamedButton, 8> kButtons{{{"drift", Input::kDrift},
                                                      {"item", Input::kItem},
                                                      {"ability", Input::kAbility},
                                                      {"grapple", Input::kGrapple},
                                                      {"jump", Input::kJump},
                                                      {"sprint", Input::kSprint},
                                                      {"attack", Input::kAttack},
                                                      {"respawn", Input::kRespawn}}};

// An entrant's name, or such as "Hunter 2".
std::string car_name(const RaceOptions& options, std::size_t car);
// By name or, failing that, by number. Refuses a name that two entrants share.
std::size_t seat_named(const RaceOptions& options, std::string_view name_or_number);

inline std::string_view name_of(EventKind kind) {
  return kEventKinds[static_cast<std::size_t>(kind)].name;
}

std::string_view name_of(SeatChange::Kind kind);

// Since "go", of the state after that many ticks.
inline double race_seconds(const Recording& recording, double ticks) {
  return (ticks - recording.go_tick()) / kTickRate;
}

class SubjectNames {
 public:
  explicit SubjectNames(const Recording& recording);

  // Of a car or a power. Empty for other subjects.
  std::string of(const Event& event) const;
  const std::vector<std::string>& powers() const { return powers_; }

 private:
  const Recording& recording_;
  std::vector<std::string> powers_;
};

}  // namespace hookline

#endif
