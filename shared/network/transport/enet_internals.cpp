#include "transport/enet_internals.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"

static_assert(ENET_VERSION_MAJOR == 1 && ENET_VERSION_MINOR == 3 && ENET_VERSION_PATCH == 17,
              "Check this file against the new ENet's protocol.c, and then name its version here");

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

enet_uint16 peer_addressed_in(const ENetHost& host) {
  return (host.receivedData[0] << 8U | host.receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

bool is_free(const ENetPeer& peer) { return peer.state == ENET_PEER_STATE_DISCONNECTED; }

bool is_half_open(const ENetPeer& peer) {
  return peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

}  // namespace

bool DatagramFastPath::take(const ENetHost& host) {
  FastPathHead head{};
  if (host.receivedDataLength < sizeof head) return false;
  std::memcpy(&head, host.receivedData, sizeof head);
  const enet_uint16 id = peer_addressed_in(host);
  const enet_uint16 size = ntohs(head.send.dataLength);
  if (id >= host.peerCount || head.send.header.command != kUnsequenced ||
      sizeof head + size != host.receivedDataLength) {
    return false;
  }
  ENetPeer& peer = host.peers[id];
  if (peer.state != ENET_PEER_STATE_CONNECTED ||
      head.peer_and_session != peer_and_session(id, peer.incomingSessionID) ||
      peer.address.host != host.receivedAddress.host ||
      peer.address.port != host.receivedAddress.port ||
      head.send.header.channelID >= peer.channelCount) {
    return false;
  }
  taken_.push_back({&peer, size, head.send.header.channelID});
  incoming_.insert(incoming_.end(), host.receivedData + sizeof head,
                   host.receivedData + host.receivedDataLength);
  return true;
}

void EnetInternals::check_version() {
  if (enet_linked_version() == ENET_VERSION) return;
  throw std::runtime_error(text("this Hookline works only with ENet ", ENET_VERSION_MAJOR, ".",
                                ENET_VERSION_MINOR, ".", ENET_VERSION_PATCH,
                                ", and another version is installed"));
}

EnetInternals::EnetInternals(ENetHost& host)
    : host_(host), slots_(host.peerCount), own_socket_(host.socket) {
  // The hook takes no context, but with nothing compressed, the compressor's is free.
  host.compressor.context = this;
  host.intercept = intercept;
  tidy_slots();
}

int EnetInternals::service(ENetEvent& event) {
  // No host has a bandwidth limit, yet ENet would tell every peer so whenever one comes or goes.
  host_.recalculateBandwidthLimits = 0;
  const int result = enet_host_service(&host_, &event, 0);
  host_.socket = own_socket_;
  return result;
}

int EnetInternals::intercept(ENetHost* host, ENetEvent* /*event*/) {
  EnetInternals& self = *static_cast<EnetInternals*>(host->compressor.context);
  host->socket = self.own_socket_;
  if (self.fast_path_.take(*host)) return 1;
  if (host->receivedDataLength >= sizeof(ENetProtocolConnect) &&
      peer_addressed_in(*host) == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
    self.free_a_slot();
  }
  return 0;
}

// Connects that are never completed cannot keep others out. The sender's own go first.
void EnetInternals::free_a_slot() {
  const std::span peers(host_.peers, host_.peerCount);
  if (std::ranges::any_of(peers, is_free)) return;
  if (host_.peerCount < slots_) {
    ++host_.peerCount;
    return;
  }
  ENetPeer& weakest = *std::ranges::min_element(peers, {}, [&](const ENetPeer& peer) {
    // The epoch is when it was first answered, and 0 until then.
    return std::tuple(!is_half_open(peer), peer.address.host != host_.receivedAddress.host,
                      peer.packetLossEpoch == 0, peer.packetLossEpoch);
  });
  if (is_half_open(weakest)) enet_peer_reset(&weakest);
}

void EnetInternals::tidy_slots() {
  // Every service call sweeps all of a host's slots, so it is shown only those in use.
  while (host_.peerCount > 1 && is_free(host_.peers[host_.peerCount - 1])) --host_.peerCount;
  // A connect may carry a forged address. This leaves time for three answers, each smaller than it.
  constexpr enet_uint32 kHalfOpenMs = 3000;
  for (ENetPeer& peer : std::span(host_.peers, host_.peerCount)) {
    if (is_half_open(peer)) enet_peer_timeout(&peer, 0, kHalfOpenMs, kHalfOpenMs);
  }
}

void EnetInternals::limit_mtu(ENetPeer& peer) { peer.mtu = std::min(peer.mtu, peer.host->mtu); }

void EnetInternals::slow_first_resends(ENetPeer& peer) {
  peer.roundTripTimeVariance = std::max<enet_uint32>(peer.roundTripTimeVariance, 100);
}

void EnetInternals::limit_backoff(ENetPeer& peer) {
  constexpr enet_uint32 kLeastMs = 100;
  const enet_uint32 usual = std::max(peer.roundTripTime + 4 * peer.roundTripTimeVariance, kLeastMs);
  ENetList* sent = &peer.sentReliableCommands;
  for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
       node = enet_list_next(node)) {
    enet_uint32& timeout = reinterpret_cast<ENetOutgoingCommand*>(node)->roundTripTimeout;
    timeout = std::min(timeout, usual);
  }
}

}  // namespace hookline
