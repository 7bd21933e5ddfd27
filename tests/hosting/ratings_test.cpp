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

std::vector<Rating> rated_alone(const std::vector<Rating>& players, const std::vector<int>& ranks) {
  std::vector<Side> sides;
  sides.reserve(players.size());
  for (const Rating& player : players) sides.push_back({{player}, ranks[sides.size()]});
  std::vector<Rating> after;
  for (const Side& side : rated(sides)) after.push_back(side.members.front());
  return after;
}

}  // namespace

TEST_CASE("a race with a tie is rated as openskill 5.0.1 rates it") {
  const std::vector after = rated_alone({{}, {31, 4}, {18, 6}, {27, 2}}, {2, 3, 1, 3});
  const std::vector<Rating> expected{{27.46899465154788, 7.993480612196382},
                                     {30.030912460701693, 3.9669365443063165},
                                     {20.215493010988293, 5.971661863471321},
                                     {26.853594756953665, 1.9997983481684891}};
  for (std::size_t player = 0; player < expected.size(); ++player) {
    CHECK(after[player].mean == Approx(expected[player].mean).epsilon(1e-9));
    CHECK(after[player].deviation == Approx(expected[player].deviation).epsilon(1e-9));
  }
}

TEST_CASE("random races with ties and teams are rated as openskill rates them", "[.services]") {
  using nlohmann::json;
  Random random{1};
  json races;
  std::vector<std::vector<Side>> ours;
  while (ours.size() < 1000) {
    const RandomRace race(random);
    const std::size_t team_size = 1 + random.below(race.before.size() / 2);
    std::vector<Side> sides(race.before.size() / team_size);
    json& sent = races.emplace_back();
    for (std::size_t player = 0; player < sides.size() * team_size; ++player) {
      const std::size_t side = player % sides.size();
      const Rating& rating = sides[side].members.emplace_back(race.before[player]);
      sent["rank"][side] = sides[side].rank = race.ranks[side];
      sent["teams"][side].push_back({{"mu", rating.mean}, {"sigma", rating.deviation}});
    }
    ours.push_back(rated(sides));
  }
  Process node({secure_getenv("NODE_FOR_TESTS"), "-p",
                "JSON.stringify(JSON.parse(fs.readFileSync(0)).map(({teams, rank}) => "
                "require('openskill').rate(teams, {rank})))"},
               races.dump(), {"NODE_PATH=" + program_path("../node_modules").string()});
  REQUIRE(node.wait() == 0);
  const json theirs = json::parse(node.out());
  double worst = 0;
  for (std::size_t race = 0; race < ours.size(); ++race) {
    for (std::size_t side = 0; side < ours[race].size(); ++side) {
      for (std::size_t member = 0; const Rating& own : ours[race][side].members) {
        const json& rating = theirs.at(race).at(side).at(member++);
        worst = std::max({worst, std::abs(own.mean - rating["mu"].get<double>()),
                          std::abs(own.deviation - rating["sigma"].get<double>())});
      }
    }
  }
  CHECK(worst < 1e-6);
}

TEST_CASE("team-mates win and lose together, and a smaller team is not taken for a weaker one") {
  std::vector<Contestant> field;
  for (const char* team : {"Red", "Red", "Blue"}) {
    const auto seat = static_cast<std::uint8_t>(field.size());
    field.push_back({{{}, 9, 9, 0b111}, seat < 2 ? 1 : 2, {seat}, team});
  }
  const std::vector after = rate_race(field);
  const auto gain = [&](std::size_t seat) { return after[seat].value().after.rating.mean - 25; };
  CHECK(gain(0) > 1);
  CHECK(gain(1) == gain(0));
  CHECK(gain(2) == Approx(-gain(0)));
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
