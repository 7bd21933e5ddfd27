#ifndef HOOKLINE_WIRE_INPUT_PACKET_HPP
#define HOOKLINE_WIRE_INPUT_PACKET_HPP

#include <vector>

#include "base/bytes.hpp"
#include "sim/input.hpp"

namespace hookline {

inline constexpr std::size_t kMaxInputsPerSeat = 16;

// A client's latest inputs, and its acknowledgement of a snapshot.
struct InputPacket {
  struct Seat {
    std::uint8_t seat = 0;
    std::vector<Input> inputs;  // for newest_tick, the tick before it, and so on

    friend bool operator==(const Seat&, const Seat&) = default;
  };

  std::uint8_t race = 0;
  std::uint32_t snapshot_tick = 0;  // of the newest that it has decoded
  std::uint32_t newest_tick = 0;
  std::vector<Seat> seats;    // none from a spectator
  std::uint32_t held_ms = 0;  // since that snapshot came, which is no part of the round trip

  friend bool operator==(const InputPacket&, const InputPacket&) = default;
};

Bytes encode_inputs(const InputPacket& packet);
// Into a packet whose lists can be used again.
void decode_inputs(ByteSpan message, InputPacket& packet);

}  // namespace hookline

#endif
