#include <SDL_hints.h>

#include <catch2/catch.hpp>

#include "client/link_simulator.hpp"
#include "play/screens/replay_screen.hpp"
#include "sitting.hpp"

namespace hookline::test {

using Catch::Contains;
using Page = Session::Page;

TEST_CASE_METHOD(Sitting, "two local players and a remote one finish with separate results") {
  arguments.connect = serve({"--min-players", "3"});
  arguments.players = 2;
  Process remote({"hookline-bot", "--connect", arguments.connect, "--name", "Remote"});
  open();
  CHECK(app->controls.device_of(1) == "Keys Up Left Down Right");
  plug_in_pad();
  CHECK(app->controls.device_of(1) == "Gamepad");
  REQUIRE(reaches(Page::kLobby));
  tap("space");
  press("Ready [A]");
  REQUIRE(reaches(Page::kRace));
  each_frame = [&] {
    drive_by_keys(0);
    drive_by_pad(1);
  };
  REQUIRE(run_until(60, [&] {
    return session()
               ->race()
               .shown()
               .cars[session()->client().race()->seats()[1]]
               .progress.distance > 200;
  }));
  unplug_pad();
  each_frame = [&] {
    drive_by_keys(0);
    drive_by_keys(1);
  };
  REQUIRE(reaches(Page::kResults, 120));
  const RaceResult race = *session()->result();
  std::vector<std::string> names;
  for (const Result& result : race.end.outcome.results) {
    CHECK(result.finished);
    names.push_back(result.name);
  }
  CHECK_THAT(names, Catch::UnorderedEquals<std::string>({"Player 1", "Player 2", "Remote"}));
  CHECK(race.seats.size() == 2);
  CHECK(race.end.ratings.size() == 3);
  CHECK(remote.wait() == 0);
}

TEST_CASE_METHOD(Sitting,
                 "at 150 ms steering shows in the next frame, and a lost connection resumes") {
  LinkSimulator link(Address::parse(serve({})), {.round_trip = 0.15}, 1);
  each_frame = [&] { link.update(seconds_now()); };
  arguments.connect = link.address().to_text();
  open();
  REQUIRE(reaches(Page::kLobby));
  tap("Return");
  REQUIRE(reaches(Page::kRace));
  hold("w", true);
  const auto car = [&] { return session()->race().shown().cars[0]; };
  REQUIRE(run_until(20, [&] { return length(car().body.velocity) > 8; }));
  REQUIRE(car().wheels.steering_angle == 0);

  // Frames can be shorter than ticks; the first to begin a tick after the press must show it.
  const std::uint32_t tick = session()->client().race()->present().clock.tick;
  hold("a", true);
  REQUIRE(run_until(1, [&] { return session()->client().race()->present().clock.tick > tick; }));
  CHECK(car().wheels.steering_angle < 0);
  CHECK(session()->client().race()->latest().cars[0].wheels.steering_angle == 0);
  hold("a", false);

  link.impair({.loss = 1});
  REQUIRE(run_until(10, [&] { return shows("Reconnecting"); }));
  CHECK(session()->page() == Page::kRace);
  link.impair({.round_trip = 0.15});
  REQUIRE(run_until(15, [&] {
    return !shows("Reconnecting") && session()->page() == Page::kRace &&
           car().progress.distance > 60;
  }));
  CHECK(session()->client().race()->seats().size() == 1);
}

TEST_CASE_METHOD(Sitting, "people race on a strict server no faster than real time") {
  arguments.connect = serve({"--sync", "strict", "--start-delay", "0"});
  arguments.autopilot = true;
  open();
  const double start = seconds_now();
  REQUIRE(run_until(60, [&] { return session()->race().shown().clock.tick > 2 * kTickRate; }));
  CHECK(seconds_now() - start > 1.5);
}

TEST_CASE_METHOD(Sitting, "a recording of another simulation version plays from its poses") {
  arguments.replay = HOOKLINE_FIXTURES "/other-simulation.hlr";
  open();
  auto& replay = dynamic_cast<ReplayScreen&>(app->screen());
  replay.seek(400);
  const Car before = replay.state().cars[0];
  REQUIRE(run_until(10, [&] { return replay.state().clock.tick > 430; }));
  CHECK(length(replay.state().cars[0].body.position - before.body.position) > 10);
  replay.seek(kMaxRecordedTicks);
  frames(3);
  CHECK(replay.state().cars[0].finished());
}

TEST_CASE_METHOD(Sitting,
                 "a replay's car is raced as a ghost, which leaves a standing player behind") {
  arguments.replay = scratch.path("lap.hlr");
  scratch.write("content/countdown.toml", "race.countdown = 0.5\n");
  REQUIRE(run({"hookline", "race", "--content", scratch.path("content"), "--track", "meadow",
               "--bots", "1", "--vehicle", "anvil", "--seed", "2", "--record", arguments.replay})
              .code == 0);
  open();
  const std::string ability = Recording(arguments.replay).options().entrants[0].ability;
  REQUIRE_FALSE((ability.empty() || ability == "boost"));
  picture("replay");
  for (int column = 0; column < 8; ++column) tap("Right");
  tap("Return");
  REQUIRE(reaches(Page::kRace));
  REQUIRE(run_until(20, [&] { return session()->race().shown().clock.tick > 150; }));
  const Ghost::Sighting ghost = session()->race().scene()->views[0].ghost.value();
  CHECK(ghost.lead > 1.5);
  CHECK(length(ghost.motion.pose.position - session()->race().shown().cars[0].body.position) > 8);
  CHECK(session()->race().shown().cars.size() == 1);
  CHECK(session()->race().scene()->setup().options.entrants[0].vehicle == "anvil");
  CHECK(session()->race().scene()->setup().options.entrants[0].ability == ability);
}

TEST_CASE_METHOD(Sitting, "a later server's new mode is played to its results", "[.future]") {
  arguments.connect = server
                          .emplace(std::vector<std::string>{
                              secure_getenv("HOOKLINE_PROGRAM"), "serve", "--bind", "127.0.0.1",
                              "--port", "0", "--mode", "starfall", "--track", "colosseum"})
                          .await_log("listening on ");
  open();
  REQUIRE(reaches(Page::kLobby));
  tap("Return");
  REQUIRE(reaches(Page::kRace));
  CHECK_FALSE(session()->client().race()->is_predicted());
  CHECK(run_until(20, [&] {
    return std::ranges::count(session()->race().shown().entities, 0, &Entity::kind) == 1;
  }));
  each_frame = [&] { drive_by_keys(0); };
  REQUIRE(reaches(Page::kResults, 120));
  CHECK(session()->result()->end.outcome.results.at(0).score >= 1);
}

TEST_CASE_METHOD(Sitting, "a key is rebound, and stays so") {
  open();
  for (const char* row : {"Options", "Controls", "Accelerate"}) press(row);
  for (const char* key : {"u", "Escape", "Escape"}) tap(key);
  CHECK(Preferences(scratch.path("home/play.toml")).keys[0][0] == SDL_SCANCODE_U);
  CHECK(Preferences(HOOKLINE_FIXTURES "/play-1.toml").keys[0][0] == SDL_SCANCODE_U);
  hold("u", true);
  frames(3);
  CHECK(app->controls.read(0).throttle == 127);
}

TEST_CASE_METHOD(Sitting,
                 "a refused join, a missing audio device and a missing display are put in words") {
  arguments.connect = serve({"--password", "sesame"});
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "none", SDL_HINT_OVERRIDE);
  open();
  CHECK_THAT(app->audio.problem(), Contains("no sound"));
  REQUIRE(reaches(Page::kRooms));
  CHECK_THAT(session()->visit().problem(), Contains("password is wrong"));

  const Finished headless = run({"hookline-play"});
  CHECK(headless.code == 1);
  CHECK_THAT(headless.err, Contains("there is no display"));
}

TEST_CASE("the chase camera moves alike at any frame rate") {
  const auto course = Catalog().venue("meadow").course;
  const auto camera_after_turn = [&](int frames_per_second) {
    Camera camera;
    Car car;
    for (int frame = 0; frame <= frames_per_second; ++frame) {
      const float angle = static_cast<float>(frame) / static_cast<float>(frames_per_second);
      const Basis basis = turned_about_up(angle);
      car.body = {kUp * 100 - basis.left * 30, facing(basis.forward), basis.forward * 30};
      camera.chase(car, course->scenery, 1 / static_cast<float>(frames_per_second));
    }
    return camera.position;
  };
  for (const int rate : {20, 60, 144}) {
    CHECK(length(camera_after_turn(rate) - camera_after_turn(240)) < 0.2F);
  }
}

}  // namespace hookline::test
