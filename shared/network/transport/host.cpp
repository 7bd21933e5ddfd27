#include "transport/host.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/error.hpp"
#include "transport/datagram_fast_path.hpp"

namespace hookline {
namespace {

constexpr std::size_t kChannelCount = 2;
constexpr enet_uint32 kMtu = kMaxDatagramBytes - kDatagramHeaderBytes - 12;
constexpr enet_uint32 kDatagramsPerPass = 256;  // the most that ENet reads in one service call

// ENet's hook for datagrams takes no context, but with nothing compressed, the compressor's is
// free.
struct Listener {
  std::size_t slots = 0;
  FastPathInbox inbox;
  bool times_waits = false;
};

// Every service call sweeps all of a host's slots, so it is shown only those in use and one spare.
void show_spare_slot(ENetHost& host, std::size_t slots) {
  if (host.peerCount < slots &&
      host.peers[host.peerCount - 1].state != ENET_PEER_STATE_DISCONNECTED) {
    ++host.peerCount;
  }
}

void hide_unused_slots(ENetHost& host) {
  while (host.peerCount > 1 &&
         host.peers[host.peerCount - 1].state == ENET_PEER_STATE_DISCONNECTED) {
    --host.peerCount;
  }
}

int before_each_datagram(ENetHost* host, ENetEvent* /*event*/) {
  Listener& listener = *static_cast<Listener*>(host->compressor.context);
  if (listener.inbox.take(*host, listener.times_waits)) return 1;
  show_spare_slot(*host, listener.slots);
  // ENet has one limit for all addresses, so it is chosen again each time.
  host->duplicatePeers =
      Address{host->receivedAddress.host}.is_loopback() ? kMaxPeers : kMaxPeersPerAddress;
  return 0;
}

void tune(ENetPeer& peer, bool is_client) {
  // Each ping costs two datagrams. A client must hear an answer within 3 seconds.
  enet_peer_ping_interval(&peer, is_client ? 1000 : 3000);
  // A server's own setting is ignored: the client's request decides.
  peer.mtu = std::min(peer.mtu, kMtu);
  // Without this, a rising round trip makes ENet discard unreliable packets.
  peer.packetThrottleDeceleration = 0;
  constexpr enet_uint32 kTimeoutMs = 10'000;
  enet_peer_timeout(&peer, 0, kTimeoutMs, kTimeoutMs);
}

// ENet doubles its wait after every loss, so on a lossy link one unlucky ping holds up all reliable
// messages for many seconds and then ends the connection. This lets it double only once.
void limit_backoff(ENetPeer& peer) {
  constexpr enet_uint32 kLeastMs = 100;
  const enet_uint32 usual = std::max(peer.roundTripTime + 4 * peer.roundTripTimeVariance, kLeastMs);
  ENetList* sent = &peer.sentReliableCommands;
  for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
       node = enet_list_next(node)) {
    enet_uint32& timeout = reinterpret_cast<ENetOutgoingCommand*>(node)->roundTripTimeout;
    timeout = std::min(timeout, usual);
  }
}

}  // namespace

struct Host::Enet {
  Enet(const ENetAddress* address, std::size_t peer_limit)
      : host(enet_initialize() == 0 ? enet_host_create(address, peer_limit, kChannelCount, 0, 0)
                                    : nullptr),
        listener{peer_limit} {
    if (host == nullptr) {
      throw std::system_error(
          errno, std::generic_category(),
          address != nullptr
              ? text("cannot listen on ", Address{address->host, address->port}.to_text())
              : "cannot open a socket");
    }
    host->mtu = kMtu;
    host->maximumPacketSize = kMaxPacketBytes;
    host->maximumWaitingData = 4 * kMaxPacketBytes;
  }
  ~Enet() { enet_host_destroy(host); }
  Enet(const Enet&) = delete;
  Enet& operator=(const Enet&) = delete;

  ENetHost* host;
  Listener listener;
  FastPathOutbox outbox;
  bool has_queued = false;
  enet_uint32 limited_at = 0;
};

Host::Host() : queued_bytes_(1), enet_(std::make_unique<Enet>(nullptr, 1)) {}

Host::Host(Address listen_on, std::size_t peer_limit) : queued_bytes_(peer_limit) {
  constexpr int kSocketBufferBytes = 4 << 20;
  const ENetAddress address{listen_on.host, listen_on.port};
  enet_ = std::make_unique<Enet>(&address, peer_limit);
  enet_->host->compressor.context = &enet_->listener;
  enet_->host->intercept = before_each_datagram;
  enet_socket_set_option(socket(), ENET_SOCKOPT_RCVBUF, kSocketBufferBytes);
  enet_socket_set_option(socket(), ENET_SOCKOPT_SNDBUF, kSocketBufferBytes);
  // The system may grant far less, and charges each datagram for its bookkeeping.
  constexpr std::size_t kBytesCharged = 1024;
  int granted = 0;
  socklen_t size = sizeof granted;
  getsockopt(socket(), SOL_SOCKET, SO_RCVBUF, &granted, &size);
  datagrams_held_ = granted / kBytesCharged;
}

Host::~Host() = default;

PeerId Host::connect(Address server, std::uint32_t code) {
  const ENetAddress address{server.host, server.port};
  const ENetPeer* peer = enet_host_connect(enet_->host, &address, kChannelCount, code);
  if (peer == nullptr) throw std::logic_error("the host has no free slot");
  return peer->incomingPeerID;
}

void Host::poll(const std::function<void(const Event&)>& handle, bool times_waits) {
  constexpr int kMostPasses = 32;  // so that a flood cannot hold up the tick
  ENetHost* host = enet_->host;
  enet_->listener.times_waits = times_waits;
  // Resending takes at least this long, so looking more often would only cost time.
  constexpr enet_uint32 kBetweenBackoffLimitsMs = 50;
  if (host->serviceTime - enet_->limited_at >= kBetweenBackoffLimitsMs) {
    enet_->limited_at = host->serviceTime;
    hide_unused_slots(*host);
    std::for_each_n(host->peers, host->peerCount, limit_backoff);
  }
  for (int pass = 0; pass < kMostPasses; ++pass) {
    // No host has a bandwidth limit, yet ENet would tell every peer so whenever one comes or goes.
    host->recalculateBandwidthLimits = 0;
    // An oversized datagram makes the call fail, with more still waiting behind it.
    const bool has_more =
        enet_host_service(host, nullptr, 0) < 0 || host->totalReceivedPackets >= kDatagramsPerPass;
    count_traffic();
    for (ENetEvent event; enet_host_check_events(host, &event) > 0;) {
      const PeerId peer = event.peer->incomingPeerID;
      if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet,
                                                                        enet_packet_destroy);
        handle({Event::kPacket,
                peer,
                0,
                static_cast<Channel>(event.channelID),
                {packet->data, packet->dataLength}});
      } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
        tune(*event.peer, host->intercept == nullptr);
        handle({Event::kConnected, peer, event.data});
      } else {
        handle({Event::kDisconnected, peer, event.data});
      }
    }
    enet_->listener.inbox.drain(
        [&](PeerId peer, std::uint8_t channel, ByteSpan packet, double waited) {
          handle({Event::kPacket, peer, 0, static_cast<Channel>(channel), packet, waited});
        });
    if (!has_more) return;
  }
}

void Host::send(PeerId peer, Channel channel, ByteSpan packet) {
  if (channel == Channel::kUnreliable &&
      enet_->outbox.add(enet_->host->peers[peer], static_cast<std::uint8_t>(channel), packet)) {
    return;
  }
  enet_->has_queued = true;
  ENetPacket* copy = enet_packet_create(
      packet.data(), packet.size(),
      channel == Channel::kReliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
  if (copy == nullptr) throw std::bad_alloc();
  queued_bytes_[peer] += packet.size();
  copy->userData = &queued_bytes_[peer];
  copy->freeCallback = [](ENetPacket* done) {
    *static_cast<std::size_t*>(done->userData) -= done->dataLength;
  };
  if (enet_peer_send(&enet_->host->peers[peer], static_cast<enet_uint8>(channel), copy) != 0) {
    enet_packet_destroy(copy);
  }
}

void Host::flush() {
  if (std::exchange(enet_->has_queued, false)) enet_host_flush(enet_->host);
  enet_->outbox.send(*enet_->host);
  count_traffic();
}

void Host::postpone_ping(PeerId peer) {
  enet_->host->peers[peer].lastReceiveTime = enet_->host->serviceTime;
}

void Host::count_traffic() {
  ENetHost& host = *enet_->host;
  traffic_.bytes_sent += std::exchange(host.totalSentData, 0) +
                         kDatagramHeaderBytes * std::exchange(host.totalSentPackets, 0);
  traffic_.bytes_received += std::exchange(host.totalReceivedData, 0) +
                             kDatagramHeaderBytes * std::exchange(host.totalReceivedPackets, 0);
}

void Host::disconnect(PeerId peer, std::uint32_t code) {
  enet_->has_queued = true;
  enet_peer_disconnect_later(&enet_->host->peers[peer], code);
}

void Host::drop(PeerId peer, std::uint32_t code) {
  enet_peer_disconnect_now(&enet_->host->peers[peer], code);
}

int Host::socket() const { return enet_->host->socket; }

Address Host::address() const { return {enet_->host->address.host, enet_->host->address.port}; }

Address Host::address_of(PeerId peer) const {
  const ENetAddress& address = enet_->host->peers[peer].address;
  return {address.host, address.port};
}

double Host::round_trip(PeerId peer) const {
  return enet_->host->peers[peer].roundTripTime / 1000.0;
}

}  // namespace hookline
