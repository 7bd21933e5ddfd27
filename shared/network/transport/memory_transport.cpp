#include "transport/memory_transport.hpp"

#include <sys/eventfd.h>

#include <algorithm>
#include <limits>
#include <mutex>

#include "system/descriptor.hpp"

namespace hookline {

struct MemoryNetwork::Shared {
  std::mutex mutex;  // for every end
  End* server = nullptr;
};

class MemoryNetwork::End final : public Transport {
 public:
  explicit End(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}
  ~End() override {
    const std::lock_guard lock(shared_->mutex);
    for (PeerId peer = 0; peer < links_.size(); ++peer) cut(peer, 0);
    if (shared_->server == this) shared_->server = nullptr;
  }
  End(const End&) = delete;
  End& operator=(const End&) = delete;

  void listen() {
    const std::lock_guard lock(shared_->mutex);
    shared_->server = this;
  }

  void connect(std::uint32_t code, Address from) {
    const std::lock_guard lock(shared_->mutex);
    End* server = shared_->server;
    links_.emplace_back();
    if (server == nullptr) return deliver({.kind = Event::kDisconnected});
    auto free = std::ranges::find(server->links_, false, &Link::is_taken);
    if (free == server->links_.end()) free = server->links_.emplace(free);
    *free = {this, kServerPeer};
    links_.front() = {server, static_cast<PeerId>(free - server->links_.begin())};
    server->deliver({.peer = links_.front().known_as, .code = code, .from = from});
    deliver({});
  }

  bool poll(const Handler& handle) override {
    std::unique_lock lock(shared_->mutex);
    if (eventfd_t rings = 0; !inbox_.empty()) eventfd_read(bell_number_, &rings);
    for (Arrival& arrival : std::exchange(inbox_, {})) {
      Link& link = links_[arrival.event.peer];
      link.unread_bytes -= arrival.packet.size();
      traffic_.bytes_received += arrival.packet.size();
      if (arrival.event.kind == Event::kDisconnected) link.is_taken = false;
      if (link.is_dropped) continue;
      arrival.event.packet = arrival.packet;
      lock.unlock();
      handle(arrival.event);
      lock.lock();
    }
    return true;  // a link in memory never goes silent
  }

  void send(PeerId peer, Channel channel, ByteSpan packet) override {
    const std::lock_guard lock(shared_->mutex);
    const Link& link = links_[peer];
    if (link.other == nullptr) return;
    std::size_t& unread = link.other->links_[link.known_as].unread_bytes;
    if (channel == Channel::kUnreliable && unread > kMaxPacketBytes) return;
    unread += packet.size();
    traffic_.bytes_sent += packet.size();
    link.other->deliver({.kind = Event::kPacket, .peer = link.known_as, .channel = channel},
                        packet);
  }
  void disconnect(PeerId peer, std::uint32_t code) override {
    const std::lock_guard lock(shared_->mutex);
    cut(peer, code);
  }
  void drop(PeerId peer, std::uint32_t code) override {
    const std::lock_guard lock(shared_->mutex);
    cut(peer, code);
    links_[peer].is_dropped = true;
  }
  void flush() override {}

  std::span<const int> descriptors() const override { return {&bell_number_, 1}; }
  std::size_t packets_held() const override { return std::numeric_limits<int>::max(); }
  Address address() const override { return {}; }
  double round_trip(PeerId /*peer*/) const override { return 0; }
  std::size_t queued_bytes(PeerId peer) const override {
    const std::lock_guard lock(shared_->mutex);
    const Link& link = links_[peer];
    return link.other != nullptr ? link.other->links_[link.known_as].unread_bytes : 0;
  }
  Traffic traffic() const override { return traffic_; }

 private:
  struct Link {
    End* other = nullptr;
    PeerId known_as = 0;  // to the other end
    std::size_t unread_bytes = 0;
    bool is_taken = true;  // until its last event has been read
    bool is_dropped = false;
  };

  struct Arrival {
    Event event;
    Bytes packet;
  };

  void deliver(const Event& event, ByteSpan packet = {}) {
    if (inbox_.empty()) eventfd_write(bell_number_, 1);
    inbox_.push_back({event, {packet.begin(), packet.end()}});
  }

  void cut(PeerId peer, std::uint32_t code) {
    Link& link = links_[peer];
    End* other = std::exchange(link.other, nullptr);
    if (other == nullptr) return;
    other->links_[link.known_as].other = nullptr;
    other->deliver({.kind = Event::kDisconnected, .peer = link.known_as, .code = code});
    deliver({.kind = Event::kDisconnected, .peer = peer});
  }

  std::shared_ptr<Shared> shared_;
  Descriptor bell_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot make an eventfd"};
  const int bell_number_ = bell_.number();
  std::vector<Link> links_;
  std::vector<Arrival> inbox_;
  Traffic traffic_;
};

MemoryNetwork::MemoryNetwork() : shared_(std::make_shared<Shared>()) {}

std::unique_ptr<Transport> MemoryNetwork::listen() const {
  auto end = std::make_unique<End>(shared_);
  end->listen();
  return end;
}

std::unique_ptr<Transport> MemoryNetwork::connect(std::uint32_t code, Address from) const {
  auto end = std::make_unique<End>(shared_);
  end->connect(code, from);
  return end;
}

}  // namespace hookline
