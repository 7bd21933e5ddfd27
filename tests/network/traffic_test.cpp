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

}  // namespace hookline::test
