#include <httplib.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "hosted.hpp"
#include "system/worker_pool.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

// A race between two awkward names has ended.
struct Raced : Hosted {
  Raced() {
    serve();
    add_player("<b>x</b>");
    add_player("=1+1");
    await_results(1);
  }
};

}  // namespace

TEST_CASE_METHOD(Raced, "the API, the command and the players agree, and names stay text") {
  const json board = json::parse(get("/api/ratings?mode=race").body)["ratings"];
  CHECK(board == ratings());
  REQUIRE(board.size() == 2);
  const RaceEnd& told = bots.front().client().inbox().results[0].end;
  CHECK(board[0]["name"] == told.outcome.results[0].name);
  CHECK(board[0]["rating"].get<double>() ==
        Approx(told.rating_of(told.outcome.results[0].seat).value_or(RatingChange{}).after));
  CHECK_THAT(hookline({"ratings", "--csv"}).out,
             Contains(",'=1+1,") && Contains("rank,mode,name,"));
  CHECK_THAT(hookline({"ratings", "--player", "=1+1"}).out,
             Contains("Best lap") && Contains("drove"));
  CHECK_THAT(get("/").body, !Contains("<b>"));
  CHECK_THAT(get("/api/rooms").body, Contains("=1+1") && !Contains("127.0.0.1"));
  CHECK_THAT(get("/metrics").body, Contains("hookline_races_total{ending=\"finished\"} 1\n") &&
                                       Contains("hookline_players 2\n"));

  const json record = json::parse(get("/api/records").body)["records"][0];
  const std::string proof = scratch.write(
      "proof.hlr", get(text("/recordings/", record["recording"].get<std::string>())).body);
  CHECK(run({"hookline", "replay", "verify", proof}).code == 0);
  CHECK_THAT(run({"hookline", "replay", "info", proof, "--json"}).out,
             Contains(record["best_lap_s"].dump().substr(0, 5)));

  CHECK(get("/recordings/../admin.token").status == 404);
  CHECK(get("/api/ratings?limit=0").status == 400);
  CHECK(get("/api/history?player=nobody").status == 400);
  CHECK(httplib::Client(http_address)
            .Post("/admin/say", std::string(5000, ' '), "application/json")
            ->status == 413);
}

TEST_CASE_METHOD(Raced, "promtool accepts the metrics, and Chromium shows a name as text",
                 "[.services]") {
  const Finished checked = run({"/usr/bin/promtool", "check", "metrics"}, get("/metrics").body);
  CHECK((checked.code == 0 && checked.err.empty()));
  Words chromium{"/usr/bin/chromium",
                 "--headless",
                 "--disable-gpu",
                 "--disable-quic",
                 "--no-first-run",
                 "--disable-background-networking",
                 "--disable-component-update",
                 "--disable-sync",
                 "--dump-dom",
                 http_address};
  if (geteuid() == 0) chromium.emplace_back("--no-sandbox");
  Process browser(chromium, "", {"PATH=/usr/bin:/bin"});
  await([&] { return browser.has_ended(); }, 90);
  CHECK_THAT(browser.out(), Contains(">&lt;b&gt;x&lt;/b&gt;<") && !Contains("<b>") &&
                                Contains("href=\"recordings/2"));
}

TEST_CASE_METHOD(Hosted, "the host's orders need the token, and a ban outlasts the server") {
  serve({"--min-players", "3"});
  Client& ann = add_player("Ann");
  Client& bea = add_player("Bea");
  await([&] { return ann.room() != nullptr && bea.room() != nullptr; });
  for (const Words& order : {Words{"rooms"},
                             {"bans"},
                             {"drain"},
                             {"kick", "Ann"},
                             {"ban", "Ann"},
                             {"unban", "Ann"},
                             {"say", "x"}}) {
    Words words{"admin", "--admin-token", "wrong"};
    words.insert(words.begin() + 1, order.begin(), order.end());
    CHECK_THAT(hookline(words).err, Contains("token is wrong"));
  }
  CHECK(get("/admin/rooms").status == 401);
  CHECK_THAT(hookline({"admin", "rooms"}).out,
             Contains("Ann") && Contains("waiting") && Contains("127.0.0.1"));
  CHECK_THAT(hookline({"admin", "kick", "Cal"}).err, Contains("no connected player"));
  CHECK(hookline({"admin", "say", "back", "soon"}).code == 0);
  await([&] { return !ann.inbox().chat.empty(); });
  CHECK(ann.inbox().chat[0].text == "back soon");

  CHECK(hookline({"admin", "kick", "ann"}).code == 0);
  CHECK(hookline({"admin", "ban", "Bea", "--reason", "rams"}).code == 0);
  const auto closed_for = [&](const Client& client) {
    await([&] { return client.status() == Client::Status::kClosed; });
    return client.ending().reason;
  };
  CHECK(closed_for(ann) == fb::Reason::Kicked);
  CHECK(closed_for(bea) == fb::Reason::Banned);
  server->signal(SIGTERM);
  REQUIRE(server->wait() == 0);
  serve();
  CHECK(closed_for(add_player("Bea")) == fb::Reason::Banned);
  const json ban = json::parse(hookline({"admin", "bans", "--json"}).out)["bans"].at(0);
  CHECK(ban["reason"] == "rams");
  CHECK(hookline({"admin", "unban", ban["target"]}).code == 0);
  Client& forgiven = add_player("Bea");
  await([&] { return forgiven.room() != nullptr; });
}

TEST_CASE_METHOD(Hosted, "a draining server finishes its race, lets nobody new in, and exits") {
  serve();
  add_player("Ann");
  add_player("Bea");
  await_tick(100);
  CHECK_THAT(hookline({"admin", "drain"}).out, Contains("1 race(s)"));
  CHECK(get("/readyz").status == 503);
  CHECK_THAT(run({"hookline-bot", "--connect", server->await_log("listening on ")}).err,
             Contains("takes no new players"));
  await([&] { return server->has_ended(); });
  CHECK(server->wait() == 0);
  CHECK(bots.back().client().inbox().results.at(0).end.ratings.size() == 2);
}

TEST_CASE_METHOD(Hosted, "the upgrade script lets a race finish, and then starts the new image") {
  // Docker as its manual describes it, around the real server.
  const std::string docker = scratch.write("bin/docker", R"sh(#!/bin/sh
cd "$(dirname "$0")"
case "$*" in
  *" build") echo new >image ;;
  *" ps --quiet hookline") echo container ;;
  "update --restart no container") touch stays-down ;;
  "exec container hookline "*) shift 3 && exec "$HOOKLINE" "$@" --data "$DATA" ;;
  "wait container") while [ -e "$DATA/http.address" ] || [ ! -e stays-down ]; do sleep 0.02; done ;;
  *" up --detach --force-recreate") [ ! -e "$DATA/http.address" ] && echo "started $(cat image)" ;;
  *) exit 1 ;;
esac
)sh");
  permissions(docker, std::filesystem::perms::owner_all);
  start_race();
  await_tick(100);
  Process upgrade({HOOKLINE_SOURCE "/docker/upgrade"}, "",
                  {text("PATH=", scratch.path("bin"), ":/usr/bin:/bin"), "DATA=" + data,
                   "HOOKLINE=" + program_path("hookline").string()});
  await([&] { return upgrade.has_ended(); });
  CHECK(upgrade.wait() == 0);
  CHECK_THAT(upgrade.out(), Contains("started new"));
  check_rated_once(1);
}

TEST_CASE_METHOD(Hosted, "a server with nothing to drain answers before it exits") {
  // With a core to spare, the answer nearly always wins.
  std::vector<std::jthread> spinners(usable_cores());
  for (std::jthread& spinner : spinners) {
    spinner = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) continue;
    });
  }
  for (int round = 0; round < 40; ++round) {
    serve();
    REQUIRE_THAT(hookline({"admin", "drain"}).out, Contains("0 race(s)"));
    REQUIRE(server->wait() == 0);
  }
}

TEST_CASE_METHOD(Hosted,
                 "a flag beats the environment, which beats the file, and logs can be JSON") {
  const std::string file =
      scratch.write("server.toml", "log_format = 'json'\nmax_rooms = 1\nadmin_token = 'file'\n");
  serve({"--admin-token", "flag"},
        {"HOOKLINE_CONFIG=" + file, "HOOKLINE_ADMIN_TOKEN=variable", "HOOKLINE_MAX_ROOMS=2",
         "HOOKLINE_BANNED=10.0.0.1, 10.0.0.2", "HOOKLINE_LAP=3", "HOOKLINE_PASSWORD="});
  fb::JoinRoomT request;
  request.name = "second";
  request.opening = fb::Opening::Create;
  Client& client = add_player("\"\\");
  client.join(request);
  await([&] { return client.room() != nullptr; });
  CHECK_THAT(hookline({"admin", "unban", "10.0.0.2", "--admin-token", "flag"}).err,
             Contains("in the server's settings"));
  std::istringstream log(server->err());
  std::string messages;
  for (std::string line; std::getline(log, line);) {
    messages += json::parse(line).at("message").get<std::string>();
  }
  CHECK_THAT(messages, Contains("HOOKLINE_LAP is not a setting") && Contains(R"(""\" logged in)"));

  Process wrong({"hookline", "serve"}, "", {"HOOKLINE_RECORD=maybe"});
  CHECK(wrong.wait() == 2);
  CHECK_THAT(wrong.err(), Contains("HOOKLINE_RECORD must be true or false"));
}

}  // namespace hookline::test
