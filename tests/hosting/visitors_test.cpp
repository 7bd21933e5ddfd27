// A server on a public network.

#include <enet/enet.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "hosted.hpp"
#include "transport/enet_transport.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

// A player whose connection a test can also send on without the key, as a forger would.
struct Forged : Hosted {
  Forged() {
    serve({"--min-players", "1"});
    ClientOptions options = options_for("Ann");
    options.connect = [this](std::uint32_t version) {
      std::unique_ptr transport = connect_with_enet(address, version);
      wire = transport.get();
      return transport;
    };
    ann = &add_client(options);
    ann->join({});
    ann->set_ready(true);
    await_tick(100);
  }

  Client* ann = nullptr;
  Transport* wire = nullptr;
};

// A plain ENet client, which knows none of our tuning.
struct StockClient {
  explicit StockClient(Address server) {
    const ENetAddress address{server.host, server.port};
    peer = enet_host_connect(host.get(), &address, 2, kProtocolVersion);
  }

  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host{enet_host_create(nullptr, 1, 2, 0, 0),
                                                      enet_host_destroy};
  ENetPeer* peer = nullptr;
};

}  // namespace

TEST_CASE_METHOD(Hosted, "races that were started and deserted keep nobody out, and are not kept") {
  serve({"--sync", "deadline", "--min-players", "1", "--max-rooms", "12", "--laps", "100"});
  for (int round = 0; round < 30; ++round) {
    fb::JoinRoomT request;
    request.name = text("deserted ", round);
    request.opening = fb::Opening::Create;
    Client& visitor = add_client(options_for(text("Visitor ", round)));
    visitor.join(request);
    visitor.set_ready(true);
    await([&] { return visitor.race() != nullptr || !visitor.inbox().refusals.empty(); });
    REQUIRE(visitor.inbox().refusals.empty());
    bots.clear();
  }
  add_player("Ann");
  await_tick(10);
  bots.front().client().leave_room();
  await([&] { return get("/api/rooms").body.find("\"racing\"") == std::string::npos; });
  stop(SIGTERM);
  CHECK(files_in(data + "/recordings").size() <= 11);
  CHECK(ratings({"--races"}).empty());
}

TEST_CASE_METHOD(Hosted, "starting and leaving races writes next to nothing") {
  serve({"--track", "mars", "--min-players", "1"});
  const auto bytes_written = [&] {
    const std::string counts = contents_of(text("/proc/", server->id(), "/io"));
    return std::stod(counts.substr(counts.find("wchar:") + 6));
  };
  const double began_at = seconds_now();
  for (int round = 0; round < 150; ++round) {
    const Client& visitor = add_player(text("Visitor ", round));
    await([&] { return visitor.race() != nullptr; });
    bots.front().client().leave_room();
    await(
        [&] { return get("/metrics").body.find("hookline_races_running 0") != std::string::npos; });
    bots.clear();
  }
  CHECK(bytes_written() < 3e6 + 1e4 * (seconds_now() - began_at));
  await([&] {
    return files_in(data + "/recordings").empty() && files_in(data + "/tickets").empty();
  });
}

TEST_CASE_METHOD(Hosted, "players who all come from a container's gateway are not one visitor",
                 "[.services]") {
  Process containers(
      {"/usr/bin/unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child",
       "--mount-proc", HOOKLINE_SOURCE "/tests/hosting/behind-gateway", program_path(""), data},
      "", {"PATH=/usr/bin:/usr/sbin"});
  CHECK(containers.wait() == 0);
  CHECK_THAT(containers.out(), Contains("\"clients\":40"));
  CHECK_THAT(containers.err(), Contains("gateway that any player may come through"));
}

TEST_CASE_METHOD(Hosted, "a server answers from whichever of its addresses was called") {
  serve({"--bind", "0.0.0.0", "--min-players", "3"});
  for (const char* local : {"127.0.0.2", "127.0.0.1", "127.9.9.9"}) {
    address = Address::resolve(local, address.port);
    add_player(local);
  }
  await_results(1);
  CHECK(run({"hookline", "serve", "--no-http", "--port", text(address.port)}).code == 1);
}

TEST_CASE_METHOD(Hosted, "a bot that never gets an answer says so, however short its run") {
  serve();
  server->signal(SIGSTOP);
  const Finished bot = run({"hookline-bot", "--connect", address.to_text(), "--seconds", "0.5"});
  CHECK(bot.code == 1);
  CHECK_THAT(bot.err, Contains("does not answer"));
}

TEST_CASE_METHOD(Hosted, "a connect that is never completed draws at most three answers") {
  serve();
  const StockClient client(address);
  enet_host_flush(client.host.get());
  int answers = 0;
  for (const double end = seconds_now() + 4.5; seconds_now() < end;) {
    if (wait_for(std::array{client.host->socket}, 0.1)) {
      answers += recv(client.host->socket, nullptr, 0, 0) >= 0 ? 1 : 0;
    }
  }
  CHECK(answers <= 3);
}

TEST_CASE_METHOD(Hosted, "a hello that shares a datagram with the end of connecting is heard") {
  serve();
  const StockClient client(address);
  ENetEvent event;
  while (enet_host_service(client.host.get(), &event, 1000) == 0) continue;
  fb::ClientHelloT hello;
  hello.exchange_key.assign(32, 9);
  const Bytes message = encode(fb::Kind::ClientHello, hello);
  enet_peer_send(client.peer, 0,
                 enet_packet_create(message.data(), message.size(), ENET_PACKET_FLAG_RELIABLE));
  // It is sent once, so the first answer is either the server's hello or a ping.
  enet_host_flush(client.host.get());
  REQUIRE(wait_for(std::array{client.host->socket}, 30));
  while (recv(client.host->socket, nullptr, 0, MSG_TRUNC) < 100) {
    REQUIRE(wait_for(std::array{client.host->socket}, 30));
  }
}

TEST_CASE_METHOD(Forged, "forged packets on the unreliable channel change nothing") {
  for (int count = 0; count < 600; ++count) {
    wire->send(kServerPeer, Channel::kUnreliable, Bytes(count == 0 ? 0 : 40, 7));
    if (count % 100 == 0) await_tick(tick() + 1);
  }
  await_results(1);
  CHECK(ann->reconnections() == 0);
}

TEST_CASE_METHOD(Forged, "a forged reliable packet costs a player a reconnection, and no more") {
  wire->send(kServerPeer, Channel::kReliable, Bytes(GENERATE(40, 3000), 7));
  await_results(1);
  CHECK(ann->reconnections() == 1);
  CHECK(ann->inbox().results[0].seats.size() == 1);
}

}  // namespace hookline::test
