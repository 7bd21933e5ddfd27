#include <catch2/catch.hpp>

#include "network.hpp"
#include "persistence/data_folder.hpp"
#include "recording/verify.hpp"
#include "support/races.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

// Two clients and two bots.
void play_online(ModeOnStage where, std::size_t races) {
  CAPTURE(where.mode);
  Network network;
  network.settings.mode = where.mode;
  network.settings.track = where.stage;
  network.settings.fill_to = 4;
  network.step = 1.0 / 60;
  network.start_with_bots(2, Impairment{0.06});
  double scored = 0;
  for (std::size_t race = 0; race < races; ++race) {
    for (Bot& bot : network.bots) bot.client().set_ready(true);
    REQUIRE(network.finish_race(400));
    const Outcome& outcome = network.reports.back().outcome;
    CHECK(std::ranges::all_of(outcome.results, &Result::finished));
    CHECK(network.stored("Player 1", "standing") == "drove");
    for (const Result& result : outcome.results) {
      if (result.seat < 2) scored += result.score.value_or(1);
    }
  }
  CHECK(scored > 0);
  for (const auto& file :
       std::filesystem::directory_iterator(DataFolder{network.settings.data}.recordings())) {
    CHECK(verify(Recording(file.path())).mismatch.empty());
  }
}

}  // namespace

TEST_CASE("clients play each scripted mode, from what the server tells them") {
  play_online(GENERATE(from_range(kScriptedModes)), 1);
}

TEST_CASE("so they do in twenty races of each", "[.seeds]") {
  play_online(GENERATE(from_range(kScriptedModes)), 20);
}

TEST_CASE_METHOD(Network, "a script that fails ends its own race unrated, and no other") {
  const Scratch content;
  content.write("bad.lua", "function on.tick()\n  while race.time > 5 do end\nend");
  content.write("bad.toml",
                "[mode.bad]\nscript = 'bad.lua'\nvehicles = 'kart'\nstages_of = 'race'");
  use_small_oval();
  settings.content = {content.folder()};
  start_with_bots(2);
  fb::JoinRoomT request = room_request("Doomed");
  request.rules->mode = "bad";
  request.rules->min_players = 2;
  request.opening = fb::Opening::Create;
  Client& ann = enter({"Ann"}, request);
  ann.set_ready(true);
  REQUIRE(ann.room() != nullptr);
  request.opening = fb::Opening::Join;
  enter({"Bea"}, request).set_ready(true);
  REQUIRE(run_until(20, [&] { return !ann.inbox().results.empty(); }));
  const Outcome failed = reports.at(0).outcome;
  CHECK_THAT(failed.failure, Contains("bad.lua:2: it has run for more steps"));
  CHECK(ann.inbox().results[0].end.outcome.failure == failed.failure);
  CHECK(stored("Ann", "standing") == "excused");
  CHECK(stored("Ann", "rating").empty());
  const Recording recording(reports[0].recording);
  CHECK(recording.outcome().value().failure == failed.failure);
  CHECK(verify(recording).mismatch.empty());

  Client& other = bots.front().client();
  REQUIRE(run_until(100, [&] { return !other.inbox().results.empty(); }));
  CHECK(other.inbox().results[0].end.inputs_missed == 0);
  CHECK_FALSE(stored("Player 1", "rating").empty());
}

TEST_CASE_METHOD(Network, "a time trial sets the grid of the race that follows it") {
  use_small_oval();
  settings.mode = "grand_prix";
  settings.fill_to = 6;
  step = 1.0 / 60;
  start_with_bots(1);
  REQUIRE(finish_race());
  Client& client = bots.front().client();
  CHECK(stored("Player 1", "mode") == "time_trial");
  client.set_ready(true);
  REQUIRE(run_until(60, [&] { return client.race() != nullptr && !client.race()->is_over(); }));
  const Setup& race = client.race()->setup();
  CHECK(race.mode->name == "grand_prix");
  for (const Result& result : reports[0].outcome.results) {
    CHECK(race.options.entrants[result.seat].vehicle == result.vehicle);
    CHECK(race.cars[result.seat].slot == result.place - 1);
  }
}

}  // namespace hookline::test
