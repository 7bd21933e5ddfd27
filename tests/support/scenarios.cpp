#include "support/scenarios.hpp"

#include "support/shapes.hpp"

namespace hookline::test {
namespace {

Track with_every_mechanic(Track track) {
  for (const NamedMechanic& mechanic : kMechanics) track.mechanics |= mechanic.bit;
  return track;
}

}  // namespace

std::vector<Scenario> scenarios() {
  const auto scenario = [](std::string name, Track track, const Field& field) {
    return Scenario{std::move(name), setup_of(course_of(std::move(track)), field)};
  };
  const std::vector<std::string> models{"wedge", "buggy", "drifter", "courier", "rocket"};
  std::vector all{
      scenario("crossing", build_circuit("eight", awkward_shapes()[2].centre_line), {"race", 16}),
      scenario("desert", stage_track("desert"), {"race", 12, Difficulty::kHard, 2}),
      scenario("mars", stage_track("mars"), {"race", 12, Difficulty::kNormal, 3}),
      scenario("delivery", stage_track("ruins"), {"delivery", 8, Difficulty::kHard, 4}),
      scenario("drift", stage_track("touge"), {"drift", 8, Difficulty::kHard, 5}),
      scenario("rocket", stage_track("skyway"), {"rocket", 8, Difficulty::kNormal, 6}),
      scenario("everything", with_every_mechanic(stage_track("neon")),
               {"race", 10, Difficulty::kHard, 7, 2, 0, models}),
  };
  for (const auto [mode, stage] : kScriptedModes) {
    all.push_back(scenario(mode, stage_track(stage), {mode, 8, Difficulty::kHard, all.size()}));
  }
  return all;
}

ScenarioInputs::ScenarioInputs(const Setup& setup, std::uint32_t tick)
    : monkey_(setup.seat_count() / 2, setup.options.seed), inputs_(setup.seat_count(), kAutopilot) {
  while (tick-- > 0) next();
}

std::span<const Input> ScenarioInputs::next() {
  const std::span wild = monkey_.next(0.7F);
  for (std::size_t i = 0; i < wild.size(); ++i) inputs_[2 * i] = wild[i];
  return inputs_;
}

std::uint64_t run_to_end(const SetupPtr& setup, RaceState state) {
  Simulation simulation(setup);
  ScenarioInputs inputs(*setup, state.clock.tick);
  std::uint64_t hash = 0;
  while (state.clock.tick < Scenario::kTicks && !state.over()) {
    const std::uint64_t events = checksum(bytes_of(simulation.step(state, inputs.next())));
    hash = Random{hash}.next() ^ hash_of(state) ^ events;
  }
  return hash;
}

}  // namespace hookline::test
