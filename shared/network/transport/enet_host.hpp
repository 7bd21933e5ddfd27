#ifndef HOOKLINE_TRANSPORT_ENET_HOST_HPP
#define HOOKLINE_TRANSPORT_ENET_HOST_HPP

#include <memory>

#include "transport/enet_internals.hpp"
#include "transport/transport.hpp"

namespace hookline {

// One ENet host, and so one socket, tuned for steady small packets.
class EnetHost {
 public:
  // The event's `peer` is not filled in.
  using Handler = std::function<void(ENetPeer&, Transport::Event)>;

  explicit EnetHost(std::size_t slots);

  // With `shares_port`, beside this process's socket for all addresses.
  void listen(Address address, bool shares_port);
  ENetPeer& connect(Address server, std::uint32_t code);

  void poll(const Handler& handle);
  // The same, beginning with the datagram that waits in another socket.
  void poll_from(int socket, const Handler& handle);
  // `queued_bytes` counts the packet until it is delivered or given up.
  void send(ENetPeer& peer, Channel channel, ByteSpan packet, std::size_t& queued_bytes);
  void disconnect(ENetPeer& peer, std::uint32_t code);
  void flush();
  // Call several times a second.
  void tidy() { internals_.tidy_slots(); }

  int socket() const { return host_->socket; }
  Address address() const { return address_; }
  // Since the last call.
  Traffic take_traffic();

 private:
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_;
  EnetInternals internals_;
  Address address_;
  bool has_queued_ = false;
};

// Gives a UDP socket large buffers and an address, and returns that with its port.
Address bind_for_serving(int socket, Address address);
// Lets this user's other sockets bind to its port.
void share_port(int socket);

}  // namespace hookline

#endif
