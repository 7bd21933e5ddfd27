#ifndef HOOKLINE_RECORDING_TICK_BLOCK_HPP
#define HOOKLINE_RECORDING_TICK_BLOCK_HPP

#include <vector>

#include "base/bytes.hpp"
#include "sim/events.hpp"
#include "sim/state.hpp"
#include "wire/world.hpp"

namespace hookline {

inline constexpr std::uint32_t kTicksPerBlock = kTickRate;
inline constexpr std::uint32_t kTicksPerPose = 10;

struct SeatChange {
  enum Kind : std::uint8_t { kJoined, kLeft, kQuit, kExcused };

  std::uint32_t tick = 0;
  std::uint8_t seat = 0;
  Kind kind = kJoined;
  std::uint16_t unused = 0;
};

// recording.fbs explains the fields.
struct LinkSample {
  static constexpr std::uint16_t kUnheard = 0xFFFF;

  std::uint16_t round_trip_ms = kUnheard;
  std::uint8_t seat = 0;
  std::uint8_t late_inputs = 0;
  std::uint8_t packets_sent = 0;
  std::uint8_t packets_arrived = 0;
};

struct CarPose {
  Pose pose;
  float distance = 0;  // along the course

  friend bool operator==(const CarPose& a, const CarPose& b) {
    return a.pose.position == b.pose.position && a.pose.orientation == b.pose.orientation &&
           a.distance == b.distance;
  }
};

// As it would come back from a recording.
CarPose rounded_pose(const Car& car);

// A stretch of a recorded race.
struct TickBlock {
  std::uint32_t first_tick = 0;
  std::vector<std::uint32_t> hashes;  // one per tick
  std::vector<Input> inputs;          // tick by tick, each with every seat
  std::vector<CarPose> poses;         // sample by sample, each with every car
  std::vector<Event> events;
  std::vector<SeatChange> seat_changes;
  std::vector<LinkSample> links;
  std::vector<World> worlds;  // one for each sample of the poses

  std::uint32_t end_tick() const { return first_tick + static_cast<std::uint32_t>(hashes.size()); }
  std::span<const Input> inputs_at(std::uint32_t tick) const {
    const std::size_t seats = inputs.size() / hashes.size();
    return std::span(inputs).subspan((tick - first_tick) * seats, seats);
  }
  std::uint32_t hash_after(std::uint32_t tick) const { return hashes[tick - first_tick]; }
  std::span<const Event> events_at(std::uint32_t tick) const;
  // Empty unless the tick is a multiple of kTicksPerPose.
  std::span<const CarPose> poses_after(std::uint32_t tick) const;
  // For such a tick.
  const World& world_after(std::uint32_t tick) const;
};

// To and from a chunk's payload. Poses are rounded on the way.
Bytes pack_block(const TickBlock& block, std::size_t cars);
TickBlock unpack_block(ByteSpan payload, std::uint32_t first_tick, std::size_t seats,
                       std::size_t cars);

}  // namespace hookline

#endif
