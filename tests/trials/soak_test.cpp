#include <catch2/catch.hpp>

#include "support/races.hpp"

namespace hookline::test {
namespace {

// Below it a car has fallen through the world, and beyond it one has flown away.
void check_in_the_world(const Setup& setup, const Car& car) {
  const Vec3 apart =
      car.body.position -
      (setup.track().is_arena() ? Vec3{} : setup.route()[car.progress.spot.node].position);
  if (!(apart.y > -setup.tuning->race.fall_depth - 60 && length(apart) < 400)) {
    FAIL("a car is " << length(apart) << " m from the road");
  }
}

}  // namespace

TEST_CASE("a million ticks of random inputs break nothing", "[soak]") {
  constexpr std::uint32_t kLongestRace = 25'000;
  const ModeSpec& spec =
      game_data().tuning.modes[GENERATE(range<std::size_t>(0, game_data().tuning.modes.size()))];
  const std::string& mode = spec.name;
  const std::uint32_t wanted_ticks = spec.script.file.empty() ? 1'000'000 : 150'000;
  std::vector<CoursePtr> courses;
  for (const Stage& stage : game_data().stages) {
    if (std::ranges::count(stage.modes, mode) != 0) courses.push_back(course_of(stage.build()));
  }
  std::uint32_t ticks = 0;
  for (std::uint64_t seed = 1; ticks < wanted_ticks && !courses.empty(); ++seed) {
    Field field{mode, 3, Difficulty::kHard, seed};
    if (seed % 4 == 0) field.vehicles = {"buggy", "wedge", "rocket"};
    const SetupPtr setup = setup_of(courses[seed % courses.size()], field);
    Simulation simulation(setup);
    Monkey monkey(field.cars, seed);
    RaceState state = starting_state(*setup);
    const std::size_t most_bytes = save_state(state).size() + kMaxProjectiles * sizeof(Projectile) +
                                   (spec.script.file.empty() ? 0 : 2000);
    CAPTURE(mode, seed);
    // Purely random drivers stay near the start, so in some races bots help them along.
    for (; !state.over() && state.clock.tick < kLongestRace; ++ticks) {
      simulation.step(state, monkey.next(static_cast<float>(seed % 3) * 0.35F));
      for (const Car& car : state.cars) {
        check_car(*setup, car);
        check_in_the_world(*setup, car);
      }
      if (state.projectiles.size() > kMaxProjectiles) FAIL("there are too many projectiles");
    }
    CHECK(save_state(state).size() <= most_bytes);
    CHECK(hash_of(restore_state(*setup, save_state(state))) == hash_of(state));
  }
}

}  // namespace hookline::test
