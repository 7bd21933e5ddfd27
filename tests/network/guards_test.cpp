#include <enet/enet.h>

#include <catch2/catch.hpp>

#include "network.hpp"
#include "recording/verify.hpp"
#include "transport/enet_transport.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

std::string words_of_closing(Network& network, const ClientOptions& options) {
  const Client& client = network.add(options).client();
  return network.run_until(5, [&] { return client.status() == Client::Status::kClosed; })
             ? client.ending().words
             : "";
}

// The reason that ends a bare ENet connection, which sends `packet` if it is not empty.
fb::Reason fate_of_bare_connection(Network& network, std::uint32_t version,
                                   const Bytes& packet = {}) {
  const auto bare = connect_with_enet(network.address(), version);
  std::optional<std::uint32_t> code;
  network.run_until(15, [&] {
    bare->poll([&](const Transport::Event& event) {
      if (event.kind == Transport::Event::kConnected && !packet.empty()) {
        bare->send(event.peer, Channel::kReliable, packet);
      }
      if (event.kind == Transport::Event::kDisconnected) code = event.code;
    });
    return code.has_value();
  });
  return static_cast<fb::Reason>(code.value_or(0));
}

// An honest bot and a rogue in seat 1, whose inputs only the test sends.
struct WithRogue : Network {
  WithRogue() {
    use_small_oval();
    settings.min_players = 2;
    start();
    honest = &enter({"Ann"});
    honest->set_ready(true);
    rogue.emplace(options_for({"Rogue"}), now);
    rogue->join({});
    rogue->set_ready(true);
    each_step = [this] {
      rogue->update(now);
      if (rogue->race() != nullptr && rogue->race()->has_begun() && misbehave) misbehave();
      rogue->flush();
    };
  }

  InputPacket packet_for(std::uint8_t seat, std::uint32_t ticks_ahead) {
    const std::uint32_t tick = rogue->race()->latest().clock.tick;
    return {static_cast<std::uint8_t>(rogue->race()->start().race),
            tick,
            tick + ticks_ahead,
            {{seat, std::vector(16, kSabotage)}}};
  }

  void check_nothing_changed() {
    REQUIRE(finish_race());
    const RaceEnd& end = honest->inbox().results[0].end;
    CHECK(end.outcome.results.back().finished);
    CHECK(end.inputs_missed == 0);
    CHECK(honest->reconnections() == 0);
    CHECK(honest->inbox().race.snapshots_lost == 0);
    const Recording recording(reports[0].recording);
    for (std::size_t index = 0; index < recording.block_count(); ++index) {
      REQUIRE(std::ranges::count(recording.block(index).inputs, kSabotage) == 0);
    }
  }

  static constexpr Input kSabotage{127, -127, Input::kRespawn};
  Client* honest = nullptr;
  std::optional<Client> rogue;
  std::function<void()> misbehave;
};

}  // namespace

TEST_CASE_METHOD(Network, "every refusal at the door comes in words") {
  const Identity outlaw = Identity::generate();
  settings.banned = {hex_of(outlaw.public_key()), "192.0.2.1"};
  settings.max_connections = 1;
  start();
  ClientOptions options = options_for({"Ann", "Bea"});
  options.credentials.players[1].identity = outlaw;
  CHECK_THAT(words_of_closing(*this, options), Contains("banned"));
  options.credentials.players[1] = options.credentials.players[0];
  CHECK_THAT(words_of_closing(*this, options), Contains("could not verify your key"));
  CHECK_THAT(words_of_closing(*this, options_for({"\u200B"})),
             Contains("1 to 24 visible characters"));
  enter({"Ann"});
  CHECK_THAT(words_of_closing(*this, options_for({"Bea"})), Contains("server is full"));
  CHECK_THAT(std::string(reason_text(fate_of_bare_connection(*this, kProtocolVersion + 1))),
             Contains("another protocol version"));
  CHECK(fate_of_bare_connection(*this, kProtocolVersion) == fb::Reason::SlowLogin);
  CHECK(fate_of_bare_connection(*this, kProtocolVersion, {1, 2, 3}) == fb::Reason::Malformed);
}

TEST_CASE_METHOD(Network, "a banned address and an idle client are turned away") {
  SECTION("address") {
    settings.banned = {"127.0.0.1"};
    start();
    CHECK_THAT(words_of_closing(*this, options_for({"Ann"})), Contains("banned"));
  }
  SECTION("idle") {
    settings.idle_time = 2;
    start();
    CHECK_THAT(words_of_closing(*this, options_for({"Ann"})), Contains("idle"));
  }
}

TEST_CASE_METHOD(WithRogue, "inputs for another seat or a far-off tick change nothing") {
  int calls = 0;
  misbehave = [&] {
    if (++calls % 8 != 0) return;
    for (const InputPacket& packet :
         {packet_for(0, 20), packet_for(63, 20), packet_for(1, 100'000), packet_for(1, 0U - 50)}) {
      rogue->send(encode_inputs(packet), Channel::kUnreliable);
    }
  };
  check_nothing_changed();
  CHECK(rogue->status() == Client::Status::kOnline);
}

TEST_CASE_METHOD(WithRogue,
                 "a client that floods or sends nonsense is dropped, and changes nothing") {
  const auto [message, copies, reason] = GENERATE(table<Bytes, int, fb::Reason>({
      {encode_inputs({}), 50, fb::Reason::TooFast},
      {encode(fb::Kind::ListRooms, fb::ListRoomsT{}), 1, fb::Reason::TooFast},
      {Bytes{static_cast<std::uint8_t>(fb::Kind::JoinRoom), 255, 255, 255, 255}, 1,
       fb::Reason::Malformed},
      {Bytes{static_cast<std::uint8_t>(fb::Kind::Inputs)}, 1, fb::Reason::Malformed},
      {Bytes{200, 1}, 1, fb::Reason::Malformed},
      {Bytes(60'000, 1), 1, fb::Reason::TooLarge},
  }));
  misbehave = [&, &message = message, &copies = copies] {
    for (int copy = 0; copy < copies; ++copy) rogue->send(message);
  };
  check_nothing_changed();
  CHECK(rogue->status() == Client::Status::kClosed);
  CHECK(rogue->ending().reason == reason);
}

TEST_CASE_METHOD(WithRogue, "a client that stalls changes nothing") {
  REQUIRE(run_until(10, [&] { return rogue->race() != nullptr && rogue->race()->has_begun(); }));
  each_step = {};
  check_nothing_changed();
}

TEST_CASE_METHOD(WithRogue, "stray and oversized datagrams change nothing") {
  const Descriptor socket(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM), "socket");
  const ENetAddress server{address().host, address().port};
  Random random{13};
  misbehave = [&] {
    Bytes noise(random.chance(0.1F) ? 5000 : random.below(60) + 1);
    for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random.next());
    const ENetBuffer buffer{noise.data(), noise.size()};
    enet_socket_send(socket.number(), &server, &buffer, 1);
  };
  check_nothing_changed();
}

TEST_CASE_METHOD(Network,
                 "a client that asks for more than it reads is dropped before it costs much") {
  settings.max_rooms = 400;
  start();
  for (int room = 0; room < 300; ++room) {
    add(options_for({"Owner"})).client().join(room_request(text("a long-named room ", room)));
    if (room % 50 == 0) run(0.1);
  }
  Bot& slow = add(options_for({"Slow"}), Impairment{0.4});
  REQUIRE(run_until(5, [&] { return slow.client().status() == Client::Status::kOnline; }));
  for (int request = 0; request < 39; ++request) slow.client().list_rooms();
  REQUIRE(run_until(20, [&] { return slow.client().status() != Client::Status::kOnline; }));
  CHECK(slow.client().ending().reason == fb::Reason::TooSlow);
}

}  // namespace hookline::test
