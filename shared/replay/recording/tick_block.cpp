#include "recording/tick_block.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "codec/race_codec.hpp"
#include "protocol/compression.hpp"
#include "protocol/recording_generated.h"

namespace hookline {
namespace {

constexpr std::size_t kMaxBlockBytes = 4U << 20U;
constexpr std::size_t kMostEventsPerCarAndTick = 32;
constexpr std::array<float, 8> kPoseScales{100, 100, 100, 1000, 1000, 1000, 1000, 10};
using PoseValues = std::array<float, kPoseScales.size()>;

using StoredPose = std::array<std::uint32_t, kPoseScales.size()>;

StoredPose stored_pose(const CarPose& pose) {
  const auto values = std::bit_cast<PoseValues>(pose);
  StoredPose stored{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    stored[i] =
        static_cast<std::uint32_t>(nearest_int(clamp_size(values[i] * kPoseScales[i], 2e9F)));
  }
  return stored;
}

CarPose loaded_pose(std::span<const std::uint32_t> stored) {
  PoseValues values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<float>(static_cast<std::int32_t>(stored[i])) / kPoseScales[i];
  }
  return std::bit_cast<CarPose>(values);
}

// Rows of values become one series of differences per column, which compresses far better.
template <class Value>
std::vector<Value> to_series(std::span<const Value> rows, std::size_t columns) {
  std::vector<Value> series(rows.size());
  auto out = series.begin();
  for (std::size_t column = 0; column < columns; ++column) {
    Value before = 0;
    for (std::size_t i = column; i < rows.size(); i += columns) {
      *out++ = static_cast<Value>(rows[i] - std::exchange(before, rows[i]));
    }
  }
  return series;
}

template <class Value>
std::vector<Value> to_rows(const std::vector<Value>& series, std::size_t columns) {
  std::vector<Value> rows(series.size());
  auto in = series.begin();
  for (std::size_t column = 0; column < columns; ++column) {
    Value total = 0;
    for (std::size_t i = column; i < rows.size(); i += columns) rows[i] = total += *in++;
  }
  return rows;
}

std::size_t samples_between(std::size_t first_tick, std::size_t end_tick) {
  return (end_tick + kTicksPerPose - 1) / kTicksPerPose -
         (first_tick + kTicksPerPose - 1) / kTicksPerPose;
}

Bytes pack_worlds(const std::vector<World>& worlds) {
  const World empty;
  if (std::ranges::count(worlds, empty) == std::ssize(worlds)) return {};
  BitWriter out;
  for (const World* before = &empty; const World& world : worlds) {
    write_changes(out, *std::exchange(before, &world), world, ~SeatSet());
  }
  return {out.bytes().begin(), out.bytes().end()};
}

std::vector<World> unpack_worlds(const Bytes& packed, std::size_t samples) {
  std::vector<World> worlds(samples);
  BitReader in(packed);
  for (std::size_t i = 0; !packed.empty() && i < samples; ++i)
    worlds[i] = read_changes(in, worlds[i > 0 ? i - 1 : 0]);
  return worlds;
}

void check_happenings(const TickBlock& block, std::size_t seats) {
  if (const std::size_t limit = kMostEventsPerCarAndTick * kTicksPerBlock * seats;
      block.events.size() > limit || block.seat_changes.size() > limit) {
    refuse("it has more than the limit of ", limit, " events in a second");
  }
  const auto fits = [&](const Event& event) {
    return event.tick >= block.first_tick && event.tick < block.end_tick() &&
           (event.car < seats || event.car == kNoCar) && std::isfinite(event.strength);
  };
  if (!std::ranges::all_of(block.events, fits) ||
      !std::ranges::is_sorted(block.events, {}, &Event::tick)) {
    refuse("it has an event of another tick or of a seat that does not exist");
  }
  if (std::ranges::any_of(block.seat_changes,
                          [&](const SeatChange& change) { return change.seat >= seats; })) {
    refuse("someone joins or leaves a seat that does not exist");
  }
  if (block.links.size() > seats || std::ranges::any_of(block.links, [&](const LinkSample& link) {
        return link.seat >= seats;
      })) {
    refuse("it has the connection of a seat that does not exist");
  }
}

}  // namespace

CarPose rounded_pose(const Car& car) {
  return loaded_pose(
      stored_pose({{car.body.position, car.body.orientation}, car.progress.distance}));
}

std::span<const Event> TickBlock::events_at(std::uint32_t tick) const {
  return {std::ranges::lower_bound(events, tick, {}, &Event::tick),
          std::ranges::upper_bound(events, tick, {}, &Event::tick)};
}

std::span<const CarPose> TickBlock::poses_after(std::uint32_t tick) const {
  if (tick % kTicksPerPose != 0) return {};
  const std::size_t cars = poses.size() / samples_between(first_tick, end_tick());
  return std::span(poses).subspan(samples_between(first_tick, tick) * cars, cars);
}

const World& TickBlock::world_after(std::uint32_t tick) const {
  return worlds.at(samples_between(first_tick, tick));
}

Bytes pack_block(const TickBlock& block, std::size_t cars) {
  std::vector<std::uint32_t> rounded;
  rounded.reserve(block.poses.size() * kPoseScales.size());
  for (const CarPose& pose : block.poses) {
    std::ranges::copy(stored_pose(pose), std::back_inserter(rounded));
  }
  const std::vector poses = to_series<std::uint32_t>(rounded, cars * kPoseScales.size());
  std::vector turning = block.inputs;
  const std::size_t seats = turning.size() / block.hashes.size();
  for (std::size_t i = seats; i < turning.size(); ++i) {
    turning[i].camera_yaw -= block.inputs[i - seats].camera_yaw;
  }
  const ByteSpan input_bytes = bytes_of(std::span(turning));

  flatbuffers::FlatBufferBuilder builder(input_bytes.size() + 4 * poses.size() + 1024);
  const auto hashes = builder.CreateVector(block.hashes);
  const auto inputs = builder.CreateVector(to_series(input_bytes, seats * sizeof(Input)));
  const auto pose_series =
      builder.CreateVector(reinterpret_cast<const std::int32_t*>(poses.data()), poses.size());
  const auto events = store_structs<fb::Event>(builder, block.events);
  const auto changes = store_structs<fb::SeatChange>(builder, block.seat_changes);
  const auto links = store_structs<fb::LinkSample>(builder, block.links);
  const Bytes changes_of_world = pack_worlds(block.worlds);
  const auto worlds = changes_of_world.empty() ? 0 : builder.CreateVector(changes_of_world);
  return compress(finished(builder, fb::CreateTickBlock(builder, hashes, inputs, pose_series,
                                                        events, changes, true, links, worlds)));
}

TickBlock unpack_block(ByteSpan payload, std::uint32_t first_tick, std::size_t seats,
                       std::size_t cars) {
  const Bytes table = decompress(payload, kMaxBlockBytes);
  const auto& stored = verified<fb::TickBlock>(table);
  TickBlock block{.first_tick = first_tick,
                  .hashes = load_structs<std::uint32_t>(stored.hashes()),
                  .events = load_events(stored.events()),
                  .seat_changes = load_structs<SeatChange>(stored.seat_changes())};
  if (stored.links() != nullptr) block.links = load_structs<LinkSample>(stored.links());
  const std::size_t ticks = block.hashes.size();
  const std::size_t samples = samples_between(first_tick, first_tick + ticks);
  if (ticks == 0 || ticks > kTicksPerBlock ||
      stored.inputs()->size() != ticks * seats * sizeof(Input) ||
      stored.poses()->size() != samples * cars * kPoseScales.size()) {
    refuse("its lists have the wrong lengths");
  }
  check_happenings(block, seats);
  block.worlds = unpack_worlds(load_structs<std::uint8_t>(stored.worlds()), samples);
  const Bytes inputs = to_rows(load_structs<std::uint8_t>(stored.inputs()), seats * sizeof(Input));
  block.inputs.resize(ticks * seats);
  std::memcpy(static_cast<void*>(block.inputs.data()), inputs.data(), inputs.size());
  for (std::size_t i = seats; stored.has_camera_turns() && i < block.inputs.size(); ++i) {
    block.inputs[i].camera_yaw += block.inputs[i - seats].camera_yaw;
  }

  const std::vector rounded =
      to_rows(load_structs<std::uint32_t>(stored.poses()), cars * kPoseScales.size());
  for (std::size_t first = 0; first < rounded.size(); first += kPoseScales.size()) {
    const CarPose pose = loaded_pose(std::span(rounded).subspan(first));
    if (!within(pose.pose.position, 2 * kMaxCoordinate)) refuse("it has a car outside the world");
    block.poses.push_back(pose);
  }
  return block;
}

}  // namespace hookline
