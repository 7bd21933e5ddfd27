#include <enet/enet.h>

#include <catch2/catch.hpp>

#include "network.hpp"
#include "system/descriptor.hpp"
#include "transport/enet_transport.hpp"

namespace hookline::test {
namespace {

// One end, and what it has heard, in words.
struct End {
  void poll() {
    transport->poll([&](const Transport::Event& event) {
      peer = event.peer;
      if (event.kind == Transport::Event::kPacket) {
        heard += text(event.channel == Channel::kReliable ? "r" : "u", event.packet.size(), " ");
      } else {
        heard += text(event.kind == Transport::Event::kConnected ? "in:" : "out:", event.code, " ");
      }
    });
    transport->flush();
  }

  std::unique_ptr<Transport> transport;
  PeerId peer = 0;
  std::string heard;
};

struct Pair : Network {
  void connect(bool is_in_memory) {
    const MemoryNetwork memory;
    const Address loopback = Address::resolve("127.0.0.1", 0);
    listener.transport = is_in_memory ? memory.listen() : listen_with_enet(loopback, 4);
    caller.transport = is_in_memory ? memory.connect(7, loopback)
                                    : connect_with_enet(listener.transport->address(), 7);
    each_step = [this] {
      listener.poll();
      caller.poll();
    };
    run(0.1);
  }

  End listener;
  End caller;
};

// A connect that its sender never completes.
void send_bare_connect(const Descriptor& socket, Address server, enet_uint32 number) {
  struct {
    ENetProtocolHeader header{htons(ENET_PROTOCOL_MAXIMUM_PEER_ID | 0x8000U), 0};
    ENetProtocolConnect connect{};
  } datagram;
  datagram.connect.header = {ENET_PROTOCOL_COMMAND_CONNECT | 0x80U, 0xFF, htons(1)};
  datagram.connect.channelCount = htonl(2);
  datagram.connect.connectID = number;
  const ENetAddress address{server.host, server.port};
  const ENetBuffer buffer{&datagram, sizeof datagram};
  REQUIRE(enet_socket_send(socket.number(), &address, &buffer, 1) == 52);
}

}  // namespace

TEST_CASE_METHOD(Pair, "each transport delivers on both channels, and says why it closed") {
  connect(GENERATE(false, true));
  caller.transport->send(kServerPeer, Channel::kReliable, Bytes(5000));
  run(0.1);
  caller.transport->send(kServerPeer, Channel::kUnreliable, Bytes(3));
  run(0.1);
  listener.transport->send(listener.peer, Channel::kReliable, Bytes(9));
  CHECK(listener.transport->queued_bytes(listener.peer) == 9);
  listener.transport->disconnect(listener.peer, 5);
  run(0.1);
  CHECK(listener.heard == "in:7 r5000 u3 out:0 ");
  CHECK(caller.heard == "in:0 r9 out:5 ");
}

TEST_CASE_METHOD(Pair, "a peer that is dropped is told so, and brings no more events") {
  connect(GENERATE(false, true));
  caller.transport->send(kServerPeer, Channel::kReliable, Bytes(1));
  listener.transport->drop(listener.peer, 4);
  run(0.1);
  CHECK(listener.heard == "in:7 ");
  CHECK(caller.heard == "in:0 out:4 ");
}

TEST_CASE_METHOD(Pair, "pings stop while they are postponed, and come back after") {
  connect(false);
  const auto bytes_in = [&](double seconds, bool postpones) {
    const std::uint64_t before = listener.transport->traffic().bytes_received;
    run_until(seconds, [&] {
      for (const End* end : {&listener, &caller}) {
        if (postpones) end->transport->postpone_ping(end->peer);
      }
      return false;
    });
    return listener.transport->traffic().bytes_received - before;
  };
  CHECK(bytes_in(20, true) == 0);
  CHECK(bytes_in(1.5, false) > 0);
}

TEST_CASE_METHOD(Network, "connects that are never completed keep nobody out") {
  settings.max_connections = 1;
  start();
  const Descriptor socket(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM), "socket");
  enet_uint32 number = 0;
  each_step = [&] { send_bare_connect(socket, address(), ++number); };
  run(2);
  CHECK(enter({"Ann"}).room() != nullptr);
}

TEST_CASE_METHOD(Network, "connections that never log in keep nobody out") {
  settings.max_connections = 1;
  start();
  std::vector<End> silent;
  each_step = [&] {
    if (silent.size() < 300) silent.push_back({connect_with_enet(address(), kProtocolVersion)});
    for (End& end : silent) end.poll();
  };
  run(0.8);
  CHECK(enter({"Ann"}).room() != nullptr);
}

}  // namespace hookline::test
