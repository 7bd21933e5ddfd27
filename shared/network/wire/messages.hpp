#ifndef HOOKLINE_WIRE_MESSAGES_HPP
#define HOOKLINE_WIRE_MESSAGES_HPP

// A message is one byte of fb::Kind and then its contents. Decoding refuses a malformed one.

#include <string_view>

#include "protocol/buffers.hpp"
#include "protocol/lobby_generated.h"

namespace hookline {

// Sent as ENet's connect integer.
inline constexpr std::uint32_t kProtocolVersion = 1;
inline constexpr std::size_t kMaxClientMessageBytes = 2048;
inline constexpr std::size_t kMaxLocalPlayers = 4;
inline constexpr std::size_t kCoursePartBytes = 32U << 10U;
inline constexpr std::string_view kMainRoom = "main";

// Servers on a local network answer a probe of this size that is broadcast to this UDP port.
inline constexpr std::uint16_t kDiscoveryPort = 27599;
inline constexpr std::string_view kProbe = "hookline?";
inline constexpr std::size_t kProbeBytes = 256;

// Why, in words for a player.
std::string_view reason_text(fb::Reason reason);

inline fb::Kind kind_of(ByteSpan message) {
  if (message.empty()) refuse("the message is empty");
  return static_cast<fb::Kind>(message.front());
}

Bytes framed(fb::Kind kind, const flatbuffers::FlatBufferBuilder& finished_builder);

template <class Object>
Bytes encode(fb::Kind kind, const Object& object) {
  flatbuffers::FlatBufferBuilder builder(256);
  builder.Finish(Object::TableType::Pack(builder, &object));
  return framed(kind, builder);
}

// A copy, which is aligned as a slice after the kind's byte would not be.
inline Bytes contents_of(ByteSpan message) { return {message.begin() + 1, message.end()}; }

template <class Object>
Object decode(ByteSpan message) {
  Object object;
  verified<typename Object::TableType>(contents_of(message)).UnPackTo(&object);
  return object;
}

// Appends an empty table to a list in a message.
template <class Object>
Object& add_to(std::vector<std::unique_ptr<Object>>& list) {
  return *list.emplace_back(std::make_unique<Object>());
}

}  // namespace hookline

#endif
