#include "transport/joined_transport.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace hookline {
namespace {

class JoinedTransport final : public Transport {
 public:
  JoinedTransport(std::unique_ptr<Transport> first, std::unique_ptr<Transport> second)
      : sides_{{{std::move(first)}, {std::move(second)}}} {}

  bool poll(const Handler& handle) override {
    bool is_alive = false;
    for (Side& side : sides_) {
      const auto take = [&](Event event) {
        if (event.kind == Event::kConnected) add_peer(side, event.peer);
        if (event.peer >= side.peers.size() || !side.peers[event.peer]) return;
        event.peer = *side.peers[event.peer];
        if (event.kind == Event::kDisconnected) remove_peer(event.peer);
        handle(event);
      };
      is_alive = side.transport->poll(std::cref(take)) || is_alive;
    }
    return is_alive;
  }

  void send(PeerId peer, Channel channel, ByteSpan packet) override {
    pass(peer, &Transport::send, channel, packet);
  }
  void disconnect(PeerId peer, std::uint32_t code) override {
    pass(peer, &Transport::disconnect, code);
  }
  void drop(PeerId peer, std::uint32_t code) override {
    pass(peer, &Transport::drop, code);
    remove_peer(peer);
  }
  void flush() override {
    for (const Side& side : sides_) side.transport->flush();
  }
  void trust(PeerId peer) override { pass(peer, &Transport::trust); }
  void postpone_ping(PeerId peer) override { pass(peer, &Transport::postpone_ping); }

  std::span<const int> descriptors() const override {
    descriptors_.clear();
    for (const Side& side : sides_)
      std::ranges::copy(side.transport->descriptors(), std::back_inserter(descriptors_));
    return descriptors_;
  }
  std::size_t packets_held() const override { return sides_[0].transport->packets_held(); }
  Address address() const override { return sides_[0].transport->address(); }
  double round_trip(PeerId peer) const override { return pass(peer, &Transport::round_trip); }
  std::size_t queued_bytes(PeerId peer) const override {
    return pass(peer, &Transport::queued_bytes);
  }
  Traffic traffic() const override {
    const Traffic first = sides_[0].transport->traffic();
    const Traffic second = sides_[1].transport->traffic();
    return {first.bytes_sent + second.bytes_sent, first.bytes_received + second.bytes_received};
  }

 private:
  struct Side {
    std::unique_ptr<Transport> transport;
    std::vector<std::optional<PeerId>> peers;  // by its own ids
  };
  struct Peer {
    Side* side = nullptr;  // null while the id is free
    PeerId own_id = 0;
  };

  template <class Call, class... Arguments>
  auto pass(PeerId peer, Call call, Arguments... arguments) const
      -> std::invoke_result_t<Call, Transport&, PeerId, Arguments...> {
    using Result = std::invoke_result_t<Call, Transport&, PeerId, Arguments...>;
    const auto [side, own_id] = peers_[peer];
    return side != nullptr ? std::invoke(call, *side->transport, own_id, arguments...) : Result();
  }

  void add_peer(Side& side, PeerId own_id) {
    side.peers.resize(std::max<std::size_t>(side.peers.size(), own_id + 1));
    if (side.peers[own_id]) return;
    auto free = std::ranges::find(peers_, nullptr, &Peer::side);
    if (free == peers_.end()) free = peers_.emplace(free);
    *free = {&side, own_id};
    side.peers[own_id] = static_cast<PeerId>(free - peers_.begin());
  }

  void remove_peer(PeerId peer) {
    if (Side* side = std::exchange(peers_[peer].side, nullptr))
      side->peers[peers_[peer].own_id].reset();
  }

  std::array<Side, 2> sides_;
  std::vector<Peer> peers_;
  mutable std::vector<int> descriptors_;
};

}  // namespace

std::unique_ptr<Transport> join_transports(std::unique_ptr<Transport> first,
                                           std::unique_ptr<Transport> second) {
  return std::make_unique<JoinedTransport>(std::move(first), std::move(second));
}

}  // namespace hookline
