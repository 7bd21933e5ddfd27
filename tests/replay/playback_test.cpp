
#include "analysis/ghost.hpp"
#include "analysis/pose_playback.hpp"
#include "oval_race.hpp"

namespace hookline::test {

TEST_CASE_METHOD(OvalRace, "poses play as the race went, also across a respawn") {
  const Recording recording(file);
  PosePlayback playback(recording, game_data().tuning);
  float total_error = 0;
  for (std::uint32_t ticks = 1; ticks < recording.ticks(); ++ticks) {
    playback.step();
    for (std::size_t seat = 0; seat < 4; ++seat) {
      const Car& shown = playback.state().cars[seat];
      const Car& real = states[ticks].cars[seat];
      const float error = length(shown.body.position - real.body.position);
      total_error += error;
      if (seat != 1 || ticks <= kRespawnTick || ticks > kRespawnTick + kTicksPerPose) {
        REQUIRE(error < 1);
      }
      REQUIRE(playback.setup()->laps_done(shown) == setup->laps_done(real));
    }
  }
  CHECK(total_error / 4 / static_cast<float>(recording.ticks()) < 0.02F);
  const Outcome standings = LapRecord(recording).standings();
  for (const Result& real : recording.outcome()->results) {
    CHECK(result_of(standings, real.seat).place == real.place);
    CHECK(result_of(standings, real.seat).time_s == Approx(real.time_s).margin(kTickSeconds));
    CHECK(result_of(standings, real.seat).best_lap_s ==
          Approx(real.best_lap_s).margin(kTickSeconds));
  }
}

TEST_CASE("poses play an open road with hunters") {
  const Recording recording(HOOKLINE_FIXTURES "/format-1.hlr");
  PosePlayback playback(recording, game_data().tuning);
  playback.seek(601);
  REQUIRE(playback.state().cars.size() > recording.options().entrants.size());
  CHECK(playback.state().cars.back().body.position ==
        recording.block_at(600).poses_after(600).back().pose.position);
}

TEST_CASE_METHOD(OvalRace,
                 "a ghost keeps level with the car that drove it, and leads a slower one") {
  const Recording recording(file);
  const Ghost second_lap(recording, 0, 2);
  const Ghost usual(recording, 0, 0);
  for (const RaceState& state : states) {
    const Car& car = state.cars[0];
    if (setup->laps_done(car) > 1 || length(car.body.velocity) < 10) continue;
    const Ghost::Sighting seen =
        (setup->laps_done(car) == 0 ? usual : second_lap).against(*setup, car, state.clock.tick);
    REQUIRE(length(seen.motion.pose.position - car.body.position) < 1);
    REQUIRE(seen.lead == Approx(0).margin(0.05));
  }
  CHECK(usual.against(*setup, states[700].cars[0], 760).lead == Approx(1).margin(0.05));
  CHECK(Ghost(recording, {}, 0).name() == "=1+1");
  CHECK_THROWS_WITH(Ghost(recording, 0, 4), Contains("does not complete lap 4"));
  CHECK(usual.fits(setup->track()));
  CHECK_THROWS_WITH(usual.check_fits(stage_track("meadow")), Contains("another road"));
}

}  // namespace hookline::test
