// Whole seasons of results, through the database, for players whose skill is known.

#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <numeric>
#include "math/random.hpp"
#include "persistence/sql/boards.hpp"
#include "persistence/sql/migrations.hpp"
#include "persistence/sql/results.hpp"
#include "support/scratch.hpp"

namespace hookline::test {
namespace {

constexpr int kSeasonPlayers = 200;

struct Start {
  int player = 0;  // those of the season are numbered from the best to the worst
  double seconds = 0;
  Standing standing = Standing::kDrove;
  Origin origin;
};

// Skill spreads race times over 20 s, and one player's times scatter by 4 s. A tenth of all starts
// have a hiccup that costs up to 8 s. One in thirty quits, and one in six who are coming last.
struct Season {
  Season() {
    migrate(database);
    database.run("pragma synchronous = off");
    std::vector<int> players(kSeasonPlayers);
    std::iota(players.begin(), players.end(), 0);
    for (int count = 0; count < 40 * kSeasonPlayers / 8; ++count) {
      std::vector<Start> starts;
      for (std::uint8_t seat = 0; seat < 8; ++seat) {
        std::swap(players[seat], players[seat + random.below(kSeasonPlayers - seat)]);
        starts.push_back(start_of(players[seat], seat));
      }
      if (random.chance(1.0F / 6))
        std::ranges::max_element(starts, {}, &Start::seconds)->standing = Standing::kAbsent;
      enter(starts);
    }
  }

  Start start_of(int player, std::uint8_t circle) {
    Start start{player,
                100 + 20.0 * player / kSeasonPlayers,
                Standing::kDrove,
                {circle, static_cast<std::uint8_t>(player % 40)}};
    for (int draw = 0; draw < 3; ++draw) start.seconds += random.between(-4, 4);
    if (random.chance(0.1F)) {
      const double lost = random.between(0, 8);
      start.seconds += lost;
      if (lost > 4) start.standing = Standing::kRejoined;
    }
    if (random.chance(1.0F / 30)) start.standing = Standing::kAbsent;
    return start;
  }

  void enter(std::vector<Start> starts) {
    std::ranges::sort(starts, {}, &Start::seconds);
    RaceRecord race{.id = ++races, .mode = "race", .track = "meadow", .laps = 3};
    for (const Start& start : starts) {
      const auto seat = static_cast<int>(race.seats.size());
      race.seats.push_back({fmt::format("{:064x}", start.player), start.standing, start.origin});
      race.outcome.results.push_back(
          {seat + 1, seat, std::to_string(start.player), "scout", true, start.seconds});
    }
    enter_race(database, race);
  }

  // From the top.
  std::vector<int> board() {
    std::vector<int> players;
    for (const Row& row : leaderboards(database, {.limit = 10'000}).rows) {
      players.push_back(std::stoi(std::get<std::string>(row.at(2))));
    }
    return players;
  }
  // Among the season's players, from 0.
  std::ptrdiff_t rank_of(int player) {
    const std::vector players = board();
    return std::count_if(players.begin(), std::ranges::find(players, player),
                         [](int other) { return other < kSeasonPlayers; });
  }

  Scratch scratch;
  Database database{DatabaseAddress(scratch.path("season.db"))};
  Random random{13};
  std::uint64_t races = 0;
};

}  // namespace

TEST_CASE_METHOD(Season, "a season's board follows skill, and farming does not bend it",
                 "[season]") {
  const std::vector players = board();
  REQUIRE(players.size() == kSeasonPlayers);
  double squares = 0;
  for (int rank = 0; rank < kSeasonPlayers; ++rank) squares += std::pow(players[rank] - rank, 2);
  const double spearman = 1 - 6 * squares / (kSeasonPlayers * (std::pow(kSeasonPlayers, 2) - 1));
  fmt::print("rank correlation with skill: {:.3f}\n", spearman);
  CHECK(spearman >= 0.9);

  // An hour of the shortest races, by a weak player of the season and by a new key of the same.
  int farmer = 150;
  int throwaway = 1000;
  for (const bool is_new_key : {false, true}) {
    for (const std::string way : {"quitters", "fresh keys", "kept keys",
                                  "kept keys on a second network", "fresh keys on many networks"}) {
      const int player = is_new_key ? ++throwaway : ++farmer;
      const std::ptrdiff_t before = rank_of(player);
      const int kept = throwaway += 4;
      for (int count = 0; count < 120; ++count) {
        std::vector<Start> starts{{player, 30}};
        for (std::uint8_t seat = 1; seat <= 4; ++seat) {
          std::uint8_t place = way.ends_with("second network") ? 1 : 0;
          if (way.ends_with("many networks")) place = seat;
          starts.push_back({way.starts_with("kept") ? kept + 1 - seat : ++throwaway,
                            30.0 + seat,
                            way == "quitters" ? Standing::kAbsent : Standing::kDrove,
                            {place, place}});
        }
        enter(starts);
      }
      fmt::print("{} beating {}: from rank {} to {}\n", is_new_key ? "a new key" : "a weak player",
                 way, before + 1, rank_of(player) + 1);
      CAPTURE(way, is_new_key);
      CHECK(rank_of(player) >= (is_new_key ? kSeasonPlayers / 2 : before));
    }
  }
}

TEST_CASE_METHOD(Season, "a rating that was won among friends starts again among strangers",
                 "[season]") {
  for (int count = 0; count < 30; ++count) enter({{300, 90}, {301, 91}});
  const auto standing = [&] { return leaderboards(database, {.player = "300"}).rows.at(0); };
  const double among_friends = std::get<double>(standing().at(3));
  CHECK(among_friends > 15);
  CHECK(rank_of(300) == kSeasonPlayers);
  enter({{300, 105}, start_of(1, 1), start_of(2, 2), start_of(3, 3)});
  const Row restarted = standing();
  CHECK(std::get<double>(restarted.at(3)) < 6);
  CHECK(std::get<std::string>(restarted.back()) == "established");
  enter({{300, 90}, {301, 91}});
  CHECK(standing() == restarted);
}

}  // namespace hookline::test
