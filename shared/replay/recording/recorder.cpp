#include "recording/recorder.hpp"

#include <ctime>

#include "codec/race_codec.hpp"
#include "protocol/compression.hpp"
#include "protocol/recording_generated.h"
#include "wire/world_items.hpp"

namespace hookline {
namespace {

constexpr std::uint32_t kTicksPerKeyframe = 10 * kTicksPerBlock;

}  // namespace

Bytes pack_head(const Setup& setup) {
  flatbuffers::FlatBufferBuilder builder;
  const auto options = store(builder, setup.options);
  const auto cars = store_tables(builder, setup.cars, [&](const CarSetup& car) {
    const Vec3 half = car.vehicle->chassis.half_size;
    const fb::Vec3 half_size(half.x, half.y, half.z);
    return fb::CreateCarShape(
        builder, &half_size, store_structs<fb::Vec3>(builder, car.vehicle->spec.suspension.wheels));
  });
  const auto outline = store(builder, setup.outline);
  return compress(
      finished(builder, fb::CreateRecordingHead(builder, kSimulationVersion, std::time(nullptr),
                                                options, cars, setup.go_tick, outline)));
}

Recorder::Recorder(const std::filesystem::path& file, const Setup& setup, ByteSpan packed_course)
    : Recorder(std::make_shared<ChunkWriter>(file), setup, 0) {
  sink_->append(kHeadChunk, 0, pack_head(setup));
  sink_->append(kCourseChunk, 0, packed_course);
}

void Recorder::record(std::span<const Input> inputs, const RaceState& state,
                      std::span<const Event> events) {
  if (block_.end_tick() % kTicksPerPose == 0) {
    for (const Car& car : state.cars) {
      block_.poses.push_back({{car.body.position, car.body.orientation}, car.progress.distance});
    }
    capture_world(outline_, state, WorldFor::kRecording, block_.worlds.emplace_back());
  }
  block_.hashes.push_back(static_cast<std::uint32_t>(hash_of(state)));
  block_.inputs.insert(block_.inputs.end(), inputs.begin(), inputs.end());
  block_.events.insert(block_.events.end(), events.begin(), events.end());
  if (block_.end_tick() % kTicksPerBlock == 0) write_block();
  if (state.clock.tick % kTicksPerKeyframe == 0) {
    flatbuffers::FlatBufferBuilder builder;
    sink_->append(
        kKeyframeChunk, state.clock.tick,
        compress(finished(builder,
                          fb::CreateKeyframe(builder, builder.CreateVector(save_state(state))))));
  }
}

void Recorder::write_block() {
  if (block_.hashes.empty()) return;
  sink_->append(kTickChunk, block_.first_tick, pack_block(block_, car_count_));
  block_ = {.first_tick = block_.end_tick()};
}

void Recorder::finish(const Outcome& outcome) {
  write_block();
  flatbuffers::FlatBufferBuilder builder;
  sink_->append(kOutcomeChunk, outcome.ticks, compress(finished(builder, store(builder, outcome))));
  sink_->check();
}

void Recorder::stop_early() {
  write_block();
  sink_->check();
}

}  // namespace hookline
