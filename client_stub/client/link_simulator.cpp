#include "client/link_simulator.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <array>

#include "transport/transport.hpp"

namespace hookline {
namespace {

Descriptor open_socket() {
  Descriptor socket(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM), "cannot open a socket");
  enet_socket_set_option(socket.number(), ENET_SOCKOPT_NONBLOCK, 1);
  return socket;
}

}  // namespace

LinkSimulator::LinkSimulator(Address server, Impairment impairment, std::uint64_t seed)
    : server_(server),
      impairment_(impairment),
      random_{seed},
      client_side_(open_socket()),
      server_side_(open_socket()) {
  ENetAddress bound{Address::resolve("127.0.0.1", 0).host, 0};
  if (enet_socket_bind(client_side_.number(), &bound) != 0 ||
      enet_socket_get_address(client_side_.number(), &bound) != 0) {
    throw std::runtime_error("cannot open a socket on loopback");
  }
  address_ = {bound.host, bound.port};
}

void LinkSimulator::change_port() {
  server_side_ = open_socket();
  const ENetAddress source{source_.host, 0};
  if (enet_socket_bind(server_side_.number(), &source) != 0) {
    throw std::runtime_error("cannot send from " + source_.host_text());
  }
}

void LinkSimulator::change_address(Address local) {
  source_ = local;
  change_port();
}

void LinkSimulator::take_in(bool from_client, double now) {
  constexpr double kHeldBack = 0.06;
  std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> bytes;
  ENetBuffer buffer{bytes.data(), bytes.size()};
  ENetAddress sender{};
  const auto happens = [&](double share) { return random_.fraction() < share; };
  for (int size = 0;
       (size = enet_socket_receive((from_client ? client_side_ : server_side_).number(), &sender,
                                   &buffer, 1)) > 0;) {
    // A client that reconnects has a new port, and so must the server's view of it.
    if (from_client &&
        std::exchange(client_, {sender.host, sender.port}) != Address{sender.host, sender.port}) {
      change_port();
      in_flight_.clear();
    }
    largest_datagram_ = std::max(largest_datagram_, size + kDatagramHeaderBytes);
    for (int copies = happens(impairment_.duplication) ? 2 : 1; copies > 0; --copies) {
      if (happens(impairment_.loss)) continue;
      const double delay = impairment_.round_trip / 2 +
                           impairment_.jitter * random_.between(-1, 1) +
                           (happens(impairment_.reordering) ? kHeldBack : 0);
      in_flight_.emplace(now + delay, Datagram{from_client, {bytes.begin(), bytes.begin() + size}});
    }
  }
}

void LinkSimulator::update(double now) {
  take_in(true, now);
  take_in(false, now);
  for (auto due = in_flight_.begin(); due != in_flight_.end() && due->first <= now;
       due = in_flight_.erase(due)) {
    Datagram& datagram = due->second;
    const Address to = datagram.is_for_server ? server_ : client_;
    const ENetAddress address{to.host, to.port};
    const ENetBuffer buffer{datagram.bytes.data(), datagram.bytes.size()};
    enet_socket_send((datagram.is_for_server ? server_side_ : client_side_).number(), &address,
                     &buffer, 1);
  }
}

}  // namespace hookline
