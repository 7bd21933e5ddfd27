// A server whose database is away, narrow or choosy.

#include <catch2/catch.hpp>
#include <csignal>
#include <regex>

#include "hosted.hpp"
#include "persistence/data_folder.hpp"
#include "test_database.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

constexpr const char* kAbsentDatabase = "postgresql://me@127.0.0.1:1/db";

std::string variable(const char* name) { return text(name, "=", secure_getenv(name)); }

struct Banning : Hosted {
  // Connects, and returns whether the player gets into a room.
  bool lets_in(const std::string& name) {
    ClientOptions options = options_for(name);
    options.connect_time = 1;
    Client& client = add_client(options);
    client.join({});
    await([&] { return client.room() != nullptr || client.status() == Client::Status::kClosed; });
    return client.room() != nullptr;
  }
};

}  // namespace

TEST_CASE_METHOD(Hosted, "a result that the database will never take holds up nothing else") {
  serve();
  await([&] { return get("/api/ratings").status == 200; });
  Database(DataFolder{data}.database(""))
      .run(
          "create trigger choosy before insert on results when new.name = 'Cal' "
          "begin select raise(abort, 'not Cal'); end");
  add_player("Ann");
  add_player("Cal");
  await_results(1);
  bots.clear();
  stop(SIGTERM);

  start_race();
  await_results(1);
  await([&] { return ratings().size() == 2; });
  CHECK(hookline({"admin", "ban", "198.51.100.7"}).out == "banned 198.51.100.7\n");
  CHECK_THAT(hookline({"admin", "bans"}).out, Contains("198.51.100.7"));
  await([&] { return get("/healthz").status == 503; });
  CHECK_THAT(health()["problems"]["database"], Contains("not Cal") && Contains(".ticket"));
  stop(SIGTERM);

  Database(DataFolder{data}.database("")).run("drop trigger choosy");
  serve({"--min-players", "3"});
  await([&] { return ratings().size() == 3; });
}

TEST_CASE_METHOD(Hosted, "a LATIN1 database takes any name and any stage's file", "[.services]") {
  const TestDatabase database(true, "LATIN1");
  const Words url{"--database", database.address().secret_text()};
  track = scratch.write("N\xFCrburg.csv", contents_of(track));
  serve(url);
  add_player("Łukasz");
  add_player("Émile");
  await_results(1);
  await([&] { return health()["results_waiting"] == 0; });
  CHECK(ratings({"--player", "łukasz", url[0], url[1]}).at(0)["name"] == "Łukasz");
}

TEST_CASE_METHOD(Banning, "bans hold while the database is away, and reach it afterwards") {
  const auto key_of = [&](const char* name) {
    return hex_of(options_for(name).credentials.players[0].identity.public_key());
  };
  serve();
  CHECK(hookline({"admin", "ban", key_of("Ann")}).code == 0);
  stop(SIGTERM);

  serve({"--database", kAbsentDatabase});
  CHECK_FALSE(lets_in("Ann"));
  CHECK(lets_in("Bea"));
  CHECK_THAT(hookline({"admin", "ban", "Bea", "--reason", "rams"}).out,
             Contains("has not taken") && !Contains("banned"));
  stop(SIGTERM);
  bots.clear();

  serve();
  CHECK_FALSE(lets_in("Bea"));
  await([&] { return hookline({"admin", "bans"}).out.find("rams") != std::string::npos; });
}

TEST_CASE_METHOD(Banning, "bans hold while the folder of an SQLite file is not there") {
  serve();
  const PublicKey key = options_for("Ann").credentials.players[0].identity.public_key();
  CHECK(hookline({"admin", "ban", hex_of(key)}).code == 0);
  stop(SIGTERM);
  serve({"--database", scratch.write("not a folder", "") + "/hookline.db"});
  CHECK_FALSE(lets_in("Ann"));
}

TEST_CASE_METHOD(Banning, "a server that has never seen its bans lets nobody in") {
  serve({"--database", kAbsentDatabase});
  CHECK_FALSE(lets_in("Ann"));
  CHECK(get("/readyz").status == 503);
  CHECK_THAT(get("/api/ratings").body, Contains("cannot be reached") && !Contains("127.0.0.1"));
}

TEST_CASE_METHOD(Hosted, "a password with a slash is refused, and shown nowhere") {
  Process refused({"hookline", "serve", "--bind", "127.0.0.1", "--port", "0"}, "",
                  {"HOOKLINE_DATABASE=postgresql://localhost:sesame/open@127.0.0.1/db"});
  CHECK(refused.wait(20) == 2);
  CHECK_THAT(refused.err(), Contains("%2F") && !Contains("sesame"));
}

TEST_CASE_METHOD(Hosted, "the manual's commands make a database, with any password",
                 "[.services]") {
  const std::string administrator = postgres_for_tests();
  const std::string name = text("hookline_", unpredictable_number());
  std::istringstream manual(contents_of(HOOKLINE_SOURCE "/docs/ratings.md"));
  for (std::string line; std::getline(manual, line);) {
    if (!line.starts_with("create")) continue;
    line = std::regex_replace(line.substr(0, line.find('#')), std::regex("hookline"), name);
    Process command({"/usr/bin/setsid", "--wait", "/bin/sh", "-c", line}, "a?b\na?b\n",
                    {"PATH=/usr/bin", variable("PGHOST"), variable("PGPORT"), variable("PGUSER"),
                     variable("PGPASSWORD")});
    REQUIRE(command.wait() == 0);
  }
  const Words url{"--database", text("postgresql://", name, ":a?b",
                                     administrator.substr(administrator.find('@')), "/", name)};
  start_race(url);
  await_results(1);
  await([&] { return health()["results_waiting"] == 0; });
  check_rated_once(1, url);
}

TEST_CASE_METHOD(Hosted, "a data folder of the first release opens whole, and its ratings go on") {
  std::filesystem::copy(HOOKLINE_SOURCE "/tests/fixtures/data-1", data,
                        std::filesystem::copy_options::recursive);
  serve();
  CHECK(server->await_log("the server's key is ") == contents_of(data + "/public-key.txt"));
  // Its running race was of another simulation, and so is closed unrated.
  server->await_log("is stored");
  CHECK(ratings({"--records"}).at(0)["driver"] == "unknown");
  CHECK(ratings({"--records"}).at(0)["status"] == "outdated");
  CHECK(ratings({"--player", "émile 1"}).size() == 2);
  for (const char* number : {"1", "2"}) {
    identities.emplace(number, Identity::from_file(text(data, "/player-", number, ".key")));
    Client& client = add_client(options_for(number));
    client.join({});
    client.set_ready(true);
  }
  await_results(1);
  await([&] { return health()["results_waiting"] == 0; });
  const json races = ratings({"--player", hex_of(identities.at("1").public_key())});
  REQUIRE(races.size() == 3);
  CHECK(races[1]["standing"] == "excused");
  CHECK(races[0]["standing"] == "drove");
  CHECK(races[0]["rating"].get<double>() - races[0]["change"].get<double>() ==
        Approx(races[2]["rating"].get<double>()));
  CHECK_THAT(hookline({"admin", "bans"}).out, Contains("rams"));
  for (const auto& file : files_in(data + "/recordings")) {
    CHECK(run({"hookline", "replay", "info", file}).code == 0);
    CHECK_THAT(run({"hookline", "replay", "export", file}).out, Contains("telemetry"));
    CHECK_THAT(run({"hookline", "replay", "report", file}).out, Contains("Gap to the leader"));
  }
}

}  // namespace hookline::test
