#ifndef HOOKLINE_TRANSPORT_ENET_INTERNALS_HPP
#define HOOKLINE_TRANSPORT_ENET_INTERNALS_HPP

// Everything that goes beyond ENet's public interface. Each piece mends a fault, or saves the share
// of a server's time that docs/benchmarks.md gives.

#include <enet/enet.h>

#include <vector>

#include "base/bytes.hpp"

namespace hookline {

// Nearly every datagram of a race is one unsequenced packet. This reads those without ENet's
// allocations, and leaves duplicates to the cipher: ENet's own window would let a forged packet
// shut real ones out.
class DatagramFastPath {
 public:
  // Takes the datagram that the host has just received, if it is one of these.
  bool take(const ENetHost& host);
  template <class Handle>
  void drain(Handle handle) {
    std::size_t offset = 0;
    for (const Taken& taken : taken_) {
      handle(*taken.peer, taken.channel, ByteSpan(incoming_).subspan(offset, taken.size));
      offset += taken.size;
    }
    taken_.clear();
    incoming_.clear();
  }

 private:
  struct Taken {
    ENetPeer* peer = nullptr;
    std::uint16_t size = 0;
    std::uint8_t channel = 0;
  };

  Bytes incoming_;
  std::vector<Taken> taken_;
};

// Sees each datagram before one host does, and manages that host's slots.
class EnetInternals {
 public:
  // Throws unless the library that is loaded is the version that this was checked against.
  static void check_version();

  explicit EnetInternals(ENetHost& host);
  EnetInternals(const EnetInternals&) = delete;
  EnetInternals& operator=(const EnetInternals&) = delete;
  ~EnetInternals() = default;

  DatagramFastPath& fast_path() { return fast_path_; }
  // enet_host_service, without waiting.
  int service(ENetEvent& event);
  // The next datagram is read from this socket instead of the host's own.
  void borrow(ENetSocket socket) { host_.socket = socket; }
  // Call several times a second.
  void tidy_slots();

  // A server's own setting is ignored: the client's request decides.
  static void limit_mtu(ENetPeer& peer);
  // A stranger can claim any round trip, and a short one would have every answer sent many times.
  static void slow_first_resends(ENetPeer& peer);
  // ENet doubles its wait after every loss, so on a lossy link one unlucky ping holds up all
  // reliable messages for many seconds and then ends the connection. This lets it double only once.
  static void limit_backoff(ENetPeer& peer);

 private:
  static int intercept(ENetHost* host, ENetEvent* event);
  void free_a_slot();

  ENetHost& host_;
  const std::size_t slots_;
  const ENetSocket own_socket_;
  DatagramFastPath fast_path_;
};

}  // namespace hookline

#endif
