#include <catch2/catch.hpp>

#include "network.hpp"
#include "recording/verify.hpp"
#include "server/server.hpp"

namespace hookline::test {
namespace {

// These are only names, as the network is in memory.
constexpr const char* kPublic = "198.51.100.7";
constexpr const char* kOtherPublic = "203.0.113.9";
constexpr const char* kPrivate = "10.11.12.13";

struct Visited : Network {
  Visited() {
    use_memory();
    use_small_oval();
    step = 1.0 / 60;
  }

  Client& enter_from(const char* from, const fb::JoinRoomT& request = {}) {
    source = from;
    return enter({"Visitor"}, request);
  }
  std::size_t count_online() {
    return std::ranges::count_if(
        bots, [](Bot& bot) { return bot.client().status() == Client::Status::kOnline; });
  }
};

}  // namespace

TEST_CASE_METHOD(Visited, "an address has a fixed limit only if it can stand for one visitor") {
  const auto [from, most, is_shared, expected] =
      GENERATE(table<const char*, int, bool, std::size_t>({
          {kPublic, 0, false, 32},
          {kPrivate, 0, false, 40},
          {kPrivate, 5, false, 5},
          {kPublic, 5, true, 40},
      }));
  settings.max_per_address = most;
  if (is_shared) settings.banned = settings.shared_addresses = {from};
  start();
  for (int count = 0; count < 40; ++count) enter_from(from);
  CHECK(count_online() == expected);
}

TEST_CASE_METHOD(Visited, "on a full server the greediest address gives way, and then the idle") {
  settings.max_connections = 16;
  start();
  for (int count = 0; count < 16; ++count) enter_from(kPrivate);
  CHECK(enter_from(kPrivate).ending().reason == fb::Reason::ServerFull);
  CHECK(enter_from(kPublic).room() != nullptr);
  CHECK(bots.front().client().ending().reason == fb::Reason::ServerFull);
  CHECK(enter_from(kPrivate).room() == nullptr);
  run(61);
  CHECK(enter_from(kPrivate).room() != nullptr);
  CHECK(count_online() == 16);
}

TEST_CASE_METHOD(Visited, "one address cannot hold all the rooms, or take another's") {
  settings.max_rooms = 9;
  settings.laps = 100;
  start();
  for (int room = 0; room < 8; ++room) {
    enter_from(kPrivate, room_request(text("held ", room))).set_ready(true);
  }
  run(8);
  CHECK(enter_from(kPrivate, room_request("one more")).room() == nullptr);
  const Client& other = enter_from(kPublic, room_request("mine"));
  REQUIRE(other.room() != nullptr);
  CHECK(reports.size() == 1);
  run(40);
  CHECK(enter_from(kPrivate, room_request("and another")).room() == nullptr);
  CHECK(other.status() == Client::Status::kOnline);
}

TEST_CASE_METHOD(Visited, "connections that never get ready do not keep a room full") {
  settings.max_players = 4;
  start();
  for (int count = 0; count < 4; ++count) enter_from(kPrivate);
  CHECK(enter_from(kPrivate).inbox().refusals.at(0).reason == fb::Reason::RoomFull);
  CHECK(enter_from(kPublic).room() != nullptr);
  run(settings.ready_time);
  for (Bot& bot : bots) {
    if (bot.client().room() != nullptr && bot.client().inbox().refusals.empty())
      bot.client().join({});
  }
  run(0.2);
  Client& late = enter_from(kPrivate);
  REQUIRE(late.room() != nullptr);
  run(0.5);
  CHECK(std::ranges::count_if(late.room()->players,
                              [](const auto& player) { return player->spectator; }) == 2);
  CHECK_THAT(bots.front().client().inbox().refusals.at(0).text, Catch::Contains("watching now"));
}

TEST_CASE_METHOD(Visited, "rooms that several connections of one address idle in give way") {
  settings.max_rooms = 2;
  settings.shared_addresses = {kPublic};
  start();
  for (int count = 0; count < 2; ++count) enter_from(kPublic, room_request("held"));
  run(31);
  CHECK(enter_from(kPublic, room_request("mine")).room() != nullptr);
}

TEST_CASE_METHOD(Visited, "a flood of requests from one address does not delay another's") {
  start();
  for (int count = 0; count < 150; ++count) enter_from(kPrivate, room_request("flood"));
  for (Bot& bot : bots) {
    for (int request = 0; request < 30; ++request) bot.client().list_rooms();
  }
  const double began_at = now;
  REQUIRE(enter_from(kOtherPublic).room() != nullptr);
  CHECK(now - began_at < 0.2);
}

TEST_CASE_METHOD(Visited, "a race that nobody attends stands still until a player is back") {
  settings.fill_to = 4;
  start();
  const ClientOptions options = options_for({"Ann"});
  Client& first = add(options).client();
  first.join({});
  first.set_ready(true);
  run(10);
  bots.clear();
  run(0.2);
  const RoomOverview paused = server().overview().rooms.at(0);
  CHECK(paused.state == "paused");
  run(30);
  CHECK(server().overview().rooms.at(0).seconds == paused.seconds);

  Client& back = add(options).client();
  REQUIRE(run_until(2, [&] { return back.race() != nullptr && back.race()->countdown(now) > 2; }));
  REQUIRE(finish_race());
  CHECK(back.inbox().results.at(0).end.inputs_missed == 0);
  CHECK(verify(Recording(reports.at(0).recording)).hash == reports[0].outcome.hash);
}

TEST_CASE_METHOD(Visited, "a race that nobody attends gives its room up to those who are ready") {
  settings.laps = 100;
  start();
  enter_from(kPublic).set_ready(true);
  run(8);
  bots.clear();
  Client& next = enter_from(kOtherPublic);
  next.set_ready(true);
  CHECK(run_until(7, [&] { return next.race() != nullptr && !next.race()->seats().empty(); }));
  CHECK_FALSE(reports.at(0).is_whole);
}

}  // namespace hookline::test
