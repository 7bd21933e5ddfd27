#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <map>

#include "support/races.hpp"

namespace hookline::test {
namespace {

constexpr int kPairs = 40;

// Two bots in the same vehicle and with the same ability, taking turns on pole.
int wins_of(Difficulty better, Difficulty worse, const CoursePtr& course, const std::string& mode) {
  int wins = 0;
  for (int pair = 0; pair < kPairs; ++pair) {
    RaceOptions options =
        setup_of(course, {mode, 2, worse, static_cast<std::uint64_t>(pair + 1)})->options;
    options.entrants[1].vehicle = options.entrants[0].vehicle;
    options.entrants[1].ability = options.entrants[0].ability;
    options.entrants[pair % 2].difficulty = better;
    options.grid = {0, 1};
    wins +=
        run_bots(std::make_shared<const Setup>(course, options)).results.front().seat == pair % 2
            ? 1
            : 0;
  }
  return wins;
}

}  // namespace

TEST_CASE("hard beats normal and normal beats easy on every stage", "[difficulty]") {
  for (const Stage& stage : game_data().stages) {
    const CoursePtr course = course_of(stage.build());
    for (const std::string& mode : stage.modes) {
      const int hard = wins_of(Difficulty::kHard, Difficulty::kNormal, course, mode);
      const int normal = wins_of(Difficulty::kNormal, Difficulty::kEasy, course, mode);
      fmt::print("{} on {}: hard wins {} and normal {} of {}\n", mode, stage.name, hard, normal,
                 kPairs);
      CAPTURE(stage.name, mode);
      CHECK(hard >= kPairs * 9 / 10);
      CHECK(normal >= kPairs * 9 / 10);
    }
  }
}

TEST_CASE("a courier that grapples clearly beats one that does not", "[difficulty]") {
  const CoursePtr course = course_of(stage_track("ruins"));
  RaceOptions options = options_of({"delivery", 1});
  Tuning timid = game_data().tuning;
  timid.skills.back().daring = 0;  // it still swings over the gap, or it could not finish at all
  const Result with = run_bots(std::make_shared<const Setup>(course, options)).results.front();
  const Result without =
      run_bots(std::make_shared<const Setup>(course_of(course->track, timid), options))
          .results.front();
  fmt::print("delivery: {:.1f} s with the grapple, {:.1f} s without\n", with.time_s,
             without.time_s);
  CHECK(without.finished);
  CHECK(with.time_s < 0.9 * without.time_s);
  CHECK(with.score > without.score);
}

TEST_CASE("a good delivery earns four stars on the long stage, and five on the short one",
          "[difficulty]") {
  const auto [stage, stars] = GENERATE(table<std::string, int>({{"ruins", 4}, {"souk", 5}}));
  CHECK(run_bots(setup_of(course_of(stage_track(stage)), {"delivery", 1})).results.front().stars ==
        stars);
}

// All have the same vehicle and ability, which go round from race to race.
TEST_CASE("among equal bots, no seat wins over a fifth of the races and no slot over 40%",
          "[grid]") {
  constexpr int kRaces = 400;
  constexpr std::size_t kCars = 8;
  for (const Stage& stage : game_data().stages) {
    if (std::ranges::find(stage.modes, "race") == stage.modes.end()) continue;
    const CoursePtr course = course_of(stage.build());
    std::array<int, kCars> by_seat{};
    std::array<int, kCars> by_slot{};
    for (std::uint64_t seed = 1; seed <= kRaces; ++seed) {
      RaceOptions options = setup_of(course, {"race", kCars, Difficulty::kHard, seed})->options;
      std::ranges::fill(options.entrants, Entrant(options.entrants.front()));
      const int winner =
          run_bots(std::make_shared<const Setup>(course, options)).results.front().seat;
      ++by_seat.at(winner);
      ++by_slot.at(options.grid[winner]);
    }
    fmt::print("{}: wins by seat {}; by slot {}\n", stage.name, fmt::join(by_seat, " "),
               fmt::join(by_slot, " "));
    CAPTURE(stage.name);
    CHECK(std::ranges::max(by_seat) <= kRaces / 5);
    CHECK(std::ranges::max(by_slot) <= kRaces * 2 / 5);
  }
}

TEST_CASE("each kart wins some races, and none more than a quarter", "[karts]") {
  constexpr int kSeeds = 24;
  const Tuning& tuning = game_data().tuning;
  std::map<std::string, int> wins;
  for (const VehicleSpec* kart : vehicles_for(tuning, tuning.modes.front())) wins[kart->name] = 0;
  REQUIRE(wins.size() == 12);
  int races = 0;
  for (const Stage& stage : game_data().stages) {
    if (std::ranges::find(stage.modes, "race") == stage.modes.end()) continue;
    const CoursePtr course = course_of(stage.build());
    for (std::uint64_t seed = 1; seed <= kSeeds; ++seed, ++races) {
      ++wins[run_bots(setup_of(course, {"race", wins.size(), Difficulty::kHard, seed}))
                 .results.front()
                 .vehicle];
    }
  }
  for (const auto& [kart, count] : wins) {
    fmt::print("{} won {} of {}\n", kart, count, races);
    CAPTURE(kart);
    CHECK(count > 0);
    CHECK(count * 4 <= races);
  }
}

}  // namespace hookline::test
