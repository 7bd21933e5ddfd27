#include <catch2/catch.hpp>
#include <csignal>
#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;
using nlohmann::json;
using Words = std::vector<std::string>;

Words joined(Words first, const Words& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

struct Online {
  void serve(const Words& arguments, const std::string& port = "0",
             const std::string& data = "data") {
    server.emplace(joined({"hookline", "serve", "--bind", "127.0.0.1", "--port", port, "--data",
                           scratch.path(data), "--start-delay", "0", "--json"},
                          arguments));
    address = server->await_log("listening on ");
  }
  Words bot(const Words& arguments = {}) const {
    return joined({"hookline-bot", "--connect", address, "--keys", scratch.path("keys")},
                  arguments);
  }

  Scratch scratch;
  std::string oval = scratch.write("oval.csv", csv_of(small_oval()));
  std::optional<Process> server;
  std::string address;
};

}  // namespace

TEST_CASE_METHOD(Online,
                 "separate processes race, agree on the results, and the recording verifies") {
  serve({"--track", "ruins", "--sync", "strict", "--min-players", "5", "--races", "1"});
  Process sofa(bot({"--seats", "3", "--json"}));
  Process pair(bot({"--clients", "2"}));
  REQUIRE(sofa.wait() == 0);
  REQUIRE(pair.wait() == 0);
  REQUIRE(server->wait() == 0);
  const json told = json::parse(sofa.out());
  const json held = json::parse(server->out());
  CHECK(told["results"].size() == 5);
  CHECK(told["results"] == held["results"]);
  CHECK_THAT(pair.out(), Contains(held["hash"].get<std::string>()) && Contains("★"));
  CHECK_THAT(pair.err(), Contains("lap 1/1  1. Driver"));
  CHECK(
      json::parse(run({"hookline", "replay", "verify", held["recording"], "--json"}).out)["hash"] ==
      held["hash"]);
}

TEST_CASE_METHOD(Online,
                 "a client that is killed mid-race and started again holds exactly one seat") {
  serve({"--track", oval, "--laps", "1", "--races", "1", "--fill-to", "3"});
  Process first(bot());
  const std::string standings = first.await_log("0:03.");
  first.signal(SIGKILL);
  first.wait();
  const json told = json::parse(run(bot({"--json"})).out);
  REQUIRE(server->wait() == 0);
  CHECK_THAT(server->err(), Contains("is back in the race"));
  REQUIRE(told["results"].size() == 3);
  for (const json& result : told["results"]) {
    CHECK(result["finished"] == true);
    CHECK_THAT(standings, Contains(result["name"].get<std::string>()));
  }
  CHECK(told["inputs"]["on_time"] > 500);
}

TEST_CASE_METHOD(Online, "rooms race side by side, again and again, until the server is stopped",
                 "[rooms]") {
  serve({"--track", oval, "--laps", "1", "--sync", "strict", "--threads", "3"});
  const json told =
      json::parse(run(bot({"--clients", "8", "--rooms", "4", "--seconds", "8", "--json"})).out);
  CHECK(told["races"] >= 4);
  CHECK(told["clients_agree"] == true);
  server->signal(SIGTERM);
  CHECK(server->wait(5) == 0);
  for (const char* room : {"room-1", "room-4"}) CHECK_THAT(server->out(), Contains(room));
}

TEST_CASE_METHOD(Online, "refusals reach the player, and a server's key is pinned") {
  serve({"--password", "sesame"});
  const Finished refused = run(bot());
  CHECK(refused.code == 1);
  CHECK_THAT(refused.err, Contains("password is wrong"));

  const std::string port = address.substr(address.find(':') + 1);
  CHECK_THAT(run({"hookline", "serve", "--bind", "127.0.0.1", "--port", port}).err,
             Contains("cannot listen on " + address));
  serve({}, port);
  CHECK(run(bot({"--seconds", "0.5"})).code == 0);
  serve({}, port, "other data");
  const Finished warned = run(bot());
  CHECK(warned.code == 1);
  CHECK_THAT(warned.err, Contains("the server's key has changed"));
  CHECK_THAT(server->err(), !Contains("logged in"));
}

}  // namespace hookline::test
