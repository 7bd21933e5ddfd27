// What a script can ask for and do.

#include <catch2/catch.hpp>

#include "codec/race_codec.hpp"
#include "support/rig.hpp"

namespace hookline::test {

TEST_CASE("timers, regular calls and settings do what they say") {
  Rig rig({"scout", "scout"});
  rig.use_script(R"(
    local settings = mode.settings { delay = 9 }
    mode.race = { seconds = 0 }
    mode.car = { rang_at = 0 }
    mode.every(1, function() race.seconds = race.seconds + 1 end)
    function timers.ring(car) car.rang_at = race.time end
    function on.go()
      for _, car in ipairs(race.cars) do race:after(settings.delay, "ring", car) end
      race:cancel("ring", race.cars[2])
    end)",
                 "settings.delay = 1.5");
  rig.start();
  rig.run(3.5F);
  CHECK(rig.race_value("seconds") == 3);
  CHECK(rig.value("rang_at", 0) == 1.5);
  CHECK(rig.value("rang_at", 1) == 0);
}

TEST_CASE("at the time limit each car finishes, and a draw gives equal points in a cup") {
  Rig rig({"scout", "scout"});
  rig.track = stage_track("meadow");
  rig.use_script(R"(
    mode.layout = "endless"
    mode.car = { score = 0 }
    mode.ranking = { "score" }
    function on.finish(car) car.score = 7 race:say(car.seat) end)",
                 "time_limit = 10");
  rig.start();
  REQUIRE(rig.run_until(11, [&] { return rig.state.over(); }));
  CHECK(rig.state.mode.notices.at(0).words() == "1 · 2");
  std::vector<CupStanding> standings;
  award_points(standings, outcome_of(*rig.setup, rig.state), {10, 5});
  CHECK((standings[0].points == 10 && standings[1].points == 10));
}

TEST_CASE("a zone tells once of each car that enters and leaves it") {
  Rig rig;
  rig.track.zones.push_back({"pit", {{{0, 0, 110}}, {10, 4, 10}}});
  rig.use_script(R"(
    mode.car = { visits = 0, entered = 0, left = 0 }
    function on.enter(car, zone)
      assert(zone.name == "pit" and car:is_in("pit"))
      car.visits, car.entered = car.visits + 1, -car.y
    end
    function on.leave(car) car.left = -car.y end)");
  rig.start();
  rig.place(0, {0, 0, 90}, {0, 0, 25});
  rig.run(2);
  CHECK(rig.value("visits") == 1);
  CHECK(rig.value("entered") == Approx(105).margin(0.5));
  CHECK(rig.value("left") == Approx(115).margin(0.5));
}

TEST_CASE("ghosts and cars that are out are passed through, and the last one out ranks best") {
  Rig rig({"scout", "scout", "scout", "scout"});
  rig.use_script(R"(
    function timers.oust(car) car:eliminate() end
    function on.go()
      race.cars[2].is_ghost = true
      race:after(0.1, "oust", race.cars[3])
      race:after(0.2, "oust", race.cars[4])
    end)");
  rig.start();
  rig.place(0, {0, 0, 100}, {0, 0, 25});
  for (std::size_t car = 1; car < 4; ++car)
    rig.place(car, {0, 0, 130 - 5 * static_cast<float>(car)});
  rig.inputs[0] = kFlatOut;
  rig.run(2);
  CHECK(rig.count(EventKind::kCrash) == 0);
  CHECK(rig.count(EventKind::kOut) == 2);
  CHECK(rig.state.order == std::vector<std::uint8_t>{0, 1, 3, 2});
  CHECK(outcome_of(*rig.setup, rig.state).results[3].is_out);
}

TEST_CASE("teams are ranked as teams, and team-mates' items spare each other") {
  Rig rig({"scout", "scout", "scout"});
  rig.use_script(R"(
    mode.teams = { "Sun", "Moon" }
    mode.team = { hits_taken = 0 }
    mode.team_ranking = { "hits_taken" }
    function on.start() race.cars[1].item = "pulse" end
    function on.power_hit(car, attacker, item)
      assert(attacker.seat == 1 and item == "pulse")
      car.team.hits_taken = car.team.hits_taken + 1
      race:finish()
    end)");
  rig.start();
  rig.step();
  rig.inputs[0].hold(Input::kItem);
  REQUIRE(rig.run_until(1, [&] { return rig.state.over(); }));
  const Outcome outcome = outcome_of(*rig.setup, rig.state);
  CHECK((outcome.teams[0].name == "Moon" && outcome.teams[0].score == 1));
  CHECK(outcome.teams[1].score == 0);
  CHECK((outcome.results[0].seat == 1 && outcome.results[0].team == "Moon"));
  CHECK(outcome.results[1].rank == outcome.results[2].rank);
}

TEST_CASE("a script sets the grid's order, slows a car and speaks to one player") {
  Rig rig({"scout", "scout"});
  rig.tuning.race.countdown = 0.1F;
  rig.use_script(R"(
    function on.start()
      race:line_up { race.cars[2], race.cars[1] }
      race.cars[2].pace = 0.5
      race.cars[2]:say("Half speed")
    end)");
  rig.start();
  rig.step();
  CHECK(rig.body(1).position.x == Approx(rig.track.grid[0].position.x).margin(0.01));
  REQUIRE(rig.state.mode.notices.size() == 1);
  CHECK((rig.state.mode.notices[0].car == 1 && rig.state.mode.notices[0].words() == "Half speed"));
  rig.inputs = {kFlatOut, kFlatOut};
  rig.run(20);
  CHECK(rig.speed(1) == Approx(rig.speed(0) / 2).epsilon(0.05));
  CHECK(rig.state.mode.notices.empty());
}

TEST_CASE("an entity is touched, carried and dropped") {
  Rig rig;
  rig.use_script(R"(
    mode.entities = { gem = { shape = "gem", reach = 2 } }
    mode.car = { touches = 0 }
    function on.start() race:spawn("gem", { x = 0, y = -110 }) end
    function timers.drop(gem) gem.carrier = nil end
    function on.touch(car, gem)
      car.touches, gem.carrier = car.touches + 1, car
      race:after(1, "drop", gem)
    end)");
  rig.start();
  rig.place(0, {0, 0, 100}, {0, 0, 30});
  rig.inputs[0] = kFlatOut;
  rig.run(3);
  CHECK(rig.value("touches") == 1);
  CHECK(rig.state.entities.at(0).body.position.z == Approx(108 + 33).margin(2));
}

TEST_CASE("a bot stops where its script tells it to, and drives on") {
  Rig rig;
  rig.use_script(R"(
    mode.car = { stopped_at = 0 }
    function on.think(car)
      if car.stopped_at > 0 then return car:drive_on() end
      car:stop_at { x = 6, y = -200 }
      if race.time > 2 and car.speed < 1 then car.stopped_at = car:distance_to { x = 6, y = -200 } end
    end)");
  rig.start();
  rig.inputs[0] = kAutopilot;
  rig.run(25);
  CHECK(rig.value("stopped_at") == Approx(2).margin(1.99));
  CHECK(rig.body().position.z > 300);
}

TEST_CASE("a mode's own lists say which vehicles it offers and what its boxes hold") {
  Rig rig;
  rig.options.entrants[0].vehicle.clear();
  rig.track.item_boxes = {{0, 0.8F, 100}};
  rig.use_script("", "items = ['oil']\nmechanics = ['items']");
  rig.tuning.modes.back().vehicles = {"buggy"};
  rig.options.seed = GENERATE(1, 2, 3);
  rig.start();
  rig.place(0, {0, 0, 100});
  rig.step();
  CHECK(rig.setup->options.entrants[0].vehicle == "buggy");
  CHECK(rig.tuning.powers.at(rig.car().powers.item).name == "oil");
}

TEST_CASE("changing a script starts new lap records in its own mode only") {
  const auto ids_with = [](const char* source) {
    Rig rig;
    rig.use_script(source);
    return PackedCourse(course_of(rig.track, rig.tuning)).ids_by_mode;
  };
  const auto before = ids_with("-- one");
  const auto after = ids_with("-- two");
  CHECK(before.at("test") != after.at("test"));
  CHECK(before.at("race") == after.at("race"));
  CHECK(before.at("time_trial") == after.at("time_trial"));
}

}  // namespace hookline::test
