#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <set>

#include "support/races.hpp"

namespace hookline::test {
namespace {

constexpr std::uint64_t kSeeds = 20;

struct Usage {
  std::set<std::size_t> powers;
  std::set<std::size_t> rails;
  std::set<std::size_t> anchors;
  std::set<std::size_t> shortcuts;
  int respawns = 0;
  int laps = 0;

  void watch(const Setup& setup, const RaceState& state, std::span<const Event> events) {
    for (const Event& event : events) {
      if (event.kind == EventKind::kPowerUsed) powers.insert(event.subject);
      if (event.kind == EventKind::kGrinding) rails.insert(event.subject);
      if (event.kind == EventKind::kRopeTension) anchors.insert(event.subject);
    }
    const std::uint16_t shortcut = setup.route()[state.cars.front().progress.spot.node].shortcut;
    if (shortcut != kNone) shortcuts.insert(shortcut);
  }
};

void race_every_difficulty(const CoursePtr& course, const std::string& mode, Usage& usage) {
  for (const Difficulty difficulty : {Difficulty::kEasy, Difficulty::kNormal, Difficulty::kHard}) {
    for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
      const SetupPtr setup = setup_of(course, {mode, 8, difficulty, seed});
      const RaceState end =
          race_bots(setup, [&](auto /*inputs*/, const RaceState& state, auto events) {
            usage.watch(*setup, state, events);
          });
      double time_before = 0;
      for (const Result& result : outcome_of(*setup, end).results) {
        CAPTURE(mode, difficulty, seed, result.name);
        CHECK(result.finished);
        if (setup->outline.ranking.size() == 1)
          CHECK(result.time_s >= std::exchange(time_before, result.time_s));
        usage.respawns += result.respawns;
        usage.laps += result.laps;
      }
    }
  }
}

}  // namespace

TEST_CASE("bots finish every stage in each of its modes, and use everything on the way",
          "[stages]") {
  std::set<std::size_t> powers;
  for (const Stage& stage : game_data().stages) {
    CAPTURE(stage.name);
    const CoursePtr course = course_of(stage.build());
    if (course->track.is_arena()) continue;
    Usage usage;
    for (const std::string& mode : stage.modes) race_every_difficulty(course, mode, usage);
    fmt::print("{}: {} respawns in {} laps\n", stage.name, usage.respawns, usage.laps);
    CHECK(usage.rails.size() == course->track.rails.size());
    CHECK(usage.anchors.size() == course->track.anchors.size());
    CHECK(usage.shortcuts.size() == course->track.shortcuts.size());
    powers.merge(usage.powers);
  }
  CHECK(powers.size() == game_data().tuning.powers.size());
}

TEST_CASE("every stage takes 1 car and a full grid", "[stages]") {
  for (const Stage& stage : game_data().stages) {
    const CoursePtr course = course_of(stage.build());
    CHECK(course->track.grid.size() == (course->track.is_arena() ? 16 : kMaxSeats));
    for (const std::size_t cars : {std::size_t{1}, course->track.grid.size()}) {
      CAPTURE(stage.name, cars);
      CHECK(run_bots(setup_of(course, {stage.modes.front(), cars, Difficulty::kNormal}))
                .results.back()
                .finished);
    }
  }
}

TEST_CASE("every vehicle model gets round a race stage", "[stages]") {
  const CoursePtr course = course_of(stage_track("touge"));
  const Outcome outcome = run_bots(setup_of(
      course, {.cars = 10, .vehicles = {"scout", "buggy", "drifter", "courier", "rocket"}}));
  for (const Result& result : outcome.results) {
    CAPTURE(result.vehicle);
    CHECK(result.finished);
    CHECK(result.respawns <= 1);
  }
}

}  // namespace hookline::test
