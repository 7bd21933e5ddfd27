#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <thread>

#include "math/random.hpp"
#include "persistence/journal.hpp"
#include "persistence/pruning.hpp"
#include "persistence/ratings.hpp"
#include "persistence/sql/boards.hpp"
#include "persistence/sql/connection_pool.hpp"
#include "persistence/sql/results.hpp"
#include "test_database.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

// Each test runs on SQLite, and on PostgreSQL too where POSTGRES_FOR_TESTS names one.
struct Stored {
  Stored() { migrate(database); }

  static bool picks_postgres() {
    return GENERATE(range(0, postgres_for_tests().empty() ? 1 : 2)) == 1;
  }
  static std::string key_of(const std::string& name) {
    return fmt::format("{0:016x}{0:016x}{0:016x}{0:016x}", checksum(bytes_of(std::span(name))));
  }
  // The players finish in the order given, a second apart.
  static RaceRecord race_of(std::uint64_t id, const std::vector<std::string>& names,
                            double best_lap = 20) {
    RaceRecord race{.id = id,
                    .ended = 1'800'000'000,
                    .room = "main",
                    .mode = "race",
                    .track = "meadow",
                    .laps = 1,
                    .recording = fmt::format("20270101-000000-{:016x}.hlr", id)};
    for (const std::string& name : names) {
      const auto seat = static_cast<int>(race.seats.size());
      race.seats.push_back({key_of(name)});
      race.outcome.results.push_back(
          {seat + 1, seat, name, "kart", true, best_lap + seat, best_lap + seat, 1, 0, 3});
    }
    return race;
  }
  Json board(Table (*read)(Database&, const BoardQuery&), const BoardQuery& query = {}) {
    return table_json(read(database, query));
  }

  TestDatabase empty{picks_postgres()};
  Database database{empty.address()};
};

}  // namespace

TEST_CASE_METHOD(Stored, "a race is stored once, however often it is entered", "[storage]") {
  const RaceRecord race = race_of(1, {"Ann", "Bea'); drop table races;--", "Čeněk :p1 ?"});
  const Receipt first = enter_race(database, race);
  const Receipt again = enter_race(database, race);
  CHECK(first.is_new);
  CHECK_FALSE(again.is_new);
  const std::vector expected = rated({{{Rating{}}, 1}, {{Rating{}}, 2}, {{Rating{}}, 3}});
  const Json ratings = board(leaderboards);
  REQUIRE(ratings.size() == 3);
  for (std::size_t seat = 0; seat < 3; ++seat) {
    CHECK(again.ratings.at(seat).after == Approx(expected[seat].members[0].shown()).margin(1e-9));
    CHECK(ratings[seat]["name"] == race.outcome.results[seat].name);
    CHECK(ratings[seat]["races"] == 1);
    CHECK(ratings[seat]["wins"] == (seat == 0 ? 1 : 0));
  }
  CHECK(tracks_finished_by(database, key_of("Ann")) == std::set<std::string>{"meadow"});
  CHECK(board(leaderboards, {.mode = "drift"}).empty());
}

TEST_CASE_METHOD(Stored, "beating bots moves no rating, but a lap among them counts", "[storage]") {
  RaceRecord race = race_of(1, {"Ann", "Bot 1", "Bot 2"});
  race.seats.resize(1);
  CHECK(enter_race(database, race).ratings.empty());
  CHECK(board(leaderboards).empty());
  REQUIRE(board(records).size() == 1);
  CHECK(board(history, {.player = "ann"})[0]["rating"].is_null());
}

TEST_CASE_METHOD(Stored, "what a stand-in drove earns no win and no record", "[storage]") {
  RaceRecord race = race_of(1, {"Gone", "Back", "Excused", "Stayed"});
  race.seats[0].standing = Standing::kAbsent;
  race.seats[1].standing = Standing::kRejoined;
  race.seats[2].standing = Standing::kExcused;
  enter_race(database, race);
  std::vector<std::string> order;
  for (const Json& row : board(leaderboards)) {
    order.push_back(row["name"]);
    CHECK(row["wins"] == 0);
  }
  CHECK(order == std::vector<std::string>{"Back", "Stayed", "Gone"});
  REQUIRE(board(records).size() == 1);
  CHECK(board(records)[0]["name"] == "Stayed");
  CHECK(tracks_finished_by(database, key_of("Gone")).empty());
  CHECK_FALSE(tracks_finished_by(database, key_of("Back")).empty());
}

TEST_CASE_METHOD(Stored, "each record names its recording, and pruning takes those last",
                 "[storage]") {
  const Scratch scratch;
  const DataFolder folder{scratch.folder()};
  create_directories(folder.recordings());
  const auto add = [&](const std::string& name) {
    return scratch.write("recordings/" + name, std::string(100, 'x'));
  };
  std::vector<std::string> files{add("20260101-000000-00000000000000ff.hlr"), add("keep.hlr")};
  for (const double lap : {25, 24, 20, 22, 23}) {
    const RaceRecord race = race_of(files.size(), {"Ann"}, lap);
    enter_race(database, race);
    files.push_back(add(race.recording));
  }
  const Json bests = board(records, {.player = key_of("Ann").substr(0, 8)});
  CHECK(bests[0]["best_lap_s"] == 20);
  CHECK_THAT(files[4], Contains(bests[0]["recording"].get<std::string>()));
  CHECK(bests[1]["stars"] == 3);
  CHECK_THAT(files[2], Contains(bests[1]["recording"].get<std::string>()));

  const auto left = [&] {
    std::string marks;
    for (const std::string& file : files) marks += std::filesystem::exists(file) ? 'x' : '.';
    return marks;
  };
  CHECK(prune_recordings(database, folder, 700).files_removed == 0);
  prune_recordings(database, folder, 650);
  CHECK(left() == "xxx.xxx");
  prune_recordings(database, folder, 400);
  CHECK(left() == "xxx.x..");
  CHECK(prune_recordings(database, folder, 1).bytes_left == 300);
  CHECK(left() == "xx..x..");
  CHECK(board(history, {.player = "Ann"})[0]["recording"].is_null());
}

TEST_CASE_METHOD(Stored, "a name that several players have is not guessed at", "[storage]") {
  RaceRecord race = race_of(1, {"Ann", "ANN"});
  enter_race(database, race);
  CHECK_THROWS_WITH(history(database, {.player = "Ann"}),
                    Contains(key_of("ANN")) && Contains("several"));
  CHECK_THROWS_WITH(history(database, {.player = "Bea"}), Contains("no player"));
  CHECK(board(history, {.player = key_of("ANN")})[0]["place"] == 2);
}

TEST_CASE_METHOD(Stored, "two writers at once lose no update and repeat none", "[storage]") {
  constexpr std::uint64_t kRaces = 40;
  const TestDatabase shared(empty.address().is_postgres());
  const auto write = [&](bool is_backward) {
    ConnectionPool store(shared.address());
    for (std::uint64_t step = 0; step < kRaces;) {
      // They enter every race twice over, in opposite orders.
      const std::uint64_t id = is_backward ? kRaces - step : step + 1;
      std::vector<std::string> names{"Ann", "Bea", "Cal", "Dee"};
      std::swap(names[0], names[id % 4]);
      try {
        store.use([&](Database& own) { enter_race(own, race_of(id, names)); });
        ++step;
      } catch (const std::runtime_error& error) {
        // SQLite lets a writer time out; PostgreSQL must neither deadlock nor fail.
        if (shared.address().is_postgres()) throw;
      }
    }
  };
  {
    const std::jthread other(write, true);
    write(false);
  }
  Database both(shared.address());
  for (const char* name : {"Ann", "Bea", "Cal", "Dee"}) {
    const Json races = table_json(history(both, {.player = name, .limit = 1000}));
    REQUIRE(races.size() == kRaces);
    for (std::size_t i = 0; i + 1 < kRaces; ++i) {
      CHECK(races[i]["rating"].get<double>() - races[i]["change"].get<double>() ==
            Approx(races[i + 1]["rating"].get<double>()).margin(1e-9));
    }
  }
}

TEST_CASE_METHOD(Stored, "migrations keep the data, apply all or none, and never run backward",
                 "[storage]") {
  enter_race(database, race_of(1, {"Ann", "Bea"}));
  std::vector steps(migrations().begin(), migrations().end());
  steps.push_back({"create table extra (a text);"});
  steps.push_back({"this is no statement;"});
  CHECK_THROWS(migrate(database, steps));
  CHECK_FALSE(database.has_table("extra"));
  steps.pop_back();
  migrate(database, steps);
  CHECK(database.has_table("extra"));
  CHECK(board(leaderboards).size() == 2);
  CHECK_THROWS_WITH(migrate(database), Contains("upgrade Hookline"));
}

TEST_CASE("a malformed URL is refused without showing its password") {
  for (const char* url : {"postgresql://me:se%cret@host/db", "mysql://me:secret@host/db",
                          "postgres://me:secret@host/db?wrong=1", "postgres://me:se/cret@host/db",
                          "postgres://me:12/cret@host", "postgres://me:se@cret@host/db",
                          "postgres://me:secret/?user=x@host/db", "postgres:/me:secret@host/db",
                          "host=db password=secret"}) {
    CAPTURE(url);
    CHECK_THROWS_WITH(DatabaseAddress(url), Contains("postgresql://USER") && !Contains("cret"));
  }
  for (const char* url : {"postgres://me:a?b@host/db?sslmode=disable", "postgres://me:a%2Fb@h/db",
                          "postgres://[::1]:5432/db?user=me@corp", "postgres:///my@db"}) {
    CHECK_NOTHROW(DatabaseAddress(url));
  }
}

TEST_CASE_METHOD(Stored, "every board can be asked about one player, in any case", "[storage]") {
  enter_race(database, race_of(1, {"Ann", "Émile"}));
  enter_race(database, race_of(2, {"Ann", "Bea"}));
  const Json own = board(leaderboards, {.player = "éMILE"});
  REQUIRE(own.size() == 1);
  CHECK(own[0] == board(leaderboards)[own[0]["rank"].get<std::size_t>() - 1]);
  CHECK(own[0]["name"] == "Émile");
  CHECK(board(latest_races, {.player = "émile"}).size() == 1);
  CHECK(board(latest_races, {.player = "ann"}).size() == 2);
}

TEST_CASE("PostgreSQL gives back any text, whatever its encoding", "[.services]") {
  const TestDatabase narrow(true, GENERATE("UTF8", "LATIN1", "WIN1251", "SQL_ASCII"));
  Database database(narrow.address());
  migrate(database);
  RaceRecord race = Stored::race_of(1, {"Łukasz", "Émile", "Жора 🏁"});
  race.track =
      "N\xFCrburg\x1A"
      "41";
  enter_race(database, race);
  for (const Result& result : race.outcome.results) {
    const Table races = history(database, {.track = race.track, .player = result.name});
    CHECK(races.rows.at(0).at(2) == Cell(race.track));
    CHECK(races.rows.at(0).at(3) == Cell(result.name));
  }
}

}  // namespace hookline::test
