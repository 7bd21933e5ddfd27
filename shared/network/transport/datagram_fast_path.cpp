#include "transport/datagram_fast_path.hpp"

#include <linux/sockios.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <cstring>
#include <ctime>

namespace hookline {
namespace {

constexpr enet_uint8 kUnsequenced = enet_uint8{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED} |
                                    enet_uint8{ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED};

// A datagram that asks for no acknowledgement has no time in its header.
struct FastPathHead {
  enet_uint16 peer_and_session;
  ENetProtocolSendUnsequenced send;
};
static_assert(sizeof(FastPathHead) == 10);

enet_uint16 peer_and_session(enet_uint16 peer, enet_uint8 session) {
  return htons(static_cast<enet_uint16>(peer | session << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
}

// The system starts to stamp datagrams when it is first asked, and that call fails.
double wait_of_last_datagram(int socket) {
  timespec arrival{};
  timespec now{};
  if (ioctl(socket, SIOCGSTAMPNS, &arrival) != 0) return 0;
  clock_gettime(CLOCK_REALTIME, &now);
  return static_cast<double>(now.tv_sec - arrival.tv_sec) +
         static_cast<double>(now.tv_nsec - arrival.tv_nsec) * 1e-9;
}

}  // namespace

bool FastPathOutbox::add(ENetPeer& peer, std::uint8_t channel, ByteSpan packet) {
  const std::size_t size = sizeof(FastPathHead) + packet.size();
  if (peer.state != ENET_PEER_STATE_CONNECTED || channel >= peer.channelCount || size > peer.mtu) {
    return false;
  }
  const FastPathHead head{peer_and_session(peer.outgoingPeerID, peer.outgoingSessionID),
                          {{kUnsequenced, channel, 0},
                           htons(++peer.outgoingUnsequencedGroup),
                           htons(static_cast<enet_uint16>(packet.size()))}};
  for (const ByteSpan part : {bytes_of(std::span(&head, 1)), packet}) {
    bytes_.insert(bytes_.end(), part.begin(), part.end());
  }
  parts_.push_back({nullptr, size});
  addresses_.push_back({AF_INET, htons(peer.address.port), {peer.address.host}});
  return true;
}

void FastPathOutbox::send(ENetHost& host) {
  std::uint8_t* next = bytes_.data();
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    parts_[i].iov_base = next;
    next += parts_[i].iov_len;
    headers_.push_back({{&addresses_[i], sizeof addresses_[i], &parts_[i], 1}});
  }
  // One that fails, as to an address with no route, must not hold up the rest.
  for (std::size_t done = 0; done < headers_.size();) {
    done += std::max(sendmmsg(host.socket, &headers_[done],
                              static_cast<unsigned>(headers_.size() - done), MSG_NOSIGNAL),
                     1);
  }
  host.totalSentData += static_cast<enet_uint32>(bytes_.size());
  host.totalSentPackets += static_cast<enet_uint32>(headers_.size());
  bytes_.clear();
  parts_.clear();
  addresses_.clear();
  headers_.clear();
}

bool FastPathInbox::take(const ENetHost& host, bool times_wait) {
  FastPathHead head{};
  if (host.receivedDataLength < sizeof head) return false;
  std::memcpy(&head, host.receivedData, sizeof head);
  const auto id =
      static_cast<enet_uint16>(ntohs(head.peer_and_session) & ENET_PROTOCOL_MAXIMUM_PEER_ID);
  const enet_uint16 size = ntohs(head.send.dataLength);
  if (id >= host.peerCount || head.send.header.command != kUnsequenced ||
      sizeof head + size != host.receivedDataLength) {
    return false;
  }
  const ENetPeer& peer = host.peers[id];
  if (peer.state != ENET_PEER_STATE_CONNECTED ||
      head.peer_and_session != peer_and_session(id, peer.incomingSessionID) ||
      peer.address.host != host.receivedAddress.host ||
      peer.address.port != host.receivedAddress.port ||
      head.send.header.channelID >= peer.channelCount) {
    return false;
  }
  taken_.push_back(
      {id, size, head.send.header.channelID, times_wait ? wait_of_last_datagram(host.socket) : 0});
  bytes_.insert(bytes_.end(), host.receivedData + sizeof head,
                host.receivedData + host.receivedDataLength);
  return true;
}

}  // namespace hookline
