#include <nlohmann/json.hpp>

#include "analysis/diff.hpp"
#include "base/named.hpp"
#include "oval_race.hpp"

namespace hookline::test {
namespace {

using nlohmann::json;

void leave_alone(RaceState& /*state*/, std::vector<Input>& /*inputs*/) {}

}  // namespace

TEST_CASE_METHOD(OvalRace, "diff names the first tick, car and field") {
  CHECK(replay({"diff", file, record("again.hlr", setup, leave_alone)}).code == 0);

  const std::string steered = record("steered.hlr", setup, [](RaceState& state, auto& inputs) {
    if (state.clock.tick == 777) inputs[1].steer ^= 64;
  });
  const Finished words = replay({"diff", file, steered});
  CHECK(words.code == 1);
  CHECK_THAT(words.out,
             Contains("tick 777, car 1 \"=1+1\", committed.steer") && Contains("body.spin.y"));
  const json found = json::parse(replay({"diff", file, steered, "--json"}).out);
  CHECK(std::tuple(found["tick"], found["car"], found["field"]) ==
        std::tuple(777, 1, "committed.steer"));
  CHECK(found["race"][0]["a"] == text(int{states[778].cars[1].committed.steer}));

  const std::string cut =
      scratch.write("cut.hlr", contents_of(file).substr(0, Recording(file).chunks()[9].offset));
  CHECK_THAT(replay({"diff", file, cut}).out,
             Contains("tick 420, ticks") && Contains("420, cut short"));
}

TEST_CASE_METHOD(OvalRace, "diff names the tuning that differs, and the first car that feels it") {
  Tuning tuning = game_data().tuning;
  tuning.vehicles[index_named(tuning.vehicles, "flea", "vehicle")].acceleration = 15;
  const RaceDiff found =
      diff(Recording(file), Recording(record("tuned.hlr", oval(tuning), leave_alone)));
  REQUIRE(found.setup.size() == 1);
  CHECK(std::tuple(found.setup[0].field, found.setup[0].a, found.setup[0].b) ==
        std::tuple("tuning.vehicle.flea.acceleration", "16.0", "15.0"));
  CHECK(found.tick == setup->go_tick);
  CHECK(found.race.front().car == 1);
}

TEST_CASE_METHOD(OvalRace,
                 "diff falls back on poses and keyframes for a race that does not verify") {
  const RaceDiff found = diff(Recording(file), Recording(record_glitch(1190)));
  CHECK(found.tick == 1190);
  CHECK_THAT(found.limit, Contains("glitch.hlr does not verify"));
  CHECK(found.race.front().car == 2);
  CHECK(found.race.back().source == "keyframe");
}

TEST_CASE_METHOD(OvalRace, "a change to any byte of a state is put down to one field") {
  RaceState state = states[700];
  state.projectiles.resize(1);
  const auto each_byte = [&](auto part_of) {
    for (std::size_t byte = 0; byte < sizeof(part_of(state)); ++byte) {
      RaceState other = state;
      reinterpret_cast<std::uint8_t*>(&part_of(other))[byte] ^= 0x80U;
      Differences found;
      Comparison(found, "state").states(state, other);
      REQUIRE(found.size() == 1);
    }
  };
  each_byte([](RaceState & whole) -> auto& { return whole.cars[3]; });
  each_byte([](RaceState & whole) -> auto& { return whole.clock; });
  each_byte([](RaceState & whole) -> auto& { return whole.projectiles[0]; });
}

}  // namespace hookline::test
