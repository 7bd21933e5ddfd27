#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "support/process.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

struct Balancing {
  Finished balance(std::vector<std::string> words) const {
    words.insert(words.begin(), {"hookline", "balance", "--track", track, "--laps", laps});
    return run(words);
  }
  nlohmann::json report(std::vector<std::string> words) const {
    words.emplace_back("--json");
    return nlohmann::json::parse(balance(words).out);
  }

  Scratch scratch;
  std::string laps = "1";
  std::string track = scratch.write("oval.csv", csv_of(small_oval()));
};

}  // namespace

TEST_CASE_METHOD(Balancing,
                 "balance rotates every vehicle through the grid, the same on any threads") {
  const auto found = report({"--races", "24", "--threads", "1"});
  CHECK(found == report({"--races", "24", "--threads", "3"}));
  for (const char* table : {"vehicles", "grid"}) {
    REQUIRE(found[table].size() == 12);
    double wins = 0;
    for (const auto& row : found[table]) {
      CHECK(row["starts"] == 24);
      CHECK(row["win_rate"]["low"] <= row["win_rate"]["value"]);
      CHECK(row["win_rate"]["high"] > row["win_rate"]["value"]);
      wins += row["win_rate"]["value"].get<double>();
    }
    CHECK(wins == Approx(1));
  }
  // Wilson's interval for 0 of 24.
  const auto slow =
      report({"--races", "24", "--set", "vehicle.comet.top_speed=10"})["vehicles_after"][1];
  CHECK(slow["win_rate"]["high"].get<double>() == Approx(0.13798).margin(1e-5));
  CHECK_THAT(balance({"--races", "1", "--vehicle", "flea,wasp", "--bots", "1"}).out,
             Catch::Contains("wasp") && !Catch::Contains("nan"));
  CHECK_THAT(balance({"--set", "vehicle.scout.top_sped=1"}).err,
             Catch::Contains("--set") && Catch::Contains("top_sped"));
}

TEST_CASE_METHOD(Balancing, "balance finds a 3% change in top speed") {
  track = "meadow";
  laps = "3";
  const auto found = report({"--races", "240", "--set", "vehicle.flea.top_speed=32.754"});
  CHECK(found["changed"] == true);
  CHECK(found["changes"][2]["vehicle"] == "flea");
  CHECK(found["changes"][2]["time_s"]["high"] < 0);
}

TEST_CASE_METHOD(Balancing, "balance seldom finds a change where there is none") {
  // Equal tunings give equal races. One that differs by a hair gives other races, and no advantage.
  int alarms = 0;
  int partings = 0;
  for (int seed = 0; seed < 100; ++seed) {
    const auto found =
        report({"--races", "24", "--seed", text(seed), "--vehicle", "scout,flea,comet,anvil",
                "--set", "vehicle.scout.acceleration=11.0002"});
    alarms += found["changed"] == true ? 1 : 0;
    partings += found["vehicles"] != found["vehicles_after"] ? 1 : 0;
  }
  CAPTURE(alarms);
  CHECK(alarms <= 10);
  CHECK(partings == 100);
  CHECK(report({"--races", "24", "--set", "vehicle.scout.top_speed=33"})["changed"] == false);
}

}  // namespace hookline::test
