#ifndef HOOKLINE_SIM_MODES_OUTLINE_HPP
#define HOOKLINE_SIM_MODES_OUTLINE_HPP

// What a mode consists of, as plain data. It is all that a client knows of a mode, and enough to
// draw any.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/mode_state.hpp"
#include "track/track.hpp"

namespace hookline {

inline constexpr std::size_t kMaxTeams = 8;
inline constexpr std::size_t kMaxVariables = 16;  // of the race, of each team and of each car
inline constexpr std::size_t kMaxEntityVariables = 4;
inline constexpr std::size_t kMaxEntityKinds = 16;

struct NamedChoice {
  std::string_view name;
};

// A piece of a mode's state. One with a label is a counter, which players see.
struct Variable {
  enum Style : std::uint8_t { kNumber, kMeter, kPips, kTime, kCountdown, kMultiplier };

  std::string name;
  Value start;
  std::string label;
  Style style = kNumber;
  float max = 1;           // of a meter, pips or a multiplier
  bool is_public = false;  // a car's counter is seen by its rivals too

  friend bool operator==(const Variable&, const Variable&) = default;
};

inline constexpr std::array<NamedChoice, 6> kCounterStyles{
    {{"number"}, {"meter"}, {"pips"}, {"time"}, {"countdown"}, {"multiplier"}}};

struct Team {
  std::string name;
  std::uint32_t colour = 0;

  friend bool operator==(const Team&, const Team&) = default;
};

// Each key decides only where those before it tie.
struct RankKey {
  enum Kind : std::uint8_t { kCourse, kSurvival, kFinished, kBestLap, kHighest, kLowest };

  Kind kind = kCourse;
  std::size_t variable = 0;

  friend bool operator==(const RankKey&, const RankKey&) = default;
};

inline constexpr std::array<NamedChoice, 4> kRankKeys{
    {{"course"}, {"survival"}, {"finished"}, {"best_lap"}}};
inline constexpr std::array<NamedChoice, 4> kLayouts{
    {{"road"}, {"circuit"}, {"endless"}, {"arena"}}};

struct ModeOutline {
  // A race to the finish of any road, or of a circuit; laps without a finish; or no route at all.
  enum Layout : std::uint8_t { kRoad, kCircuit, kEndless, kArena };
  enum Scope : std::uint8_t { kOfRace, kOfTeam, kOfCar, kOfEntity };

  bool has_finish() const { return layout <= kCircuit; }
  // In ModeState::values, which has the race's variables, then each team's, then each seat's.
  std::size_t slot_of(Scope scope, std::size_t owner, std::size_t variable) const {
    return (scope > kOfRace ? variables[kOfRace].size() : 0) +
           (scope > kOfTeam ? teams.size() * variables[kOfTeam].size() : 0) +
           owner * variables[scope].size() + variable;
  }
  // The key that players would go by.
  RankKey main_key() const;
  // Why the mode cannot be played on a track, or nothing.
  std::string misfit_on(const Track& track) const;

  Layout layout = kRoad;
  bool is_scripted = false;
  bool has_slipstream = false;
  std::vector<Team> teams;
  std::array<std::vector<Variable>, 4> variables;  // by scope
  std::vector<EntityKind> entities;
  std::vector<std::string> zones;  // that it needs, and that players see

  // Of these, clients are told only the main key.
  std::vector<RankKey> ranking{{RankKey::kCourse}};
  std::vector<RankKey> team_ranking;
  std::vector<std::string> timers;

  friend bool operator==(const ModeOutline&, const ModeOutline&) = default;
};

}  // namespace hookline

#endif
