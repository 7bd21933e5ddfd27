#ifndef HOOKLINE_TRANSPORT_DATAGRAM_FAST_PATH_HPP
#define HOOKLINE_TRANSPORT_DATAGRAM_FAST_PATH_HPP

// Nearly every datagram of a race is one unsequenced packet. These write and read such datagrams in
// ENet's own format, without its three allocations for each, and send many in one system call.

#include <enet/enet.h>
#include <sys/socket.h>

#include <vector>

#include "base/bytes.hpp"

namespace hookline {

class FastPathOutbox {
 public:
  // Returns false if the packet needs ENet after all.
  bool add(ENetPeer& peer, std::uint8_t channel, ByteSpan packet);
  // As with ENet, what the socket has no room for is lost.
  void send(ENetHost& host);

 private:
  Bytes bytes_;
  std::vector<iovec> parts_;
  std::vector<sockaddr_in> addresses_;
  std::vector<mmsghdr> headers_;
};

class FastPathInbox {
 public:
  // Takes the datagram that the host has just received, if it is one of these. Duplicates pass.
  bool take(const ENetHost& host, bool times_wait);

  template <class Handle>
  void drain(Handle handle) {
    std::size_t offset = 0;
    for (const Taken& taken : taken_) {
      handle(taken.peer, taken.channel, ByteSpan(bytes_).subspan(offset, taken.size), taken.waited);
      offset += taken.size;
    }
    taken_.clear();
    bytes_.clear();
  }

 private:
  struct Taken {
    std::uint16_t peer = 0;
    std::uint16_t size = 0;
    std::uint8_t channel = 0;
    double waited = 0;
  };

  Bytes bytes_;
  std::vector<Taken> taken_;
};

}  // namespace hookline

#endif
