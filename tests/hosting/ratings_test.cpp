#include "persistence/ratings.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "math/random.hpp"
#include "persistence/rivalry.hpp"
#include "support/process.hpp"

namespace hookline::test {
namespace {

struct RandomRace {
  explicit RandomRace(Random& random) {
    const std::size_t players = 2 + random.below(15);
    while (before.size() < players) {
      before.push_back({static_cast<double>(random.below(5000)) / 100,
                        0.5 + static_cast<double>(random.below(800)) / 100});
      ranks.push_back(1 + static_cast<int>(random.below(players)));
    }
  }

  std::vector<Rating> before;
  std::vector<int> ranks;
};

}  // namespace

TEST_CASE("a race with a tie is rated as openskill 5.0.1 rates it") {
  const std::vector after =
      rated(std::vector<Rating>{{}, {31, 4}, {18, 6}, {27, 2}}, std::vector{2, 3, 1, 3});
  const std::vector<Rating> expected{{27.46899465154788, 7.993480612196382},
                                     {30.030912460701693, 3.9669365443063165},
                                     {20.215493010988293, 5.971661863471321},
                                     {26.853594756953665, 1.9997983481684891}};
  for (std::size_t player = 0; player < expected.size(); ++player) {
    CHECK(after[player].mean == Approx(expected[player].mean).epsilon(1e-9));
    CHECK(after[player].deviation == Approx(expected[player].deviation).epsilon(1e-9));
  }
}

TEST_CASE("random races with ties are rated as openskill rates them", "[.services]") {
  using nlohmann::json;
  Random random{1};
  json races;
  std::vector<std::vector<Rating>> ours;
  while (ours.size() < 1000) {
    const RandomRace race(random);
    ours.push_back(rated(race.before, race.ranks));
    json& sent = races.emplace_back(json{{"rank", race.ranks}});
    for (const Rating& rating : race.before) {
      sent["teams"].push_back(json::array({{{"mu", rating.mean}, {"sigma", rating.deviation}}}));
    }
  }
  Process node({secure_getenv("NODE_FOR_TESTS"), "-p",
                "JSON.stringify(JSON.parse(fs.readFileSync(0)).map(({teams, rank}) => "
                "require('openskill').rate(teams, {rank})))"},
               races.dump(), {"NODE_PATH=" + program_path("../node_modules").string()});
  REQUIRE(node.wait() == 0);
  const json theirs = json::parse(node.out());
  double worst = 0;
  for (std::size_t race = 0; race < ours.size(); ++race) {
    for (std::size_t player = 0; player < ours[race].size(); ++player) {
      const json& rating = theirs.at(race).at(player).at(0);
      worst = std::max({worst, std::abs(ours[race][player].mean - rating["mu"].get<double>()),
                        std::abs(ours[race][player].deviation - rating["sigma"].get<double>())});
    }
  }
  CHECK(worst < 1e-6);
}

TEST_CASE("quitting is never better than finishing last, however many quit") {
  Random random{2};
  for (int round = 0; round < 300; ++round) {
    RandomRace race(random);
    std::vector<Contestant> field;
    for (const int rank : race.ranks) {
      const auto seat = static_cast<std::uint8_t>(field.size());
      field.push_back({{race.before[seat], 9, 9, 0b111}, rank % 2 == 0 ? kQuitter : rank, {seat}});
    }
    field[0].rank = kQuitter;
    const Rating quitting = rate_race(field)[0].value().after.rating;
    field[0].rank = 100;
    const Rating staying = rate_race(field)[0].value().after.rating;
    CHECK(quitting.mean <= staying.mean + 1e-12);
    CHECK(quitting.mean < race.before[0].mean);
  }
}

}  // namespace hookline::test
