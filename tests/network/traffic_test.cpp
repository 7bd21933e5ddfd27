#include <catch2/catch.hpp>

#include "network.hpp"

namespace hookline::test {

TEST_CASE_METHOD(Network, "newcomers cause no traffic to a client that is elsewhere") {
  start();
  const Client& client = enter({"Alone"}, room_request("quiet"));
  const auto bytes_in_ten_seconds = [&](bool has_newcomers) {
    const std::uint64_t before = client.traffic().bytes_received;
    for (int second = 0; second < 10; ++second) {
      if (has_newcomers) add(options_for({"Newcomer"}));
      run(1);
    }
    return client.traffic().bytes_received - before;
  };
  run(2);
  const std::uint64_t of_pings = bytes_in_ten_seconds(false);
  CHECK(bytes_in_ten_seconds(true) < of_pings + 100);
}

TEST_CASE_METHOD(Network, "pings stop while they are postponed, and come back after") {
  Host server(Address::resolve("127.0.0.1", 0), 1);
  Host client;
  const PeerId peer = client.connect(server.address(), 0);
  bool postpones = false;
  each_step = [&] {
    for (Host* host : {&server, &client}) {
      host->poll([](const Host::Event& event) { REQUIRE(event.kind == Host::Event::kConnected); });
      if (postpones) host->postpone_ping(peer);
    }
  };
  const auto bytes_in = [&](double seconds) {
    const std::uint64_t before = server.traffic().bytes_received;
    run(seconds);
    return server.traffic().bytes_received - before;
  };
  run(0.5);
  postpones = true;
  CHECK(bytes_in(20) == 0);
  postpones = false;
  CHECK(bytes_in(1.5) > 0);
}

}  // namespace hookline::test
