#include <catch2/catch.hpp>

#include "network.hpp"
#include "persistence/sql/connection_pool.hpp"
#include "server/server.hpp"

namespace hookline::test {
namespace {

struct QuickPlayers : Network {
  QuickPlayers() {
    use_memory();
    settings.quick_size = 4;
    start();
  }

  Client& ask(const std::vector<std::string>& names, const std::string& mode = "",
              double mean = 25) {
    const ClientOptions options = options_for(names);
    server().database().use([&](Database& database) {
      database.run("insert into ratings values ('race', ?, 0, ?, 1, 1, 0, 1, 0, 0)",
                   {hex_of(options.credentials.players[0].identity.public_key()), mean});
    });
    Client& client = add(options).client();
    client.quick_play(mode);
    run_until(5, [&] { return client.room() != nullptr || !client.inbox().refusals.empty(); });
    return client;
  }
};

}  // namespace

TEST_CASE_METHOD(QuickPlayers,
                 "quick play groups by mode and skill, and fills with bots after its wait") {
  Client& ann = ask({"Ann"});
  Client& ace = ask({"Ace"}, "race", 45);
  Client& drifter = ask({"Dee"}, "drift");
  Client& bea = ask({"Bea"}, "race", 27);
  Client& cal = ask({"Cal"}, "race", 32);
  CHECK(ask({"Eve"}, "golf").inbox().refusals.size() == 1);
  CHECK(bea.room()->name == ann.room()->name);
  CHECK(cal.room()->name != ann.room()->name);
  CHECK_FALSE(ann.owns_room());
  run(8);
  CHECK(ann.race() == nullptr);
  CHECK(cal.room()->name == ann.room()->name);
  run(4);
  for (const auto& [client, people] : {std::pair{&ann, 3}, {&ace, 1}, {&drifter, 1}}) {
    REQUIRE(client->race() != nullptr);
    const std::vector<Entrant>& entrants = client->race()->setup().options.entrants;
    CHECK(entrants.size() == 4);
    CHECK(std::ranges::count(entrants, false, &Entrant::is_bot) == people);
  }
  CHECK(drifter.room()->mode == "drift");
}

TEST_CASE_METHOD(QuickPlayers, "a party stays together, and a full race starts at once") {
  Client& pair = ask({"Ann", "Bea"});
  Client& owner = enter({"Cal"}, room_request("party"));
  Client& guests = enter({"Dot", "Eve"}, room_request("party"));
  guests.quick_play("", true);
  run(0.5);
  CHECK(guests.inbox().refusals.at(0).reason == fb::Reason::NotAllowed);
  owner.quick_play("", true);
  run(0.5);
  CHECK(guests.room()->gathering);
  CHECK(guests.room()->name == owner.room()->name);
  CHECK(guests.room()->name != pair.room()->name);
  ask({"Fay", "Gil"});
  run(2);
  CHECK(pair.race() != nullptr);
  CHECK(owner.race() == nullptr);
}

}  // namespace hookline::test
