// The input chooses a small recording, a tool and a list of edits. Most edits are made to unpacked
// payloads, which are then compressed and given right checksums, to reach the code behind both.
// Run it with -len_control=0 -max_len=128, or inputs stay too short to hold an edit.

#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <sstream>

#include "analysis/diagnosis.hpp"
#include "analysis/diff.hpp"
#include "analysis/export.hpp"
#include "analysis/ghost.hpp"
#include "analysis/pose_playback.hpp"
#include "analysis/report.hpp"
#include "protocol/compression.hpp"
#include "protocol/recording_generated.h"
#include "support/recordings.hpp"
#include "support/scratch.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

struct PlainChunk {
  ChunkTag tag{};
  std::uint32_t tick = 0;
  Bytes plain;
};

using PlainFile = std::vector<PlainChunk>;

PlainFile unpacked(const Recording& recording) {
  PlainFile file;
  for (const Chunk& chunk : recording.chunks()) {
    file.push_back({chunk.tag, chunk.tick, decompress(chunk.payload, kMaxCourseBytes)});
  }
  return file;
}

// Two and a half seconds with every mechanic, a hunter and a person.
SetupPtr brief_race() {
  Track track =
      build_circuit("ring", survey({{0, 0, 20}, {70, 0, 20}, {70, 50, 20}, {0, 50, 20}}, 12));
  // A floor and a ramp are quicker to index than a road, and leave more edits for the rest.
  track.vertices = {{-99, 0, -199}, {-99, 0, 99}, {299, 0, 99}, {0, 2, 0}};
  track.triangles = {{{0, 1, 2}}, {{1, 2, 3}}};
  track.grid.resize(3);
  for (const NamedMechanic& mechanic : kMechanics) track.mechanics |= mechanic.bit;
  track.hunters = {track.grid.back()};
  track.anchors = {{track.route[3].position + kUp * 3}};
  track.rails = {{{track.route[1].position, track.route[2].position}}};
  Tuning tuning = game_data().tuning;
  tuning.race.countdown = 0.5F;
  tuning.modes.resize(1);
  std::erase_if(tuning.vehicles, [&](const VehicleSpec& vehicle) {
    return vehicle.name != "scout" && vehicle.name != tuning.hunters.vehicle;
  });
  return setup_of(course_of(std::move(track), tuning), {.cars = 2, .laps = 2});
}

class Subjects {
 public:
  Subjects() {
    constexpr std::uint32_t kTicks = 150;
    const SetupPtr setup = brief_race();
    const std::string file = scratch_.path("race.hlr");
    Recorder recorder(file, *setup, PackedCourse(setup->course).bytes);
    recorder.sink().append(kRetuningChunk, 100, pack_retuning(*setup->tuning));
    recorder.record({0, 1, SeatChange::kJoined});
    Simulation simulation(setup);
    RaceState state = starting_state(*setup);
    const std::vector inputs{kAutopilot, Input{.steer = 9, .throttle = 127}};
    while (state.clock.tick < kTicks) {
      recorder.record(inputs, state, simulation.step(state, inputs));
      if (state.clock.tick != kTicksPerBlock) continue;
      flatbuffers::FlatBufferBuilder builder;
      const auto keyframe = fb::CreateKeyframe(builder, builder.CreateVector(save_state(state)));
      recorder.sink().append(kKeyframeChunk, state.clock.tick,
                             compress(finished(builder, keyframe)));
    }
    recorder.finish(outcome_of(*setup, state));
    original_.emplace(file);
    // No lap is this short, so the second subject only claims some, for the tools that read laps.
    const Recording lapped(
        rewrite_block(file, scratch_.path("lapped.hlr"), 60, [](TickBlock& block) {
          block.events = {{70, EventKind::kLap, 0, 1, 1},
                          {80, EventKind::kRespawn, 1, 0, 1},
                          {90, EventKind::kCrash, 1, 0, 1},
                          {110, EventKind::kFinish, 0, 0, 1}};
        }));
    files_ = {unpacked(*original_), unpacked(lapped)};
  }

  const Recording& original() const { return *original_; }
  PlainFile pick(FuzzedDataProvider& input) const { return files_[input.ConsumeBool() ? 1 : 0]; }

  Bytes sealed(const PlainFile& file) const {
    const std::string path = scratch_.path("edited.hlr");
    std::filesystem::remove(path);
    ChunkWriter writer(path);
    for (const PlainChunk& chunk : file) {
      writer.append(chunk.tag, chunk.tick, compress(chunk.plain));
    }
    const std::string contents = contents_of(path);
    return {contents.begin(), contents.end()};
  }

 private:
  Scratch scratch_;
  std::optional<Recording> original_;
  std::array<PlainFile, 2> files_;
};

void overwrite(Bytes& bytes, FuzzedDataProvider& input) {
  const auto offset = input.ConsumeIntegralInRange<std::size_t>(0, bytes.size());
  input.ConsumeData(bytes.data() + offset, std::min(input.ConsumeIntegralInRange<std::size_t>(1, 8),
                                                    bytes.size() - offset));
}

void edit(PlainFile& file, FuzzedDataProvider& input) {
  const auto chunk =
      file.begin() + input.ConsumeIntegralInRange<std::ptrdiff_t>(0, std::ssize(file) - 1);
  switch (input.ConsumeIntegralInRange(0, 15)) {
    case 1: chunk->tick = input.ConsumeIntegral<std::uint32_t>(); break;
    case 2: chunk->tick = input.ConsumeIntegral<std::uint8_t>(); break;
    case 3:
      chunk->tag = file[input.ConsumeIntegralInRange<std::size_t>(0, file.size() - 1)].tag;
      break;
    case 4: file.insert(chunk, PlainChunk(*chunk)); break;
    case 5: file.erase(chunk); break;
    case 6: std::swap(*chunk, file.back()); break;
    case 7:
      chunk->plain.resize(input.ConsumeIntegralInRange<std::size_t>(1, chunk->plain.size()));
      break;
    default: overwrite(chunk->plain, input);
  }
}

void check(const Recording& recording) {
  const Verdict verdict = verify(recording);
  if (!verdict.mismatch.empty()) diagnose(recording, Stretches(recording), verdict);
}

void watch(Playback& playback, const Recording& recording, std::uint32_t from) {
  playback.seek(from);
  while (playback.state().clock.tick < recording.ticks()) playback.step();
}

void use(const Recording& recording, const Recording& original, std::uint8_t tool,
         std::uint8_t tick) {
  std::ostringstream out;
  switch (tool % 8) {
    case 0: return check(recording);
    case 1: diff(recording, original); return;
    case 2: return Export(recording, {.first_tick = tick}).write(out);
    case 3:
      return Export(recording, {.format = ExportRequest::Format::kJsonLines, .is_from_poses = true})
          .write(out);
    case 4: html_report(recording); return;
    case 5: {
      Resimulation race(recording);
      return watch(race, recording, tick);
    }
    case 6: {
      PosePlayback race(recording, game_data().tuning);
      watch(race, recording, tick);
      Ghost(recording, {}, 0).against(*race.setup(), race.state().cars[0], tick);
      return;
    }
    default: outcome_or_standings(recording);
  }
}

}  // namespace
}  // namespace hookline::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hookline;
  static const test::Subjects subjects;
  FuzzedDataProvider input(data, size);
  const auto tool = input.ConsumeIntegral<std::uint8_t>();
  const auto tick = input.ConsumeIntegral<std::uint8_t>();
  const bool damages_container = input.ConsumeIntegral<std::uint8_t>() > 240;
  test::PlainFile file = subjects.pick(input);
  while (!damages_container && input.remaining_bytes() > 0 && file.size() > 1 && file.size() < 32) {
    test::edit(file, input);
  }
  Bytes bytes = subjects.sealed(file);
  if (damages_container) {
    bytes.resize(input.ConsumeIntegralInRange<std::size_t>(1, bytes.size() + 64));
    while (input.remaining_bytes() > 0) test::overwrite(bytes, input);
  }
  try {
    test::use(Recording(std::move(bytes), "fuzzed"), subjects.original(), tool, tick);
  } catch (const InputError&) {
  } catch (const ExportMismatch&) {
  }
  return 0;
}
