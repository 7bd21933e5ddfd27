#include <httplib.h>

#include <catch2/catch.hpp>

#include "client/server_address.hpp"
#include "hosted.hpp"
#include "system/descriptor.hpp"
#include "transport/memory_transport.hpp"
#include "web/http_listener.hpp"
#include "web/websocket_client.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

struct OnTheWeb : Hosted {
  void serve_web(Words more = {}) {
    more.insert(more.end(), {"--web-bind", "127.0.0.1", "--web-port", "0"});
    serve(more);
    site = server->await_log("serving the web at http://");
  }
  Client& add_web_player(const std::string& name, const fb::JoinRoomT& request = {}) {
    ClientOptions options = options_for(name);
    set_server(options, "ws://" + site);
    Client& client = add_client(options);
    client.join(request);
    client.set_ready(true);
    return client;
  }
  HttpReply visit(const std::string& path) const { return http_get(site, path); }

  std::string site;
};

// A visitor who writes bytes by hand.
class RawVisitor {
 public:
  explicit RawVisitor(const std::string& site) {
    const Address address = Address::parse(site);
    const sockaddr_in place{AF_INET, htons(address.port), {address.host}};
    const timeval patience{30, 0};
    const int small = 4096;
    setsockopt(socket_.number(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(socket_.number(), SOL_SOCKET, SO_RCVBUF, &small, sizeof small);
    REQUIRE(connect(socket_.number(), reinterpret_cast<const sockaddr*>(&place), sizeof place) ==
            0);
  }

  void say(const std::string& bytes) const {
    send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }
  void upgrade(const std::string& more = "") const {
    say(text("GET /socket/1 HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
             "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n", more,
             "\r\n"));
  }
  // Up to those bytes, or until it is closed.
  std::string hear(const std::string& last) const {
    std::string heard;
    for (char byte = 0; !heard.ends_with(last) && recv(socket_.number(), &byte, 1, 0) == 1;)
      heard += byte;
    return heard;
  }

 private:
  Descriptor socket_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot open a socket"};
};

// The listener alone, with the test as its server.
struct Listening {
  explicit Listening(std::set<std::string> proxies = {})
      : listener({.bind = "127.0.0.1",
                  .answer = [](const HttpRequest& /*request*/) { return HttpResponse{}; },
                  .most_from = [](Address /*from*/) { return 2; },
                  .connect = [this](std::uint32_t code,
                                    Address from) { return network.connect(code, from); },
                  .proxies = std::move(proxies)}) {}

  Transport::Event next(Transport::Event::Kind kind) const {
    std::optional<Transport::Event> found;
    REQUIRE(comes_true(30, [&] {
      server->poll([&](const Transport::Event& event) {
        if (event.kind == kind) found = event;
      });
      return found.has_value();
    }));
    return found.value();
  }

  MemoryNetwork network;
  std::unique_ptr<Transport> server = network.listen();
  HttpListener listener;
};

}  // namespace

TEST_CASE_METHOD(OnTheWeb, "players on WebSocket and UDP share a race, and find it on the page") {
  serve_web();
  CHECK_THAT(visit("/").body, Contains(text("<code>127.0.0.1:", address.port)));
  add_web_player("<i>Ann");
  add_player("Bea");
  await_results(1);
  check_rated_once(1);
  CHECK_THAT(visit("/player?player=ann").body,
             Contains("<h2>&#60;i&#62;Ann") && Contains("Download"));
  CHECK_THAT(visit("/player?player=%25").body, Contains("Nobody of that name"));
  CHECK_THAT(visit("/ratings?limit=1").body, Contains("limit=4\">Show more"));
  std::filesystem::remove(files_in(data + "/recordings").at(0));
  CHECK_THAT(visit("/").body, Contains("player?player=") && !Contains("Download"));
}

TEST_CASE_METHOD(OnTheWeb, "the public is shown no admin, metrics, addresses or private rooms") {
  serve_web();
  fb::JoinRoomT request;
  request.name = "hideout";
  request.password = "sesame";
  request.opening = fb::Opening::Create;
  request.rules = std::make_unique<fb::RoomRulesT>();
  request.rules->min_players = 1;
  const Client& ann = add_web_player("Ann", request);
  await([&] { return ann.room() != nullptr; });
  CHECK_THAT(visit("/api/rooms").body, !Contains("Ann"));
  await_results(1);
  await([&] { return get("/api/races").body.find("hideout") != std::string::npos; });
  for (const char* path : {"/", "/api/rooms", "/api/races"})
    CHECK_THAT(visit(path).body, !Contains("hideout"));
  for (const char* path : {"/metrics", "/healthz", "/admin/rooms", "/recordings/../server.key"})
    CHECK(visit(path).status == 404);
}

TEST_CASE_METHOD(OnTheWeb, "a live race lists its bots and those who have dropped") {
  serve_web({"--sync", "deadline", "--fill-to", "3"});
  add_web_player("Ann");
  add_player("Bea");
  await_tick(10);
  bots.pop_front();
  await([&] { return visit("/").body.find("Ann</bdi> <small>away") != std::string::npos; });
  CHECK_THAT(visit("/").body, Contains("<li><bdi>Bot Sprocket"));
}

TEST_CASE_METHOD(OnTheWeb, "a client whose datagrams are lost falls back to WebSocket") {
  serve_web();
  const Descriptor deaf(socket(AF_INET, SOCK_DGRAM, 0), "cannot open a socket");
  sockaddr_in place{AF_INET, 0, {address.host}};
  socklen_t size = sizeof place;
  REQUIRE(bind(deaf.number(), reinterpret_cast<sockaddr*>(&place), size) == 0);
  getsockname(deaf.number(), reinterpret_cast<sockaddr*>(&place), &size);
  ClientOptions options = options_for("Ann");
  options.server.port = ntohs(place.sin_port);
  options.fallback = websocket_connector("ws://" + site);
  const Client& client = add_client(options);
  await([&] { return client.status() == Client::Status::kOnline; });
  CHECK_THROWS_WITH(set_server(options, "wss://" + site), Contains("only a browser"));
}

TEST_CASE("a visitor's address is taken from a proxy only if the host has named it") {
  const bool is_named = GENERATE(false, true);
  Listening web(is_named ? std::set<std::string>{"127.0.0.1"} : std::set<std::string>{});
  const auto seen_as = [&](const std::string& forwarded) {
    const RawVisitor visitor(web.listener.address());
    visitor.upgrade("X-Forwarded-For: " + forwarded + "\r\n");
    return web.next(Transport::Event::kConnected).from.host_text();
  };
  CHECK(seen_as("198.51.100.7, 203.0.113.9") == (is_named ? "203.0.113.9" : "127.0.0.1"));
  if (is_named) CHECK(seen_as("2001:db8::1") == seen_as("2001:db8::2"));
}

TEST_CASE("too many connections, a slow request and a large frame are all closed") {
  Listening web;
  const RawVisitor slow(web.listener.address());
  slow.say("GET / HT");
  const RawVisitor large(web.listener.address());
  large.upgrade();
  CHECK_THAT(large.hear("\r\n\r\n"), Contains(" 101 "));
  const RawVisitor third(web.listener.address());
  third.upgrade();
  CHECK(third.hear("\n").empty());
  large.say(std::string("\x82\xFE\x20\x00\x00\x00\x00\x00", 8) + std::string(0x2000, 'x'));
  web.next(Transport::Event::kDisconnected);
  CHECK_THAT(slow.hear("never"), !Contains("200"));
}

TEST_CASE("a flood of frames is cut off, and silent connections give way to a newcomer") {
  Listening web({"127.0.0.1"});
  std::list<RawVisitor> silent;
  for (int count = 0; count < 300; ++count) silent.emplace_back(web.listener.address());
  const RawVisitor visitor(web.listener.address());
  visitor.upgrade();
  REQUIRE_THAT(visitor.hear("\r\n\r\n"), Contains(" 101 "));
  std::string flood;
  for (int count = 0; count < 5000; ++count) flood += std::string("\x82\x82\0\0\0\0\1x", 8);
  visitor.say(flood);
  int packets = 0;
  CHECK(comes_true(30, [&] {
    bool is_closed = false;
    web.server->poll([&](const Transport::Event& event) {
      packets += event.kind == Transport::Event::kPacket ? 1 : 0;
      is_closed = event.kind == Transport::Event::kDisconnected;
    });
    return is_closed;
  }));
  CHECK(packets < 5000);
}

TEST_CASE("when TCP stalls, old snapshots are dropped and nothing else is") {
  constexpr int kSnapshots = 2000;
  Listening web;
  const RawVisitor visitor(web.listener.address());
  visitor.upgrade();
  const PeerId peer = web.next(Transport::Event::kConnected).peer;
  for (int count = 0; count < kSnapshots; ++count) {
    web.server->send(peer, Channel::kUnreliable, Bytes(1000, 's'));
    if (count % 100 == 0) web.server->send(peer, Channel::kReliable, Bytes(1, '#'));
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  web.server->send(peer, Channel::kReliable, Bytes(3, '$'));
  const std::string heard = visitor.hear("$$$");
  CHECK(std::ranges::count(heard, '#') == kSnapshots / 100);
  CHECK(heard.size() < 100'000);
}

}  // namespace hookline::test
