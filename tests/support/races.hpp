#ifndef HOOKLINE_SUPPORT_RACES_HPP
#define HOOKLINE_SUPPORT_RACES_HPP

#include <memory>
#include <string>

#include "sim/results.hpp"
#include "sim/simulation.hpp"
#include "toml/game_data.hpp"

namespace hookline::test {

using SetupPtr = std::shared_ptr<const Setup>;
using CoursePtr = std::shared_ptr<const Course>;

// The content of configs/.
const GameData& game_data();
CoursePtr course_of(Track track, const Tuning& tuning = game_data().tuning);
Track stage_track(std::string_view name);

// The modes that are scripts, each with its own stage.
struct ModeOnStage {
  const char* mode;
  const char* stage;
};
inline constexpr std::array<ModeOnStage, 6> kScriptedModes{{{"elimination", "gauntlet"},
                                                            {"time_trial", "ribbon"},
                                                            {"team_race", "canyon"},
                                                            {"battle", "colosseum"},
                                                            {"flags", "forts"},
                                                            {"football", "stadium"}}};

struct Field {
  std::string mode = "race";
  std::size_t cars = 8;
  Difficulty difficulty = Difficulty::kHard;
  std::uint64_t seed = 1;
  int laps = 0;
  std::uint32_t mechanics_off = 0;
  std::vector<std::string> vehicles;  // taken in turn; the mode's if empty
};

RaceOptions options_of(const Field& field);
SetupPtr setup_of(const CoursePtr& course, const Field& field);
Outcome run_bots(const SetupPtr& setup);

// Inputs that change a few times a second, like a player mashing every control.
class Monkey {
 public:
  Monkey(std::size_t seats, std::uint64_t seed) : random_{seed}, inputs_(seats, kAutopilot) {}

  // `autopilot_share` of the changes hand the seat to its bot, which gets it round the course.
  std::span<const Input> next(float autopilot_share);

 private:
  Random random_;
  std::vector<Input> inputs_;
};

}  // namespace hookline::test

#endif
