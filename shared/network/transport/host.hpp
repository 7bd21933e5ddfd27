#ifndef HOOKLINE_TRANSPORT_HOST_HPP
#define HOOKLINE_TRANSPORT_HOST_HPP

#include <functional>
#include <memory>
#include <span>

#include "base/bytes.hpp"
#include "system/clock.hpp"
#include "transport/address.hpp"

namespace hookline {

inline constexpr std::size_t kMaxDatagramBytes = 1200;  // with IP and UDP headers
inline constexpr std::size_t kDatagramHeaderBytes = 28;
inline constexpr std::size_t kMaxUnreliableBytes = 1100;  // larger would turn into fragments
inline constexpr std::size_t kMaxPacketBytes = 64U << 10U;
inline constexpr std::size_t kMaxPeers = 4095;
inline constexpr std::size_t kMaxPeersPerAddress = 128;  // half-open ones too; loopback is exempt

// Separate, because unreliable packets would wait behind a channel's missing reliable ones.
enum class Channel : std::uint8_t { kReliable, kUnreliable };

using PeerId = std::uint16_t;

struct Traffic {
  std::uint64_t bytes_sent = 0;  // with IP and UDP headers
  std::uint64_t bytes_received = 0;
};

// One ENet host, tuned for steady small packets.
class Host {
 public:
  struct Event {
    enum Kind { kConnected, kPacket, kDisconnected };

    Kind kind = kConnected;
    PeerId peer = 0;
    std::uint32_t code = 0;  // that the other side connected or disconnected with; 0 on a timeout
    Channel channel = Channel::kReliable;
    ByteSpan packet;
    double waited = 0;  // in the socket, in seconds; 0 if that is not known
  };

  // A client's, with room for one peer.
  Host();
  Host(Address listen_on, std::size_t peer_limit);
  ~Host();
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  PeerId connect(Address server, std::uint32_t code);
  // Reads what has arrived, up to a bound, and sends what is waiting. For a system call each, a
  // listening host can tell how long unreliable packets have waited.
  void poll(const std::function<void(const Event&)>& handle, bool times_waits = false);
  void send(PeerId peer, Channel channel, ByteSpan packet);
  void flush();
  // For when other traffic shows that the peer is there. round_trip() then goes stale.
  void postpone_ping(PeerId peer);
  // After what is already queued. A kDisconnected event follows.
  void disconnect(PeerId peer, std::uint32_t code);
  // With one unacknowledged notice, and no event.
  void drop(PeerId peer, std::uint32_t code);

  int socket() const;
  // About how many small datagrams can wait in the socket before some are lost.
  std::size_t datagrams_held() const { return datagrams_held_; }
  Address address() const;
  Address address_of(PeerId peer) const;
  double round_trip(PeerId peer) const;
  std::size_t queued_bytes(PeerId peer) const { return queued_bytes_[peer]; }
  const Traffic& traffic() const { return traffic_; }

 private:
  struct Enet;

  void count_traffic();

  std::vector<std::size_t> queued_bytes_;
  Traffic traffic_;
  std::size_t datagrams_held_ = 0;
  std::unique_ptr<Enet> enet_;
};

}  // namespace hookline

#endif
