#include <catch2/catch.hpp>
#include <csignal>

#include "hosted_fleet.hpp"
#include "output/formats.hpp"
#include "persistence/fleet/journals.hpp"

namespace hookline::test {
namespace {

// Ann and Bea race on the first of two servers.
struct Racing : HostedFleet {
  void start(const std::string& room = "", const Words& for_first = {}) {
    add_server();
    first = &add_server(for_first);
    add_player("Ann", first->address, room);
    add_player("Bea", first->web, room);
    await_tick(400);
  }
  Node& other() { return nodes.front(); }

  Node* first = nullptr;
};

bool has_logged(const HostedFleet::Node& node, std::string_view words) {
  return node.process->err().find(words) != std::string::npos;
}

}  // namespace

TEST_CASE_METHOD(Racing,
                 "a drain or a signal moves a race at its very tick, over UDP and WebSocket",
                 "[fleet]") {
  const bool is_signalled = GENERATE(false, true);
  start(is_signalled ? "den" : "");
  is_signalled ? first->process->signal(SIGTERM) : void(first->admin({"drain"}));
  await([&] { return first->process->has_ended(); });
  CHECK(first->process->wait() == 0);
  await_results();
  CHECK(first->process->await_log(other().address + " at tick ") ==
        other().process->await_log("resumes at tick "));
  CHECK(files_in(first->data + "/recordings").empty());
  CHECK(files_in(other().data + "/recordings").size() == 1);
  CHECK(check_races() == 1);
  CHECK(racers.front().results().front().end.ratings.size() == 2);
}

TEST_CASE_METHOD(Racing, "a race outlives its server and the one that takes it over", "[fleet]") {
  settings["laps"] = "4";
  add_server();
  start("den");
  for (int death = 0; death < 2; ++death) {
    const std::uint32_t tick = racers.front().tick;
    kill(server_of(racers.front().race));
    await_tick(tick + 300);
  }
  await_results();
  CHECK(racers.front().longest_setback <= 2 * kTickRate);
  CHECK(check_races() == 1);
}

TEST_CASE_METHOD(Racing, "a server that was frozen gives up the race that has moved",
                 "[fleet][.services]") {
  // A frozen server may hold the only lock that SQLite has.
  settings["laps"] = "4";
  start();
  first->process->signal(SIGSTOP);
  await_tick(racers.front().tick + 300);
  first->process->signal(SIGCONT);
  await([&] { return has_logged(*first, "has been taken over"); });
  await_results();
  CHECK(check_races() == 1);
  CHECK(files_in(first->data + "/recordings").empty());
}

TEST_CASE_METHOD(Racing, "one that was cut off stores nothing of a race that has moved",
                 "[fleet][.services]") {
  settings["resume-time"] = "0";
  start("den", {"--database", database.address_for("first")});
  database.set_reachable_for("first", false);
  // Bea races on to the end where she is, and only then does Ann turn up elsewhere.
  racers.pop_front();
  await_results();
  const Outcome astray = racers.front().results().front().end.outcome;
  racers.clear();
  await([&] { return other().admin({"servers"}).out.find("silent") != std::string::npos; });
  Racer& ann = connect(options_for("Ann", other().address));
  await_tick(500);
  database.set_reachable_for("first", true);
  await([&] { return has_logged(*first, "does not count"); });
  await_results();
  await([&] {
    return !ratings({"--races"}).empty() && files_in(first->data + "/recordings").empty();
  });
  CHECK(ratings({"--races"}).at(0)["hash"] == hash_text(ann.results().front().end.outcome.hash));
  CHECK(astray.hash != ann.results().front().end.outcome.hash);
}

TEST_CASE_METHOD(Racing, "with the database down, races go on where they are",
                 "[fleet][.services]") {
  start("den");
  database.set_reachable(false);
  await_results();
  add_player("Cal", other().address, "den");
  add_player("Dot", other().address, "den");
  await_results();
  run_for(kLeaseSeconds + 1);
  database.set_reachable(true);
  CHECK(check_races() == 2);
  for (Racer& racer : racers) CHECK(racer.client().reconnections() == 0);
  // Both rooms of that name go on.
  await([&] { return json::parse(http_get(first->http, "/api/rooms").body)["rooms"].size() == 3; });
}

TEST_CASE_METHOD(Racing,
                 "a server that is back on its own folder goes on, unless the race has moved",
                 "[fleet]") {
  const bool has_moved = GENERATE(false, true);
  settings["laps"] = "3";
  start("den");
  first->process->signal(SIGKILL);
  first->process->wait();
  if (has_moved) await_tick(racers.front().tick + 300);
  const Node& again = add_server(
      {"--data", first->data, "--port", first->address.substr(first->address.find(':') + 1)});
  await_results();
  CHECK(has_logged(again, "has been taken over") == has_moved);
  CHECK(check_races() == 1);
}

TEST_CASE_METHOD(Racing, "a race that is paused stays so when it moves", "[fleet]") {
  settings["sync"] = "deadline";
  add_server();
  first = &add_server();
  Client& ann = add_player("Ann", first->address, "den", 1).client();
  await_tick(10);
  ann.order(fb::OrderKind::Pause);
  await([&] { return ann.room()->paused_by == "Ann"; });
  first->admin({"drain"});
  await([&] {
    return ann.reconnections() == 1 && ann.room() != nullptr && ann.room()->paused_by == "Ann";
  });
  ann.order(fb::OrderKind::Resume);
  await_tick(racers.front().tick + 10);
}

TEST_CASE_METHOD(HostedFleet, "a full server sends newcomers on, but not those who were sent to it",
                 "[fleet]") {
  Node& full = add_server({"--max-connections", "2"});
  Client& ann = add_player("Ann", full.address, "den", 8).client();
  add_player("Abe", full.address, "den", 8);
  await([&] { return ann.room() != nullptr && ann.room()->players.size() == 2; });
  Node& other = add_server();

  run_for(1.5);
  Client& bea = add_player("Bea", full.address, "nest").client();
  Client& cal = add_player("Cal", other.address, "den").client();
  await([&] { return bea.room() != nullptr && cal.status() == Client::Status::kClosed; });
  CHECK(has_logged(other, "\"Bea\" logged in"));
  CHECK(cal.ending().reason == fb::Reason::ServerFull);
  CHECK(cal.inbox().refusals.empty());
}

TEST_CASE_METHOD(Racing, "a race that nobody comes back for is closed unrated", "[fleet]") {
  settings["rejoin-time"] = "1";
  start("den");
  await_tick(600);  // so that what the database has of it counts as driven
  kill(*first);
  racers.clear();
  await([&] { return !ratings({"--races"}).empty(); });
  CHECK(ratings({"--races"}).at(0)["ending"] == "interrupted");
  CHECK(ratings().empty());
}

TEST_CASE_METHOD(HostedFleet,
                 "any server lists a room and sends players to it, and it moves with its cup",
                 "[fleet]") {
  settings.erase("track");
  settings["laps"] = "1";
  Node& first = add_server();
  Node& second = add_server();
  fb::JoinRoomT request;
  request.name = "Den";
  request.password = "secret";
  request.opening = fb::Opening::Create;
  request.rules = std::make_unique<fb::RoomRulesT>();
  request.rules->cup = "grand";
  request.rules->open_stages = true;
  Client& ann = connect(options_for("Ann", first.address)).client();
  ann.join(request);
  await([&] { return ann.room() != nullptr; });
  Client& bea = connect(options_for("Bea", second.address)).client();
  await([&] { return bea.list_rooms(), run_for(0.2), bea.rooms().rooms.size() == 2; });
  CHECK(bea.rooms().rooms[1]->has_password);
  request.name = "D\u0435n";  // with a Cyrillic letter
  bea.join(request);
  await([&] { return !bea.inbox().refusals.empty(); });
  CHECK(bea.inbox().refusals.front().reason == fb::Reason::RoomExists);
  request.opening = fb::Opening::Join;
  bea.join(request);
  for (Client* client : {&ann, &bea}) client->set_ready(true);
  await_results();
  ann.order(fb::OrderKind::Mute, bea.member(0)->identity);
  await([&] { return bea.member(0)->muted; });

  first.admin({"drain"});
  await([&] {
    return first.process->has_ended() && bea.reconnections() == 2 && bea.room() != nullptr &&
           bea.room()->players.size() == 2;
  });
  CHECK(bea.room()->cup_races_done == 1);
  CHECK(bea.member(0)->muted);
  await([&] { return ann.owns_room(); });
  CHECK(check_races() == 1);
  bea.fetch_ghost(0, "race", ratings({"--races"}).at(0)["track"]);
  await([&] { return bea.inbox().ghosts.size() + bea.inbox().refusals.size() == 2; });
}

TEST_CASE_METHOD(HostedFleet, "quick play brings together those who came to different servers",
                 "[fleet]") {
  settings["quick-size"] = "4";
  settings["quick-wait"] = "600";
  for (int count = 0; count < 3; ++count) add_server();
  Client& ann = add_player("Ann", nodes[0].address, "party", 8).client();
  Client& bea = add_player("Bea", nodes[1].address, "party", 8).client();
  for (const char* name : {"Cal", "Dot"})
    connect(options_for(name, name[0] == 'C' ? nodes[1].address : nodes[2].web))
        .client()
        .quick_play("");
  await([&] {
    return ann.room() != nullptr && ann.room()->players.size() == 2 && bea.room() != nullptr;
  });
  (ann.owns_room() ? ann : bea).quick_play("", true);
  await_results();
  CHECK(check_races() == 1);
}

TEST_CASE_METHOD(Racing, "the host's orders reach the whole fleet", "[fleet]") {
  settings["laps"] = "50";
  start("den");
  Client& ann = racers.front().client();
  Client& bea = racers.back().client();
  CHECK_THAT(other().admin({"servers"}).out,
             Catch::Contains(first->address) && Catch::Contains(other().address));
  CHECK_THAT(other().admin({"rooms"}).out,
             Catch::Contains("den") && Catch::Contains(first->address));
  other().admin({"say", "hello"});
  other().admin({"set", "name", "Our", "league"});
  await([&] { return !ann.inbox().chat.empty() && ann.welcome().server_name == "Our league"; });
  CHECK(other().admin({"end", "nowhere"}).code == 2);
  CHECK(other().admin({"end", "DEN"}).code == 0);
  await_results();
  await([&] { return other().admin({"kick", "Bea"}).code == 0; });
  await([&] { return bea.status() == Client::Status::kClosed; });
  CHECK(other().admin({"close", "den"}).code == 0);
  CHECK(other().admin({"reload"}).code == 0);
  await([&] { return ann.room() == nullptr && has_logged(*first, "are reloaded"); });
  CHECK(ann.inbox().chat.size() == 2);
  CHECK(ratings().empty());
}

TEST_CASE_METHOD(Racing, "the database's recordings are held to the budget, sparing records",
                 "[fleet]") {
  start();
  for (Racer& racer : racers) racer.races_again = true;
  await_results(3);
  for (Racer& racer : racers) racer.races_again = false;
  await([&] { return ratings({"--races"}).size() >= 3; });
  racers.clear();
  Database own(database.address());
  retire_tickets(own, own.now() + 100);
  const long long kept =
      own.whole("count(*)", "from journals where state = 'kept' and ticket is null");
  CHECK(prune_shared_recordings(own, 1'000'000) == 0);
  CHECK(std::cmp_equal(prune_shared_recordings(own, 1), kept - 1));
  CHECK(shared_recording(own, ratings({"--records"}).at(0)["recording"]).value().size() > 1000);
}

}  // namespace hookline::test
