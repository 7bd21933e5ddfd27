#include <catch2/catch.hpp>
#include <set>

#include "lobby/moderation.hpp"
#include "network.hpp"
#include "operations/http_service.hpp"
#include "support/http.hpp"
#include "support/process.hpp"

namespace hookline::test {

TEST_CASE("the number of threads changes no race") {
  const auto hashes_with = [](int threads) {
    Network network;
    network.use_small_oval();
    network.settings.sync = "strict";
    network.settings.fill_to = 6;
    network.settings.threads = threads;
    network.start();
    for (int room = 0; room < 6; ++room) {
      network.enter({"A", "B"}, room_request(text("room ", room)));
    }
    for (Bot& bot : network.bots) bot.client().set_ready(true);
    REQUIRE(network.run_until(60, [&] { return network.reports.size() == 6; }));
    std::set<std::uint64_t> hashes;
    for (const RaceReport& report : network.reports) hashes.insert(report.outcome.hash);
    return hashes;
  };
  const std::set alone = hashes_with(1);
  CHECK(alone.size() == 6);
  CHECK(hashes_with(4) == alone);
}

TEST_CASE_METHOD(Network, "races keep time on several threads while storage and HTTP are busy") {
  constexpr std::size_t kRooms = 12;
  use_small_oval();
  settings.fill_to = 64;
  settings.threads = 4;
  settings.http_port = 0;
  settings.admin_token = "token";
  settings.recordings_budget = 1;
  // Every race is then due at once, which is more than one thread's batch.
  step = 0.05;
  waits_for_storage = false;
  start();
  std::optional<HttpService> http(std::in_place, server(), Log());
  std::atomic<int> rounds = 0;
  std::jthread visitor(
      [&, where = contents_of(settings.data + "/http.address")](const std::stop_token& stop) {
        for (; !stop.stop_requested(); ++rounds) {
          for (const char* path : {"/", "/healthz", "/metrics", "/api/rooms", "/api/races"}) {
            http_get(where, path);
          }
        }
      });
  for (std::size_t room = 0; room < kRooms; ++room) {
    enter({"A"}, room_request(text("room ", room))).set_ready(true);
  }
  server().moderation().impose({kBan, "198.51.100.7"}, "");
  run(9);
  for (Bot& bot : bots) bot.client().leave_room();
  const int rounds_before = rounds;
  REQUIRE(comes_true(300, [&] {
    run(step);
    return rounds > rounds_before + 1 && reports.size() == kRooms &&
           server().status().results_waiting == 0;
  }));
  visitor.request_stop();
  visitor.join();
  http.reset();
  server().settle();
  CHECK(server().status().inputs.on_time > kRooms * 200);
}

}  // namespace hookline::test
