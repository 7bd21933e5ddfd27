#include "transport/enet_host.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/error.hpp"

namespace hookline {
namespace {

constexpr std::size_t kChannelCount = 2;

ENetHost* new_host(std::size_t slots) {
  EnetInternals::check_version();
  ENetHost* host =
      enet_initialize() == 0 ? enet_host_create(nullptr, slots, kChannelCount, 0, 0) : nullptr;
  if (host == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot open a socket");
  }
  host->mtu = kMaxDatagramBytes - kDatagramHeaderBytes - 12;
  host->maximumPacketSize = kMaxPacketBytes;
  host->maximumWaitingData = 4 * kMaxPacketBytes;
  return host;
}

void hand_over(const ENetEvent& event, const EnetHost::Handler& handle) {
  using Event = Transport::Event;
  ENetPeer& peer = *event.peer;
  if (event.type == ENET_EVENT_TYPE_RECEIVE) {
    const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet,
                                                                    enet_packet_destroy);
    handle(peer, {.kind = Event::kPacket,
                  .channel = static_cast<Channel>(event.channelID),
                  .packet = {packet->data, packet->dataLength}});
  } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
    constexpr enet_uint32 kTimeoutMs = 10'000;
    enet_peer_timeout(&peer, 0, kTimeoutMs, kTimeoutMs);
    EnetInternals::limit_mtu(peer);
    EnetInternals::slow_first_resends(peer);
    handle(peer, {.code = event.data, .from = {peer.address.host, peer.address.port}});
  } else {
    handle(peer, {.kind = Event::kDisconnected, .code = event.data});
  }
}

}  // namespace

Address bind_for_serving(int socket, Address address) {
  constexpr int kBufferBytes = 4 << 20;
  enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, kBufferBytes);
  enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, kBufferBytes);
  ENetAddress bound{address.host, address.port};
  if (enet_socket_bind(socket, &bound) != 0 || enet_socket_get_address(socket, &bound) != 0) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(),
                            text("cannot listen on ", address.to_text()));
  }
  return {bound.host, bound.port};
}

void share_port(int socket) {
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEPORT, &on, sizeof on);
}

EnetHost::EnetHost(std::size_t slots)
    : host_(new_host(slots), enet_host_destroy), internals_(*host_) {}

void EnetHost::listen(Address address, bool shares_port) {
  if (shares_port) share_port(socket());
  address_ = bind_for_serving(socket(), address);
}

ENetPeer& EnetHost::connect(Address server, std::uint32_t code) {
  const ENetAddress address{server.host, server.port};
  ENetPeer* peer = enet_host_connect(host_.get(), &address, kChannelCount, code);
  if (peer == nullptr) throw std::bad_alloc();
  return *peer;
}

// Given no event to fill in, ENet would read on past a completed connect, but drop the first
// message if that shares its datagram, as it does from most clients.
void EnetHost::poll(const Handler& handle) {
  constexpr enet_uint32 kDatagramsPerPass = 256;  // the most that ENet reads in one call
  constexpr int kMostPasses = 64;                 // so that a flood cannot hold up the tick
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const enet_uint32 before = host_->totalReceivedPackets;
    ENetEvent event;
    const int result = internals_.service(event);
    // An oversized datagram makes the call fail, with more still waiting behind it.
    const bool has_more = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE) ||
                          host_->totalReceivedPackets - before >= kDatagramsPerPass;
    if (result > 0) hand_over(event, handle);
    while (enet_host_check_events(host_.get(), &event) > 0) hand_over(event, handle);
    internals_.fast_path().drain([&](ENetPeer& peer, std::uint8_t channel, ByteSpan packet) {
      handle(peer, {.kind = Transport::Event::kPacket,
                    .channel = static_cast<Channel>(channel),
                    .packet = packet});
    });
    if (!has_more) return;
  }
}

void EnetHost::poll_from(int socket, const Handler& handle) {
  // What is waiting to be sent must not leave by that socket.
  enet_host_flush(host_.get());
  internals_.borrow(socket);
  poll(handle);
}

void EnetHost::send(ENetPeer& peer, Channel channel, ByteSpan packet, std::size_t& queued_bytes) {
  has_queued_ = true;
  ENetPacket* copy = enet_packet_create(
      packet.data(), packet.size(),
      channel == Channel::kReliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
  if (copy == nullptr) throw std::bad_alloc();
  queued_bytes += packet.size();
  copy->userData = &queued_bytes;
  copy->freeCallback = [](ENetPacket* done) {
    *static_cast<std::size_t*>(done->userData) -= done->dataLength;
  };
  if (enet_peer_send(&peer, static_cast<enet_uint8>(channel), copy) != 0) enet_packet_destroy(copy);
}

void EnetHost::disconnect(ENetPeer& peer, std::uint32_t code) {
  has_queued_ = true;
  enet_peer_disconnect_later(&peer, code);
}

void EnetHost::flush() {
  if (std::exchange(has_queued_, false)) enet_host_flush(host_.get());
}

Traffic EnetHost::take_traffic() {
  const auto take = [](enet_uint32& bytes, enet_uint32& datagrams) {
    return std::exchange(bytes, 0) + kDatagramHeaderBytes * std::exchange(datagrams, 0);
  };
  return {take(host_->totalSentData, host_->totalSentPackets),
          take(host_->totalReceivedData, host_->totalReceivedPackets)};
}

}  // namespace hookline
