#include <catch2/catch.hpp>
#include <set>

#include "network.hpp"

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

}  // namespace hookline::test
