
#include "analysis/batch_verify.hpp"
#include "analysis/pose_playback.hpp"
#include "oval_race.hpp"
#include "protocol/compression.hpp"
#include "protocol/recording_generated.h"

namespace hookline::test {
namespace {

struct Tampering : OvalRace {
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
};

}  // namespace

TEST_CASE_METHOD(Tampering, "verify narrows a mismatch down to what was changed") {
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

TEST_CASE_METHOD(Tampering,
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

TEST_CASE_METHOD(Tampering, "a recording past a limit, or at odds with itself, is refused") {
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
