#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "support/races.hpp"

namespace hookline::test {
namespace {

constexpr std::uint64_t kModeSeeds = 20;

// Four hard bots and four easy ones in the same kart. With teams, each kind is one.
SetupPtr mixed_field(const CoursePtr& course, const char* mode, std::uint64_t seed) {
  const SetupPtr dealt = setup_of(course, {.mode = mode, .seed = seed, .vehicles = {"scout"}});
  RaceOptions options = dealt->options;
  for (std::size_t seat = 0; seat < dealt->seat_count(); ++seat) {
    const std::size_t side = dealt->outline.teams.empty() ? seat : dealt->cars[seat].team;
    if ((side + seed) % 2 == 0) options.entrants[seat].difficulty = Difficulty::kEasy;
  }
  return std::make_shared<const Setup>(course, options);
}

}  // namespace

TEST_CASE("bots play each scripted mode to its end, and score", "[modes]") {
  const auto [mode, stage] = GENERATE(from_range(kScriptedModes));
  const CoursePtr course = course_of(stage_track(stage));
  for (const Difficulty difficulty : {Difficulty::kEasy, Difficulty::kNormal, Difficulty::kHard}) {
    double scored = 0;
    std::uint64_t goalless = 0;
    std::uint64_t swings = 0;
    std::uint64_t ticks = 0;
    for (std::uint64_t seed = 1; seed <= kModeSeeds; ++seed) {
      CAPTURE(mode, difficulty, seed);
      const SetupPtr setup = setup_of(course, {mode, 2 + seed % 4 * 2, difficulty, seed});
      const RaceState end =
          race_bots(setup, [&](auto /*inputs*/, const auto& /*state*/, auto events) {
            swings += std::ranges::count(events, EventKind::kHookFired, &Event::kind);
          });
      const Outcome outcome = outcome_of(*setup, end);
      CHECK(std::ranges::all_of(outcome.results, &Result::finished));
      ticks += outcome.ticks;
      for (const TeamResult& team : outcome.teams) scored += team.score.value_or(0);
      if (!outcome.teams.empty() && outcome.teams[0].score == 0) ++goalless;
    }
    CAPTURE(mode, difficulty);
    CHECK(goalless <= (difficulty == Difficulty::kEasy ? 2 : 0));
    if (course->track.is_arena() && difficulty == Difficulty::kHard) CHECK(swings > 0);
    fmt::print("{} {}: {} s, {:.1f} scored and {} swings a race\n", mode,
               static_cast<int>(difficulty), ticks / kTickRate / kModeSeeds, scored / kModeSeeds,
               swings / kModeSeeds);
  }
}

TEST_CASE("in each scripted mode, hard bots beat easy ones in nine pairs of ten", "[modes]") {
  const auto [mode, stage] = GENERATE(from_range(kScriptedModes));
  const CoursePtr course = course_of(stage_track(stage));
  int pairs = 0;
  int won = 0;
  for (std::uint64_t seed = 1; seed <= 3 * kModeSeeds; ++seed) {
    const SetupPtr setup = mixed_field(course, mode, seed);
    const std::vector results = run_bots(setup).results;
    const auto is_hard = [&](const Result& result) {
      return setup->options.entrants[result.seat].difficulty == Difficulty::kHard;
    };
    for (const Result& hard : results) {
      for (const Result& easy : results) {
        if (!is_hard(hard) || is_hard(easy)) continue;
        ++pairs;
        if (hard.place < easy.place && (hard.rank == 0 || hard.rank < easy.rank)) ++won;
      }
    }
  }
  fmt::print("{}: hard wins {} of {} pairs\n", mode, won, pairs);
  CAPTURE(mode);
  CHECK(won >= 0.9 * pairs);
}

}  // namespace hookline::test
