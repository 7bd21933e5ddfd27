#include <catch2/catch.hpp>

#include "network.hpp"

namespace hookline::test {
namespace {

using Order = fb::OrderKind;

// Ann has opened a room, and Bea and Cal have joined it.
struct Den : Network {
  Den() {
    use_memory();
    settings.pause_time = 20;
    start();
  }

  Client& come(const std::string& name, const std::string& from) {
    source = from;
    return enter({name}, room_request("den"));
  }
  void gather() {
    ann = &come("Ann", "203.0.113.1");
    bea = &come("Bea", "203.0.113.2");
    cal = &come("Cal", "203.0.113.3");
  }
  // Returns whether it was obeyed.
  bool order(Client& client, Order kind, const Client* about = nullptr) {
    client.order(kind, about != nullptr ? about->member(0)->identity : Bytes{});
    run(0.5);
    return std::exchange(client.inbox().refusals, {}).empty();
  }
  void begin_race() {
    for (Bot& bot : bots) bot.client().set_ready(true);
    REQUIRE(run_until(20, [&] { return ann->race() != nullptr && ann->race()->has_begun(); }));
  }
  std::uint32_t tick() const { return ann->race()->latest().clock.tick; }

  Client* ann = nullptr;
  Client* bea = nullptr;
  Client* cal = nullptr;
};

}  // namespace

TEST_CASE_METHOD(Den, "only a room's owner runs it, until it is handed over or left") {
  gather();
  CHECK((ann->owns_room() && !bea->owns_room()));
  for (const Order kind : {Order::Start, Order::Hold, Order::Kick, Order::Mute, Order::HandOver})
    CHECK_FALSE(order(*bea, kind, cal));
  fb::RoomRulesT rules;
  rules.stage = "mars";
  rules.laps = 2;
  rules.open_stages = true;
  bea->set_rules(rules);
  run(0.5);
  CHECK(std::exchange(bea->inbox().refusals, {}).at(0).reason == fb::Reason::NotAllowed);
  ann->set_rules(rules);
  run(0.5);
  CHECK((cal->room()->stage == "mars" && cal->room()->laps == 2));

  CHECK(order(*ann, Order::Mute, cal));
  bea->inbox().chat.clear();
  cal->say(0, "hello");
  run(0.5);
  CHECK(bea->inbox().chat.empty());
  CHECK(order(*ann, Order::HandOver, cal));
  CHECK((cal->owns_room() && !ann->owns_room()));
  cal->leave_room();
  run(0.5);
  CHECK(ann->owns_room());
  CHECK_FALSE(enter({"Dee"}).owns_room());
}

TEST_CASE_METHOD(Den, "a start without the unready is announced, and can be held or forced") {
  gather();
  CHECK_FALSE(cal->starts_in(now));
  bea->set_ready(true);
  run(5);
  CHECK(cal->starts_in(now).value() == Approx(25).margin(1));
  CHECK(order(*ann, Order::Hold));
  run(40);
  CHECK((cal->room()->held && !cal->room()->racing && !cal->starts_in(now)));
  CHECK(order(*ann, Order::Start));
  REQUIRE(run_until(5, [&] { return ann->race() != nullptr; }));
  CHECK(ann->race()->setup().seat_count() == 2);
}

TEST_CASE_METHOD(Den, "one who is kicked finishes the race, and then stays out for a while") {
  gather();
  begin_race();
  CHECK(order(*ann, Order::Kick, cal));
  CHECK(cal->room() != nullptr);
  REQUIRE(finish_race());
  run(1);
  CHECK(cal->inbox().results.back().end.ratings.size() == 3);
  CHECK(cal->room() == nullptr);
  CHECK(come("Cal again", "203.0.113.3").room() == nullptr);
  CHECK(come("Dee", "203.0.113.4").room() != nullptr);
}

TEST_CASE_METHOD(Den, "a vote to kick takes a majority of addresses, and spares the owner") {
  gather();
  Client& twin = come("Twin", "203.0.113.2");
  CHECK_FALSE(order(*bea, Order::VoteKick, ann));
  CHECK(order(*bea, Order::VoteKick, cal));
  CHECK(order(twin, Order::VoteKick, cal));
  CHECK((cal->member(0)->kick_votes == 1 && cal->member(0)->kick_votes_needed == 2));
  CHECK(order(*ann, Order::VoteKick, cal));
  CHECK(cal->room() == nullptr);
}

TEST_CASE_METHOD(Den, "an owner's pause is limited, and a second restart is refused") {
  gather();
  begin_race();
  run(4);
  const std::uint64_t first = ann->race()->start().race;
  CHECK_FALSE(order(*bea, Order::Restart));
  CHECK(order(*ann, Order::Restart));
  REQUIRE(
      run_until(10, [&] { return bea->race() != nullptr && bea->race()->start().race != first; }));
  CHECK(bea->inbox().results.empty());
  CHECK_FALSE(order(*ann, Order::Restart));
  run(5);

  CHECK_FALSE(order(*bea, Order::Pause));
  CHECK(order(*ann, Order::Pause));
  const std::uint32_t paused_at = tick();
  run(15);
  CHECK((tick() == paused_at && bea->room()->paused_by == "Ann"));
  run(10);
  CHECK(tick() > paused_at);
  CHECK_FALSE(order(*ann, Order::Pause));
  REQUIRE(finish_race());
  CHECK(bea->inbox().results.back().end.ratings.size() == 3);
  stop();
  CHECK(every_state_of(reports.back()).back().over());
}

TEST_CASE_METHOD(Den, "a restart seats nobody who was kicked, and comes too late after 15 s") {
  gather();
  begin_race();
  if (GENERATE(false, true)) {
    run(19);
    CHECK_FALSE(order(*ann, Order::Restart));
    return;
  }
  CHECK(order(*ann, Order::Kick, cal));
  CHECK(order(*ann, Order::Restart));
  CHECK(ann->race()->setup().seat_count() == 2);
}

TEST_CASE_METHOD(Den, "rules that come straight after a restart get a stage that suits them") {
  ann = &come("Ann", "203.0.113.1");
  begin_race();
  fb::RoomRulesT rules;
  rules.mode = "battle";
  ann->order(Order::Restart);
  ann->set_rules(rules);
  run(5);
  CHECK(ann->race()->setup().track().is_arena());
}

TEST_CASE_METHOD(Den, "a visitor who races alone cannot pause while others wait") {
  ann = &enter({"Ann"});
  begin_race();
  enter({"Bea"}).set_ready(true);
  run(1);
  CHECK_FALSE(order(*ann, Order::Pause));
}

TEST_CASE_METHOD(Network, "the host gets the main room back, and is never benched") {
  ClientOptions options = options_for({"Host"});
  settings.owner = hex_of(options.credentials.players[0].identity.public_key());
  settings.max_players = 2;
  start();
  options.server = address();
  Client& host = add(options).client();
  host.join({});
  run(1);
  Client& guest = enter({"Ann"});
  host.order(Order::HandOver, guest.member(0)->identity);
  REQUIRE(run_until(5, [&] { return guest.owns_room(); }));
  guest.leave_room();
  CHECK(run_until(5, [&] { return host.owns_room(); }));
  run(40);
  enter({"Bea"});
  enter({"Cal"});
  run(1);
  CHECK_FALSE(host.member(0)->spectator);
}

TEST_CASE_METHOD(Den, "players read the boards, and fetch their best lap") {
  gather();
  for (Bot& bot : bots) {
    bot.hands = [](Input input) {
      input.buttons &= static_cast<std::uint16_t>(~Input::kByProgram);
      return input;
    };
  }
  begin_race();
  REQUIRE(finish_race());
  run(3);
  const std::string stage = reports.back().setup->track().name;
  ann->read_boards("race", "\xff");
  bea->read_boards("race", stage);
  bea->fetch_ghost(0, "race", stage);
  run(3);
  const fb::BoardsT& boards = bea->inbox().boards.at(0);
  CHECK(ann->inbox().refusals.size() == 1);
  CHECK(boards.ratings.size() == 3);
  const auto own = std::ranges::find_if(boards.laps, [](const auto& row) { return row->is_own; });
  REQUIRE(own != boards.laps.end());
  CHECK((*own)->name == "Bea");
  CHECK(bea->inbox().ghosts.at(0).laps.at(0)->seconds == Approx((*own)->value).margin(0.05));
}

}  // namespace hookline::test
