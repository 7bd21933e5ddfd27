// ENet leaves the choice of a reply's source address to the system, and its clients ignore replies
// from any address but the one they called. So each local address gets a host of its own. They are
// opened on demand, since a floating address can come at any time: a socket for all addresses
// receives only the first datagram to each, and the more specific socket gets the rest.

#include "transport/enet_transport.hpp"

#include <netinet/in.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <optional>
#include <system_error>

#include "system/descriptor.hpp"
#include "transport/enet_host.hpp"

namespace hookline {
namespace {

// The local address that the next datagram was sent to, 0 for a broadcast; nothing if none waits.
std::optional<std::uint32_t> next_destination(int socket) {
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in_pktinfo))> control{};
  msghdr message{.msg_control = control.data(), .msg_controllen = control.size()};
  if (recvmsg(socket, &message, MSG_PEEK) < 0) return std::nullopt;
  in_pktinfo info{};
  if (cmsghdr* header = CMSG_FIRSTHDR(&message)) std::memcpy(&info, CMSG_DATA(header), sizeof info);
  return info.ipi_addr.s_addr == info.ipi_spec_dst.s_addr ? info.ipi_addr.s_addr : 0;
}

class EnetTransport final : public Transport {
 public:
  EnetTransport(Address address, std::size_t peers)
      : slots_(std::min<std::size_t>(peers, ENET_PROTOCOL_MAXIMUM_PEER_ID)), ping_ms_(3000) {
    if (address.host != INADDR_ANY) {
      address_ = open_host(address).address();
      return;
    }
    const int socket = wildcard_
                           .emplace(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                                    "cannot open a socket")
                           .number();
    const int on = 1;
    setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
    address_ = bind_for_serving(socket, address);
    // Only now, so that a second server on this port is still refused.
    share_port(socket);
    note_socket(socket);
  }

  struct Call {
    Address server;
    std::uint32_t code = 0;
  };
  // Each ping costs two datagrams. A client must hear an answer within 3 seconds.
  explicit EnetTransport(Call call) : slots_(1), ping_ms_(1000) {
    EnetHost& host = *hosts_.emplace_back(std::make_unique<EnetHost>(slots_));
    add_peer(host, host.connect(call.server, call.code));
    note_socket(host.socket());
  }

  bool poll(const Handler& handle) override {
    const std::uint64_t before = traffic_.bytes_received;
    tidy();
    for (const auto& host : hosts_) poll_host(*host, std::nullopt, handle);
    if (wildcard_) poll_wildcard(wildcard_->number(), handle);
    return traffic_.bytes_received != before;
  }

  void send(PeerId id, Channel channel, ByteSpan packet) override {
    Peer& peer = peers_[id];
    if (peer.enet != nullptr) peer.host->send(*peer.enet, channel, packet, peer.queued_bytes);
  }
  void disconnect(PeerId id, std::uint32_t code) override {
    const Peer& peer = peers_[id];
    if (peer.enet != nullptr) peer.host->disconnect(*peer.enet, code);
  }
  void drop(PeerId id, std::uint32_t code) override {
    Peer& peer = peers_[id];
    if (peer.enet == nullptr) return;
    enet_peer_disconnect_now(peer.enet, code);
    remove_peer(peer);
  }
  void flush() override {
    for (const auto& host : hosts_) {
      host->flush();
      count_traffic(*host);
    }
  }

  void trust(PeerId id) override {
    Peer& peer = peers_[id];
    peer.is_trusted = true;
    // Without this, a rising round trip makes ENet discard unreliable packets and slow the others.
    enet_peer_throttle_configure(peer.enet, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
  }
  void postpone_ping(PeerId id) override { peers_[id].quiet_rounds = 0; }

  std::span<const int> descriptors() const override { return sockets_; }
  std::size_t packets_held() const override { return packets_held_; }
  Address address() const override { return address_; }
  double round_trip(PeerId id) const override {
    return peers_[id].enet != nullptr ? peers_[id].enet->roundTripTime / 1000.0 : 0;
  }
  std::size_t queued_bytes(PeerId id) const override { return peers_[id].queued_bytes; }
  Traffic traffic() const override { return traffic_; }

 private:
  static constexpr int kQuietRoundsUntilPing = 10;

  struct Peer {
    PeerId id = 0;
    EnetHost* host = nullptr;
    ENetPeer* enet = nullptr;  // null while the id is free
    std::size_t queued_bytes = 0;
    int quiet_rounds = kQuietRoundsUntilPing;  // of tidy(), since a ping was last postponed
    bool is_trusted = false;
  };

  void note_socket(int socket) {
    // The system may grant a far smaller buffer, and charges each datagram for its bookkeeping.
    constexpr std::size_t kBytesCharged = 1024;
    int granted = 0;
    socklen_t size = sizeof granted;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &granted, &size);
    packets_held_ = granted / kBytesCharged;
    sockets_.push_back(socket);
  }

  EnetHost& open_host(Address address) {
    auto host = std::make_unique<EnetHost>(slots_);
    host->listen(address, wildcard_.has_value());
    note_socket(host->socket());
    return *hosts_.emplace_back(std::move(host));
  }

  // Null if that address cannot be served.
  EnetHost* host_at(std::uint32_t local) {
    constexpr std::size_t kMostHosts = 32;
    if (local == 0) return nullptr;
    for (const auto& host : hosts_) {
      if (host->address().host == local) return host.get();
    }
    if (hosts_.size() == kMostHosts) {
      const auto unused = std::ranges::find_if(hosts_, [&](const auto& host) {
        return std::ranges::count(peers_, host.get(), &Peer::host) == 0;
      });
      if (unused == hosts_.end()) return nullptr;
      std::erase(sockets_, (*unused)->socket());
      hosts_.erase(unused);
    }
    try {
      return &open_host({local, address_.port});
    } catch (const std::system_error&) {
      return nullptr;
    }
  }

  void poll_wildcard(int socket, const Handler& handle) {
    constexpr int kMostDatagrams = 64;
    for (int count = 0; count < kMostDatagrams; ++count) {
      const std::optional local = next_destination(socket);
      if (!local) return;
      if (EnetHost* host = host_at(*local)) {
        poll_host(*host, socket, handle);
      } else {
        recv(socket, nullptr, 0, 0);
      }
    }
  }

  void poll_host(EnetHost& host, std::optional<int> first_from, const Handler& handle) {
    const auto take = [&](ENetPeer& enet, Event event) {
      if (event.kind == Event::kConnected && enet.data == nullptr) add_peer(host, enet);
      if (enet.data == nullptr) return;
      Peer& peer = *static_cast<Peer*>(enet.data);
      event.peer = peer.id;
      if (event.kind == Event::kDisconnected) remove_peer(peer);
      handle(event);
    };
    if (first_from) {
      host.poll_from(*first_from, std::cref(take));
    } else {
      host.poll(std::cref(take));
    }
    count_traffic(host);
  }

  void add_peer(EnetHost& host, ENetPeer& enet) {
    auto free = std::ranges::find(peers_, nullptr, &Peer::enet);
    if (free == peers_.end()) free = peers_.emplace(free);
    *free = {static_cast<PeerId>(free - peers_.begin()), &host, &enet};
    enet.data = &*free;
    enet_peer_ping_interval(&enet, ping_ms_);
  }

  static void remove_peer(Peer& peer) {
    peer.enet->data = nullptr;
    peer.enet = nullptr;
    peer.host = nullptr;
  }

  void tidy() {
    // Resending takes at least this long, so looking more often would only cost time.
    constexpr enet_uint32 kRoundMs = 50;
    constexpr enet_uint32 kNeverMs = 24 * 3600 * 1000 / 2;
    const enet_uint32 now = enet_time_get();
    if (now - tidied_at_ < kRoundMs) return;
    tidied_at_ = now;
    for (const auto& host : hosts_) host->tidy();
    for (Peer& peer : peers_) {
      if (peer.enet == nullptr) continue;
      if (peer.is_trusted) EnetInternals::limit_backoff(*peer.enet);
      const bool is_quiet = peer.quiet_rounds == kQuietRoundsUntilPing;
      enet_peer_ping_interval(peer.enet, is_quiet ? ping_ms_ : kNeverMs);
      if (!is_quiet) ++peer.quiet_rounds;
    }
  }

  void count_traffic(EnetHost& host) {
    const Traffic more = host.take_traffic();
    traffic_.bytes_sent += more.bytes_sent;
    traffic_.bytes_received += more.bytes_received;
  }

  const std::size_t slots_;
  const enet_uint32 ping_ms_;
  Address address_;
  std::deque<Peer> peers_;  // which ENet's peers and packets point to
  std::optional<Descriptor> wildcard_;
  std::vector<std::unique_ptr<EnetHost>> hosts_;
  std::vector<int> sockets_;
  std::size_t packets_held_ = 0;
  Traffic traffic_;
  enet_uint32 tidied_at_ = 0;
};

}  // namespace

std::unique_ptr<Transport> listen_with_enet(Address address, std::size_t peers) {
  return std::make_unique<EnetTransport>(address, peers);
}

std::unique_ptr<Transport> connect_with_enet(Address server, std::uint32_t code) {
  return std::make_unique<EnetTransport>(EnetTransport::Call{server, code});
}

}  // namespace hookline
