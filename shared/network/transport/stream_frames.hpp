#ifndef HOOKLINE_TRANSPORT_STREAM_FRAMES_HPP
#define HOOKLINE_TRANSPORT_STREAM_FRAMES_HPP

// How packets travel as WebSocket messages. A message is the channel's byte and then the packet. An
// empty one only shows that its sender is there.

#include "base/error.hpp"
#include "transport/transport.hpp"

namespace hookline {

inline constexpr std::uint16_t kDefaultWebPort = 27680;
inline constexpr std::string_view kSocketPath = "/socket/";  // and the code to connect with
inline constexpr std::uint32_t kFirstCloseCode = 4000;       // plus the code to disconnect with

inline Bytes frame_of(Channel channel, ByteSpan packet) {
  Bytes frame(packet.size() + 1, static_cast<std::uint8_t>(channel));
  std::ranges::copy(packet, frame.begin() + 1);
  return frame;
}

inline Channel channel_of(ByteSpan frame) {
  return frame.front() == 0 ? Channel::kReliable : Channel::kUnreliable;
}

inline std::uint32_t code_in_close(std::uint32_t close_code) {
  return close_code >= kFirstCloseCode ? close_code - kFirstCloseCode : 0;
}

}  // namespace hookline

#endif
