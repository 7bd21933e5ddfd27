#include <catch2/catch.hpp>

#include "network.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

// The words of the refusal that the last request brought, or nothing.
std::string refusal_of(Network& network, Client& client) {
  network.run(0.3);
  auto& refusals = client.inbox().refusals;
  return refusals.empty() ? "" : std::exchange(refusals, {}).back().text;
}

std::string race_once(Network& network) {
  for (Bot& bot : network.bots) bot.client().set_ready(true);
  REQUIRE(network.finish_race());
  network.run(0.3);
  return network.reports.back().setup->track().name;
}

}  // namespace

TEST_CASE_METHOD(Network, "rooms are opened, listed, joined by password, and closed when empty") {
  settings.max_players = 3;
  settings.max_rooms = 2;
  start();
  fb::JoinRoomT request = room_request("Night Shift", fb::Opening::Create);
  request.password = "sesame";
  request.rules->mode = "drift";
  Client& owner = enter({"Ann", "Bea"}, request);
  Client& other = enter({"Cal"}, request);
  CHECK_THAT(refusal_of(*this, other), Contains("already a room"));
  other.list_rooms();
  other.join(room_request("attic"));
  CHECK_THAT(refusal_of(*this, other), Contains("cannot open more rooms"));
  REQUIRE(other.rooms().rooms.size() == 2);
  const fb::RoomSummaryT& listed = *other.rooms().rooms.back();
  CHECK((listed.name == "Night Shift" && listed.mode == "drift" && listed.players == 2 &&
         listed.has_password));

  request = room_request("night shift", fb::Opening::Join);
  other.join(request);
  CHECK_THAT(refusal_of(*this, other), Contains("password is wrong"));
  request.password = "sesame";
  other.join(request);
  CHECK(refusal_of(*this, other).empty());
  CHECK(owner.room()->players.size() == 3);
  Client& late = enter({"Dee"}, request);
  CHECK_THAT(refusal_of(*this, late), Contains("room is full"));

  owner.leave_room();
  other.leave_room();
  run(0.1);
  late.join(request);
  CHECK_THAT(refusal_of(*this, late), Contains("no such room"));
}

TEST_CASE_METHOD(Network, "a room's rules are checked, and a stage is never taken for a path") {
  start();
  Client& client = enter({"Ann"});
  fb::JoinRoomT request = room_request("mine");
  std::string expected;
  SECTION("path") {
    use_small_oval();
    request.rules->stage = settings.track;
    expected = "there is no stage named";
  }
  SECTION("mode") {
    request.rules->stage = "meadow";
    request.rules->mode = "rocket";
    expected = "not built for the mode rocket";
  }
  SECTION("locked") {
    request.rules->cup = "orbit";
    expected = "locked";
  }
  client.join(request);
  CHECK_THAT(refusal_of(*this, client), Contains(expected));
  CHECK(client.room()->name == "main");
}

TEST_CASE_METHOD(Network,
                 "choices and votes shape the race, bots fill it and spectators watch it") {
  settings.open_all_stages = true;
  settings.fill_to = 6;
  start();
  Client& pair = enter({"Ann", "Bea"});
  Client& third = enter({"Cal"});
  fb::JoinRoomT watch;
  watch.spectate = true;
  Client& spectator = enter({"Dee"}, watch);
  pair.choose(1, "rocket", "");
  CHECK_THAT(refusal_of(*this, pair), Contains("no vehicle named \"rocket\""));
  pair.choose(1, "anvil", "shockwave");
  pair.vote(0, "harbour");
  pair.vote(1, "harbour");
  third.vote(0, "mars");
  pair.set_ready(true);
  run(5);
  CHECK(pair.race() == nullptr);
  CHECK((spectator.room()->players[1]->vehicle == "anvil" && spectator.room()->players[1]->ready));

  third.set_ready(true);
  run(15);
  REQUIRE(spectator.race() != nullptr);
  CHECK(spectator.race()->seats().empty());
  CHECK(spectator.race()->scene(now).cars[0].progress.distance > 100);
  Client& latecomer = enter({"Eve"});
  REQUIRE(finish_race());
  const Setup& setup = *reports[0].setup;
  CHECK(setup.track().name == "harbour");
  CHECK(setup.seat_count() == 6);
  CHECK((setup.options.entrants[1].vehicle == "anvil" &&
         setup.options.entrants[1].ability == "shockwave"));

  CHECK(race_once(*this) == "glacier");
  CHECK(latecomer.inbox().results.back().seats.size() == 1);
}

TEST_CASE_METHOD(Network, "someone who never gets ready holds nobody up for long") {
  use_small_oval();
  start();
  Client& dawdler = enter({"Ann"});
  Client& eager = enter({"Bea"});
  eager.set_ready(true);
  REQUIRE(run_until(31, [&] { return eager.race() != nullptr && dawdler.race() != nullptr; }));
  CHECK(eager.race()->seats().size() == 1);
  CHECK(dawdler.race()->seats().empty());
}

TEST_CASE_METHOD(Network, "stages unlock in order for each player who finishes") {
  start();
  Client& veteran = enter({"Ann"});
  veteran.vote(0, "desert");
  CHECK_THAT(refusal_of(*this, veteran), Contains("locked"));
  CHECK(race_once(*this) == "meadow");
  Client& novice = enter({"Bea"});
  novice.vote(0, "desert");
  CHECK_THAT(refusal_of(*this, novice), Contains("locked"));
  veteran.vote(0, "harbour");
  CHECK_THAT(refusal_of(*this, veteran), Contains("locked"));
  veteran.vote(0, "desert");
  CHECK(race_once(*this) == "desert");
  CHECK(veteran.room()->players[0]->unlocked == 3);
  CHECK(veteran.room()->players[1]->unlocked == 1);
}

TEST_CASE_METHOD(Network, "without votes, a locked stage never comes up") {
  settings.mode = "drift";
  start_with_bots(1);
  Client& client = bots.front().client();
  REQUIRE(run_until(5, [&] { return client.race() != nullptr; }));
  CHECK(client.race()->start().stage == "touge");
}

TEST_CASE_METHOD(Network,
                 "a player for whom a small grid has no slot is turned away or waits a race") {
  const std::string stage = scratch.write("own/stages/meadow.toml", R"(
unlock_order = 1
width = 6
points = [{ name = "a", at = [0, 0] }, { at = [300, 0] }]
start = { point = "a", ahead = 16 }
finish = { point = "a", ahead = 200 }
)");
  settings.ready_time = 2;
  SECTION("the room's only track") {
    settings.track = stage;
    start();
    enter({"Ann"});
    CHECK_THAT(refusal_of(*this, enter({"Bea"})), Contains("room is full"));
  }
  SECTION("a track that came up") {
    settings.content = {scratch.path("own")};
    start_with_bots(2);
    REQUIRE(finish_race());
    for (Bot& bot : bots) {
      if (!bot.client().inbox().results[0].seats.empty()) bot.client().set_ready(true);
    }
    REQUIRE(finish_race());
    CHECK(reports[0].setup->seat_count() == 1);
    CHECK(reports[1].setup->options.entrants.front().name !=
          reports[0].setup->options.entrants.front().name);
  }
}

TEST_CASE_METHOD(Network, "a cup runs its stages in order and keeps the points") {
  settings.cup = "sprout";
  settings.fill_to = 2;
  start();
  const Client& client = enter({"Ann"});
  for (const char* stage : {"meadow", "desert", "harbour"}) CHECK(race_once(*this) == stage);
  const fb::RoomStateT& room = *client.room();
  CHECK(room.cup_races_done == 3);
  REQUIRE(room.cup_standings.size() == 2);
  CHECK(room.cup_standings[0]->points + room.cup_standings[1]->points == 3 * (15 + 12));
}

TEST_CASE_METHOD(Network, "chat reaches the room as plain text, at a limited rate") {
  start();
  Client& speaker = enter({"Ann", "Bea"});
  Client& listener = enter({"Cal"});
  Client& elsewhere = enter({"Dee"}, room_request("other"));
  speaker.say(1, "good\x1b luck\n all");
  CHECK(refusal_of(*this, speaker).empty());
  REQUIRE(listener.inbox().chat.size() == 1);
  CHECK(listener.inbox().chat[0].name == "Bea");
  CHECK(listener.inbox().chat[0].text == "good luck all");
  for (int line = 0; line < 20; ++line) speaker.say(0, "spam");
  CHECK_THAT(refusal_of(*this, speaker), Contains("too fast"));
  CHECK(listener.inbox().chat.size() == 5);
  CHECK(elsewhere.inbox().chat.empty());
}

TEST_CASE_METHOD(Network, "nobody passes for another player or for a bot") {
  start();
  const Client& client = enter({"Ann", "A\u200Bnn", "ANN", "Bot 1"});
  std::vector<std::string> names;
  for (const auto& player : client.room()->players) names.push_back(player->name);
  CHECK(names == std::vector<std::string>{"Ann", "Ann (2)", "ANN (3)", "Bot 1 (2)"});
}

}  // namespace hookline::test
