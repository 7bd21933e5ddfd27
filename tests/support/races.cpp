#include "support/races.hpp"

#include "base/named.hpp"

namespace hookline::test {

const GameData& game_data() {
  static const GameData data = read_game_data(std::array{std::filesystem::path(HOOKLINE_CONFIGS)});
  return data;
}

CoursePtr course_of(Track track, const Tuning& tuning) {
  return std::make_shared<const Course>(std::move(track), std::make_shared<const Tuning>(tuning));
}

Track stage_track(std::string_view name) {
  return game_data().stages[index_named(game_data().stages, name, "stage")].build();
}

RaceOptions options_of(const Field& field) {
  RaceOptions options{field.mode, field.laps, field.seed, field.mechanics_off};
  add_bots(options, field.cars, field.difficulty);
  for (std::size_t seat = 0; seat < field.cars && !field.vehicles.empty(); ++seat) {
    options.entrants[seat].vehicle = field.vehicles[seat % field.vehicles.size()];
  }
  return options;
}

SetupPtr setup_of(const CoursePtr& course, const Field& field) {
  return std::make_shared<const Setup>(course, options_of(field));
}

Outcome run_bots(const SetupPtr& setup) {
  return outcome_of(
      *setup, race_bots(setup, [](auto /*inputs*/, const auto& /*state*/, auto /*events*/) {}));
}

std::span<const Input> Monkey::next(float autopilot_share) {
  for (Input& input : inputs_) {
    if (!random_.chance(0.05F)) continue;
    input = {static_cast<std::int8_t>(random_.next()),
             static_cast<std::int8_t>(random_.chance(0.6F) ? 127 : random_.next()),
             static_cast<std::uint16_t>(random_.below(Input::kRespawn)),
             static_cast<std::uint16_t>(random_.next())};
    if (random_.chance(0.01F)) input.hold(Input::kRespawn);
    if (random_.chance(autopilot_share)) input = kAutopilot;
  }
  return inputs_;
}

}  // namespace hookline::test
