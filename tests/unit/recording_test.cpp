#include <catch2/catch.hpp>

#include "codec/race_codec.hpp"
#include "protocol/compression.hpp"
#include "recording/recorder.hpp"
#include "recording/verify.hpp"
#include "support/recordings.hpp"
#include "support/scenarios.hpp"
#include "support/scratch.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

struct Recorded {
  Recorded() {
    Recorder recorder(file, *setup, PackedCourse(setup->course).bytes);
    Simulation simulation(setup);
    ScenarioInputs script(*setup);
    for (RaceState state = starting_state(*setup); !state.over();) {
      states.push_back(state);
      const std::span inputs = script.next();
      recorder.record(inputs, state, simulation.step(state, inputs));
      outcome = state.over() ? outcome_of(*setup, state) : Outcome{};
    }
    recorder.finish(outcome);
    contents = contents_of(file);
  }

  // A copy with valid checksums, in which `change` may replace each chunk's payload.
  template <class Change>
  std::string rewritten(Change change) const {
    return rewrite(file, scratch.path("changed"), change);
  }

  Scratch scratch;
  std::string file = scratch.path("race.hlr");
  SetupPtr setup = setup_of(course_of(build_circuit("oval", small_oval())), {.cars = 4, .laps = 1});
  std::vector<RaceState> states;
  Outcome outcome;
  std::string contents;
};

}  // namespace

TEST_CASE_METHOD(Recorded, "a recording verifies, seeks to any tick, and holds poses and results") {
  const Recording recording(file);
  const Verdict verdict = verify(recording);
  CHECK(verdict.mismatch.empty());
  CHECK(verdict.hash == outcome.hash);
  CHECK(recording.outcome() == outcome);
  const SetupPtr own_setup = recording.setup();
  for (const std::uint32_t tick : {0U, 1U, 599U, 600U, 601U, 1234U}) {
    CHECK(hash_of(recording.state_at(own_setup, tick)) == hash_of(states[tick]));
  }
  CHECK(length(recording.block(10).poses[4 + 2].pose.position - states[611].cars[2].body.position) <
        0.01F);
}

TEST_CASE_METHOD(Recorded, "an altered input is reported with the first tick that differs") {
  const std::uint32_t tick = GENERATE(0U, 59U, 700U);
  const Verdict verdict = verify(Recording(rewritten([&](const Chunk& chunk, Bytes& payload) {
    if (chunk.tag != kTickChunk || chunk.tick != tick / kTicksPerBlock * kTicksPerBlock) return;
    TickBlock block = unpack_block(payload, chunk.tick, 4, 4);
    block.inputs[(tick - chunk.tick) * 4 + 1].steer ^= 1;
    payload = pack_block(block, 4);
  })));
  CHECK(verdict.mismatch == "the state differs");
  CHECK(verdict.ticks == tick);
}

TEST_CASE_METHOD(Recorded, "altered results do not verify") {
  outcome.results[0].time_s -= 1;
  const Verdict verdict = verify(Recording(rewritten([&](const Chunk& chunk, Bytes& payload) {
    flatbuffers::FlatBufferBuilder builder;
    if (chunk.tag == kOutcomeChunk) payload = compress(finished(builder, store(builder, outcome)));
  })));
  CHECK(verdict.mismatch == "the results differ");
}

TEST_CASE_METHOD(Recorded, "a change to any byte is found") {
  Random random{9};
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = contents;
    const std::size_t offset = trial < 60 ? trial : random.below(damaged.size());
    damaged[offset] = static_cast<char>(damaged[offset] ^ (1 << random.below(8)));
    CAPTURE(offset);
    REQUIRE_THROWS_WITH(
        Recording(scratch.write("damaged", damaged)),
        Contains("damaged: ") && (Contains("checksum") || Contains("not a Hookline recording") ||
                                  Contains("format version")));
  }
}

TEST_CASE_METHOD(Recorded, "a cut file opens up to its last whole chunk") {
  const std::vector chunks = split_into_chunks(bytes_of(std::span(contents))).chunks;
  for (const std::size_t index : {std::size_t{2}, std::size_t{9}, chunks.size() - 1}) {
    for (const std::size_t into : {0, 7, 30}) {
      const Recording recording(
          scratch.write("cut", contents.substr(0, chunks[index].offset + into)));
      CHECK_FALSE(recording.outcome());
      CHECK(recording.ticks() == chunks[index].tick);
      CHECK(verify(recording).mismatch.empty());
    }
  }
  CHECK(Recording(
            scratch.write("zeros", contents.substr(0, chunks[9].offset) + std::string(500, '\0')))
            .ticks() == chunks[9].tick);
  CHECK_THROWS_WITH(Recording(scratch.write("cut", contents.substr(0, 100))),
                    Contains("cut short before the end of its setup"));
}

TEST_CASE_METHOD(Recorded, "a foreign or missing file, and a full disk, are named") {
  CHECK_THROWS_WITH(Recording(scratch.write("notes.txt", "a text that is no recording")),
                    Contains("notes.txt: this is not a Hookline recording"));
  CHECK_THROWS_WITH(Recording(scratch.write("empty", "")), Contains("not a Hookline recording"));
  CHECK_THROWS_WITH(Recording(scratch.path("absent")), Contains("absent: No such file"));
  CHECK_THROWS_WITH(Recorder(scratch.path("notes.txt"), *setup, {}), Contains("not replaced"));
  CHECK(contents_of(scratch.path("notes.txt")) == "a text that is no recording");
  CHECK_THROWS_WITH(Recorder("/dev/full", *setup, {}).stop_early(), Contains("No space left"));
}

TEST_CASE_METHOD(Recorded, "blocks of any length read as whole ones do") {
  const Recording whole(file);
  ChunkWriter writer(scratch.path("split"));
  for (const Chunk& chunk : whole.chunks()) {
    if (chunk.tag != kTickChunk) {
      writer.append(chunk.tag, chunk.tick, chunk.payload);
      continue;
    }
    const TickBlock block = whole.block_at(chunk.tick);
    const auto add = [](auto& list, auto more) {
      list.insert(list.end(), more.begin(), more.end());
    };
    for (TickBlock part{chunk.tick}; part.end_tick() < block.end_tick();) {
      const std::uint32_t tick = part.end_tick();
      part.hashes.push_back(block.hash_after(tick));
      add(part.inputs, block.inputs_at(tick));
      add(part.poses, block.poses_after(tick));
      add(part.events, block.events_at(tick));
      if (tick % 7 != 0 && part.end_tick() < block.end_tick()) continue;
      writer.append(kTickChunk, part.first_tick, pack_block(part, 4));
      part = {part.end_tick()};
    }
  }
  const Verdict verdict = verify(Recording(scratch.path("split")));
  CHECK(verdict.mismatch.empty());
  CHECK(verdict.hash == outcome.hash);
}

TEST_CASE("a recording of format 1 opens whole, and verifies while its simulation is this one") {
  const Recording recording(HOOKLINE_SOURCE "/tests/fixtures/format-1.hlr");
  CHECK(recording.track().name == "souk");
  CHECK(recording.outcome().value().results.front().stars == 5);
  CHECK(recording.block(recording.block_count() - 1).events.back().kind == EventKind::kFinish);
  CHECK(length(recording.block(0).poses.front().pose.position -
               recording.track().grid.front().position) < 1);
  if (recording.simulation_version() == kSimulationVersion) {
    CHECK(verify(recording).mismatch.empty());
  }
}

TEST_CASE("lists of structs of any length stay aligned") {
  for (std::size_t count = 0; count < 9; ++count) {
    const TickBlock block{.first_tick = 1,
                          .hashes = {1},
                          .inputs = {{}},
                          .events = std::vector(count, Event{.tick = 1}),
                          .seat_changes = std::vector<SeatChange>(count % 3)};
    CHECK(unpack_block(pack_block(block, 1), 1, 1, 1).events.size() == count);
  }
}

}  // namespace hookline::test
