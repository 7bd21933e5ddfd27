#ifndef HOOKLINE_TRANSPORT_TRANSPORT_HPP
#define HOOKLINE_TRANSPORT_TRANSPORT_HPP

#include <functional>
#include <span>

#include "base/bytes.hpp"
#include "transport/address.hpp"

namespace hookline {

inline constexpr std::size_t kMaxDatagramBytes = 1200;  // with IP and UDP headers
inline constexpr std::size_t kDatagramHeaderBytes = 28;
inline constexpr std::size_t kMaxUnreliableBytes = 1100;  // larger would turn into fragments
inline constexpr std::size_t kMaxPacketBytes = 64U << 10U;

// Separate, because unreliable packets would wait behind a channel's missing reliable ones.
enum class Channel : std::uint8_t { kReliable, kUnreliable };

// Counted from 0, and given out again once a peer is gone.
using PeerId = std::uint32_t;
// A client's only peer.
inline constexpr PeerId kServerPeer = 0;

struct Traffic {
  std::uint64_t bytes_sent = 0;  // with the network's headers
  std::uint64_t bytes_received = 0;
};

// Carries packets between a server and its clients. Nothing here is authenticated: encryption lies
// above it. No call waits.
class Transport {
 public:
  struct Event {
    enum Kind { kConnected, kPacket, kDisconnected };

    Kind kind = kConnected;
    PeerId peer = 0;
    std::uint32_t code = 0;  // that the other side connected or disconnected with; 0 on a timeout
    Channel channel = Channel::kReliable;
    ByteSpan packet;
    Address from;  // of one that has connected
  };
  using Handler = std::function<void(const Event&)>;

  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  // Hands over what has arrived, up to a bound. Returns whether there was any sign of life.
  virtual bool poll(const Handler& handle) = 0;
  // These three do nothing for a peer that is gone.
  virtual void send(PeerId peer, Channel channel, ByteSpan packet) = 0;
  // After what is already queued. A kDisconnected event follows.
  virtual void disconnect(PeerId peer, std::uint32_t code) = 0;
  // With one unacknowledged notice, and no event.
  virtual void drop(PeerId peer, std::uint32_t code) = 0;
  virtual void flush() = 0;

  // The peer has shown that it hears this side, so resending to it cannot flood a stranger.
  virtual void trust(PeerId /*peer*/) {}
  // Other traffic shows that the peer is there. round_trip() then goes stale.
  virtual void postpone_ping(PeerId /*peer*/) {}

  // A lost packet holds up those after it, as in TCP.
  virtual bool is_stream() const { return false; }
  // One of them is readable while there is something to poll.
  virtual std::span<const int> descriptors() const = 0;
  // About how many small packets can wait for poll() before some are lost.
  virtual std::size_t packets_held() const = 0;
  // The one that it listens on.
  virtual Address address() const = 0;
  virtual double round_trip(PeerId peer) const = 0;
  virtual std::size_t queued_bytes(PeerId peer) const = 0;
  virtual Traffic traffic() const = 0;
};

}  // namespace hookline

#endif
