#include <catch2/catch.hpp>

#include "network.hpp"
#include "persistence/data_folder.hpp"

namespace hookline::test {
namespace {

// Ann and Bea have run the first race of a cup in a room of their own.
struct InCup : Network {
  InCup() {
    settings.resume = true;
    step = 1.0 / 60;
    start();
    request.rules->cup = "sprout";
    request.rules->min_players = 2;
    ann = options_for({"Ann"});
    add(ann).client().join(request);
    run(1);
    request.opening = fb::Opening::Join;
    enter({"Bea"}, request);
    race();
  }

  void get_ready() {
    for (Bot& bot : bots) bot.client().set_ready(true);
  }
  void race() {
    get_ready();
    REQUIRE(finish_race());
    run(1);
  }
  const fb::RoomStateT& room() {
    REQUIRE(bots.back().client().room() != nullptr);
    return *bots.back().client().room();
  }
  std::map<std::string, int> points() {
    std::map<std::string, int> all;
    for (const auto& row : room().cup_standings) all[row->name] = row->points;
    return all;
  }

  fb::JoinRoomT request = room_request("Ours", fb::Opening::Create);
  ClientOptions ann;
};

}  // namespace

TEST_CASE_METHOD(InCup, "cup points follow a key, and the leader starts last", "[fair]") {
  const int earlier = points().at("Ann");
  const std::string leader = room().cup_standings.front()->name == "Ann" ? "Anna" : "Bea";
  bots.pop_front();
  ann.credentials.players[0].name = "Anna";
  add(ann).client().join(request);
  run(1);
  race();
  CHECK(points().size() == 2);
  CHECK(points().at("Anna") >= earlier + 12);
  const Setup& second = *reports.back().setup;
  CHECK(second.options.entrants[starting_state(second).order.back()].name == leader);
}

TEST_CASE_METHOD(InCup, "a quitter earns nothing for what the stand-in drove", "[fair]") {
  const std::map earlier = points();
  get_ready();
  run(10);
  bots.front().client().leave_room();
  bots.pop_front();
  race();
  CHECK(points().at("Ann") == earlier.at("Ann"));
  CHECK(points().at("Bea") == earlier.at("Bea") + 15);
}

TEST_CASE_METHOD(InCup, "a cup survives a crash between two races, and leaves nothing behind",
                 "[fair]") {
  const std::map earlier = points();
  run(GENERATE(0, 40));
  crash();
  run(4);
  start();
  run(4);
  CHECK(room().cup_races_done == 1);
  CHECK(room().players.size() == 2);
  CHECK(points() == earlier);
  bots.clear();
  run(settings.rejoin_time + 12);
  CHECK(is_empty(std::filesystem::path(settings.data) / "cups"));
}

}  // namespace hookline::test
