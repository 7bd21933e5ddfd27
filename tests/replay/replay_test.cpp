#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/named.hpp"
#include "protocol/compression.hpp"
#include "protocol/recording_generated.h"
#include "replay/batch_verify.hpp"
#include "replay/branch.hpp"
#include "replay/diff.hpp"
#include "replay/ghost.hpp"
#include "replay/pose_playback.hpp"
#include "sim/ai/driver.hpp"
#include "support/process.hpp"
#include "support/recordings.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;
using nlohmann::json;

// Two laps of an oval, by a simulation that this one cannot follow: its hashes and keyframes are
// foreign, and so are its mode, its vehicles, its tuning's keys and one kind each of event and
// chunk.
constexpr const char* kOtherSimulation = HOOKLINE_FIXTURES "/other-simulation.hlr";

std::vector<std::string> split(const std::string& words, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(words + (separator == '\n' ? "" : std::string(1, separator)));
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::vector<json> json_lines(const std::string& words) {
  std::vector<json> rows;
  for (const std::string& line : split(words, '\n')) rows.push_back(json::parse(line));
  return rows;
}

Finished replay(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"hookline", "replay"});
  return run(arguments);
}

void leave_alone(RaceState& /*state*/, std::vector<Input>& /*inputs*/) {}

// Three laps of an oval. Seat 1 is a person, who drives as a bot would and respawns once.
struct OvalRace {
  static constexpr std::uint32_t kRespawnTick = 1004;

  static SetupPtr oval(const Tuning& tuning = game_data().tuning, std::uint64_t seed = 1) {
    RaceOptions options =
        options_of({.cars = 4, .seed = seed, .laps = 3, .vehicles = {"scout", "flea"}});
    options.entrants[1].name = "=1+1";
    options.entrants[1].is_bot = false;
    options.entrants[2].name = "<b>x</b>";
    return std::make_shared<const Setup>(course_of(build_circuit("oval", small_oval()), tuning),
                                         options);
  }

  template <class Meddle>
  std::string record(const std::string& name, const SetupPtr& race, Meddle meddle) const {
    DriverMemory memory;
    record_race(scratch.path(name), race, [&](RaceState& state) {
      std::vector inputs(4, kAutopilot);
      inputs[1] = drive(*race, state, 1, memory);
      if (state.clock.tick == kRespawnTick) inputs[1].hold(Input::kRespawn);
      meddle(state, inputs);
      return inputs;
    });
    return scratch.path(name);
  }

  // As a machine would record it on which one bit goes wrong.
  std::string record_glitch(std::uint32_t tick) const {
    return record("glitch.hlr", setup, [&](RaceState& state, auto& /*inputs*/) {
      if (state.clock.tick == tick) state.cars[2].body.velocity.x += 0.5F;
    });
  }

  template <class Change>
  std::string with_block(std::uint32_t tick, Change change) const {
    return rewrite_block(file, scratch.path("changed.hlr"), tick, change);
  }

  static FileVerdict verdict_on(const std::filesystem::path& path, std::size_t threads = 2) {
    FileVerdict kept;
    verify_files(std::span(&path, 1), threads,
                 {[&](const FileVerdict& result) { kept = result; }, [](BatchProgress) {}});
    if (kept.failure) std::rethrow_exception(kept.failure);
    return kept;
  }

  BranchOutcomes what_if(std::uint32_t tick, const std::string& changes,
                         const std::string& keep = "") const {
    return branch(Recording(file), {tick, {TomlTable::parse(changes, "changes.toml")}, keep});
  }

  Scratch scratch;
  SetupPtr setup = oval();
  std::vector<RaceState> states;  // by the number of ticks
  std::string file = record(
      "race.hlr", setup, [this](RaceState& state, auto& /*inputs*/) { states.push_back(state); });
};

const Result& result_of(const Outcome& outcome, int seat) {
  return *std::ranges::find(outcome.results, seat, &Result::seat);
}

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

TEST_CASE_METHOD(OvalRace, "verify narrows a mismatch down to what was changed") {
  const auto expect = [](const FileVerdict& result, std::uint32_t tick, const char* cause,
                         std::size_t car, const char* field) {
    CHECK(result.verdict.ticks == tick);
    CHECK_THAT(result.diagnosis.cause, Contains(cause));
    REQUIRE_FALSE(result.diagnosis.clues.empty());
    CHECK(result.diagnosis.clues.front().car == car);
    CHECK_THAT(result.diagnosis.clues.front().field, Contains(field));
  };
  const FileVerdict input =
      verdict_on(with_block(700, [](TickBlock& block) { block.inputs[40 * 4 + 1].throttle = -3; }));
  expect(input, 700, "An input was changed", 1, "committed.throttle");
  CHECK(input.diagnosis.clues.front().b == text(int{states[701].cars[1].committed.throttle}));

  expect(verdict_on(with_block(660, [](TickBlock& block) { block.poses[3].pose.position.y += 1; })),
         660, "Every hash agrees", 3, "body.position.y");
  expect(verdict_on(with_block(kRespawnTick,
                               [](TickBlock& block) {
                                 std::erase_if(block.events, [](const Event& event) {
                                   return event.kind == EventKind::kRespawn;
                                 });
                               })),
         kRespawnTick, "Every hash agrees", 1, "event");
  expect(verdict_on(record_glitch(1190)), 1190,
         "from the keyframe at tick 1200 the race verifies again", 2, "body.position");
  CHECK_THAT(
      verdict_on(with_block(60, [](TickBlock& block) { block.hashes[5] ^= 1; })).diagnosis.cause,
      Contains("agrees again from tick 66"));

  const auto with_payload = [&](ChunkTag tag, std::uint32_t tick, const Bytes& replacement) {
    return verdict_on(
        rewrite(file, scratch.path("changed.hlr"), [&](const Chunk& chunk, Bytes& payload) {
          if (chunk.tag == tag && chunk.tick == tick) payload = replacement;
        }));
  };
  flatbuffers::FlatBufferBuilder builder;
  states[600].cars[3].powers.charge += 0.25F;
  expect(with_payload(kKeyframeChunk, 600,
                      compress(finished(
                          builder, fb::CreateKeyframe(
                                       builder, builder.CreateVector(save_state(states[600])))))),
         600, "the keyframe itself", 3, "powers.charge");
  builder.Clear();
  Outcome outcome = Recording(file).outcome().value();
  outcome.results[2].time_s -= 1;
  expect(with_payload(kOutcomeChunk, outcome.ticks,
                      compress(finished(builder, store(builder, outcome)))),
         outcome.ticks, "the results themselves", outcome.results[2].seat, "time_s");

  Tuning tuning = game_data().tuning;
  tuning.vehicles[0].top_speed += 1;
  CHECK_THAT(
      with_payload(kCourseChunk, 0, PackedCourse(oval(tuning)->course).bytes).diagnosis.cause,
      Contains("the setup was changed"));
}

TEST_CASE_METHOD(OvalRace,
                 "many files get the same verdicts, in their order, on any number of threads") {
  record("twice.hlr", setup, [](RaceState& state, auto& /*inputs*/) {
    if (state.clock.tick == 1190 || state.clock.tick == 1201) state.cars[0].body.spin.y += 1;
  });
  scratch.write("sub/notes.hlr", "no recording");
  const Finished one = replay({"verify", scratch.folder(), kOtherSimulation, file, "-j", "1"});
  CHECK(one.code == 2);
  CHECK_THAT(one.err, Contains("notes.hlr: this is not") && Contains("simulation version 0") &&
                          Contains("2 of 5 files verify"));
  CHECK_THAT(one.out, Catch::StartsWith(file + ": verified") &&
                          Contains("twice.hlr: MISMATCH at tick 1190"));
  for (const char* threads : {"2", "9"}) {
    CHECK(replay({"verify", scratch.folder(), kOtherSimulation, file, "-j", threads}).out ==
          one.out);
  }
}

TEST_CASE_METHOD(OvalRace, "an export holds the states of its range, and names stay text") {
  const std::vector rows = json_lines(
      replay({"export", file, "--format", "jsonl", "--from", "1000", "--to", "1009"}).out);
  std::size_t samples = 0;
  for (const json& row : rows) {
    if (row["type"] != "telemetry") continue;
    const Car& car = states[row["tick"].get<std::size_t>() + 1].cars[row["car"]];
    CHECK(Vec3{row["x"], row["y"], row["z"]} == car.body.position);
    CHECK(row["place"] == car.progress.place);
    ++samples;
  }
  CHECK(samples == 40);
  CHECK(std::ranges::count_if(rows, [](const json& row) {
          return row.value("event", "") == "respawn" && row["name"] == "=1+1" &&
                 row["tick"] == kRespawnTick;
        }) == 1);

  CHECK(replay({"export", file, "--car", "=1+1", "--every", "500", "-o", scratch.path("out.csv")})
            .code == 0);
  const std::vector lines = split(contents_of(scratch.path("out.csv")), '\n');
  CHECK_THAT(lines.at(1), Catch::StartsWith("telemetry,0,-2.9833,1,'=1+1,"));
  for (const std::string& line : lines) {
    REQUIRE(split(line, ',').size() == split(lines[0], ',').size());
  }

  CHECK_THAT(replay({"export", file, "--from", "999999"}).err, Contains("there is no tick 999999"));
  CHECK_THAT(replay({"export", file, "--car", "Nobody"}).err,
             Contains("there is no car \"Nobody\""));
  CHECK_THAT(replay({"export", file, "-o", file}).err, Contains("not replaced"));
  CHECK_THAT(replay({"export", file, "-o", "/dev/full"}).err, Contains("No space left"));
  CHECK_THAT(replay({"export", record_glitch(50)}).err,
             Contains("does not verify at tick 50; --poses"));
}

TEST_CASE_METHOD(OvalRace, "a report has every part, loads nothing, and names stay text") {
  const std::string page = replay({"report", file}).out;
  CHECK_THAT(page, Contains("Map with driven lines") && Contains("Positions by lap") &&
                       Contains("Speed of =1+1") && Contains("<td>respawn") &&
                       Contains("&#60;b&#62;x&#60;/b&#62;"));
  for (const char* absent : {"<b>", "<script", "src=", "href=", "url(", " nan", "-nan", "inf"}) {
    CHECK_THAT(page, !Contains(absent));
  }
}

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

TEST_CASE("a recording of another simulation version lists, exports, reports and plays") {
  const json info = json::parse(replay({"info", kOtherSimulation, "--json"}).out);
  CHECK(info["simulation_version"] == 0);
  CHECK(info["results"][0]["vehicle"] == "trike");

  const Finished exported = replay({"export", kOtherSimulation, "--format", "jsonl"});
  CHECK_THAT(exported.err, Contains("comes from the poses"));
  const std::vector rows = json_lines(exported.out);
  CHECK(std::ranges::count_if(
            rows, [](const json& row) { return row.value("event", "") == "finish"; }) == 3);
  CHECK(std::ranges::any_of(rows, [](const json& row) {
    return row.value("name", "") == "=1+1" && row.value("lap", 0) == 2 &&
           row.value("speed", 0.0) > 25 && row.contains("steer");
  }));
  CHECK_THAT(replay({"report", kOtherSimulation}).out, Contains("Speed of &#60;b&#62;x"));
  CHECK(replay({"diff", kOtherSimulation, kOtherSimulation}).code == 0);
  CHECK_THAT(replay({"branch", kOtherSimulation}).err, Contains("simulation version 0"));

  const Recording recording(kOtherSimulation);
  PosePlayback playback(recording, game_data().tuning);
  playback.seek(recording.ticks());
  CHECK(playback.state().order.front() == info["results"][0]["seat"]);
  CHECK(playback.state().cars[1].finished());
  CHECK(Ghost(recording, {}, 0).name() == "=1+1");

  const Scratch scratch;
  const std::string cut = scratch.write(
      "cut.hlr", contents_of(kOtherSimulation).substr(0, recording.chunks()[35].offset));
  const json standings = json::parse(replay({"info", cut, "--json"}).out)["results"];
  CHECK(std::tuple(standings.size(), standings[0]["laps"], standings[0]["finished"]) ==
        std::tuple(3, 1, false));
}

TEST_CASE("poses play an open road with hunters") {
  const Recording recording(HOOKLINE_FIXTURES "/format-1.hlr");
  PosePlayback playback(recording, game_data().tuning);
  playback.seek(601);
  REQUIRE(playback.state().cars.size() > recording.options().entrants.size());
  CHECK(playback.state().cars.back().body.position ==
        recording.block_at(600).poses_after(600).back().pose.position);
}

TEST_CASE_METHOD(OvalRace, "a branch without changes is the same race, from any tick") {
  const Outcome outcome = Recording(file).outcome().value();
  for (const std::uint32_t tick : {0U, 600U, 1234U, outcome.ticks}) {
    const BranchOutcomes outcomes = what_if(tick, "", scratch.path("same.hlr"));
    CHECK((outcomes.original == outcome && outcomes.branch == outcome && !outcomes.parting_tick));
    CHECK(diff(Recording(file), Recording(scratch.path("same.hlr"))).is_empty());
  }
}

TEST_CASE_METHOD(OvalRace,
                 "a branch with other tuning is a recording, which verifies and branches again") {
  const std::uint32_t tick = GENERATE(0U, 600U, 777U);
  const std::string kept = scratch.path("slow.hlr");
  const BranchOutcomes slow = what_if(tick, "vehicle.scout.top_speed = 15", kept);
  CHECK(result_of(slow.branch, 0).time_s > result_of(slow.original, 0).time_s + 10);
  CHECK(slow.blind_seats == std::vector<std::size_t>{1});
  CHECK(what_if(tick, "vehicle.scout.top_speed = 15").branch == slow.branch);

  const Recording recording(kept);
  CHECK(verify(recording).mismatch.empty());
  const RaceDiff found = diff(Recording(file), recording);
  CHECK((found.tick == slow.parting_tick && found.tick >= tick &&
         found.tick <= std::max(tick, setup->go_tick) + 2 * kTickRate));
  CHECK(found.setup.at(0).tick.value_or(0) == tick);

  CHECK(branch(recording, {300}).branch == slow.branch);
  const WhatIf undone{
      tick, {TomlTable::parse("vehicle.scout.top_speed = 33", "")}, scratch.path("undone.hlr")};
  branch(recording, undone);
  CHECK(verify(Recording(undone.record)).mismatch.empty());
  CHECK(Recording(undone.record).outcome() == slow.original);
}

TEST_CASE_METHOD(OvalRace,
                 "a branch with other inputs changes only the controls and ticks that it names") {
  const std::string kept = scratch.path("braked.hlr");
  const json outcomes =
      json::parse(replay({"branch", file, "--at", "500", "--autopilot", "=1+1", "--input",
                          "seat=0, from=510, to=809, throttle=-1, buttons=['drift']", "--record",
                          kept, "--json"})
                      .out);
  CHECK(outcomes["parting_tick"] == 500);
  CHECK(outcomes["blind_seats"].empty());
  CHECK(outcomes["branch"]["results"][3]["seat"] == 0);
  const Recording recording(kept);
  const auto input = [&](std::uint32_t tick, std::size_t seat) {
    return recording.block_at(tick).inputs_at(tick)[seat];
  };
  CHECK(
      (input(509, 0) == kAutopilot && input(810, 0) == kAutopilot && input(499, 1) != kAutopilot));
  CHECK((input(510, 0).throttle == -127 && input(809, 0).buttons == Input::kDrift));
}

TEST_CASE_METHOD(OvalRace, "a branch refuses what it cannot do, by name") {
  CHECK_THROWS_WITH(what_if(9, "vehicle.scout.top_sped = 1"),
                    Contains("changes.toml:1") && Contains("top_sped"));
  CHECK_THROWS_WITH(what_if(9, "race.countdown = 1"),
                    Contains("the countdown can change only from tick 0"));
  CHECK_THROWS_WITH(what_if(9, "mode.race.mechanics = []"), Contains("whether there are items"));
  CHECK_THROWS_WITH(what_if(9, "[[input]]\nseat = 0\nfrom = 8\nsteer = 1"),
                    Contains(":3: \"from\" must be"));
  CHECK_THROWS_WITH(what_if(9, "[[input]]\ncar = 'Z'\nsteer = 1"),
                    Contains(":2: there is no car \"Z\""));
  CHECK_THROWS_WITH(what_if(9, "[[input]]\nseat = 0"), Contains("needs either `autopilot = true`"));
  CHECK_THROWS_WITH(what_if(99'999, ""), Contains("before tick 99999"));
  CHECK_THROWS_WITH(what_if(9, "", file), Contains("cannot replace the recording"));
  CHECK_THROWS_WITH(branch(Recording(record_glitch(50)), {}), Contains("does not verify"));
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

TEST_CASE_METHOD(OvalRace, "a recording past a limit, or at odds with itself, is refused") {
  const auto opens_whole = [](const std::string& path) { LapRecord{Recording(path)}; };
  CHECK_THROWS_WITH(
      opens_whole(with_block(0, [](TickBlock& block) { block.events.resize(10'000); })),
      Contains("limit of 7680 events"));
  CHECK_THROWS_WITH(
      opens_whole(with_block(0, [](TickBlock& block) { block.events = {{.car = 4}}; })),
      Contains("does not exist"));
  CHECK_THROWS_WITH(
      opens_whole(with_block(0, [](TickBlock& block) { block.poses[0].pose.position.x = 1e6F; })),
      Contains("outside the world"));
  CHECK_THROWS_WITH(opens_whole(rewrite(file, scratch.path("bomb.hlr"),
                                        [](const Chunk& chunk, Bytes& payload) {
                                          if (chunk.tick == 60) payload = compress(Bytes(5 << 20));
                                        })),
                    Contains("it unpacks to 5242880 bytes; the limit is"));
  std::filesystem::resize_file(file, 257 << 20);
  CHECK_THROWS_WITH(Recording(file), Contains("limit of 256 MiB"));
}

}  // namespace hookline::test
