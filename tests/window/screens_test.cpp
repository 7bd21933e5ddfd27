// The screens without a display.

#include <catch2/catch.hpp>

#include "play/hud/advice.hpp"
#include "play/hud/rivals.hpp"
#include "sitting.hpp"
#include "support/races.hpp"

namespace hookline::test {

using Page = Session::Page;

TEST_CASE_METHOD(BlindSitting, "a race that was left is not come back to", "[screens]") {
  arguments.local.track = "meadow";
  open();
  plug_in_pad();
  REQUIRE(reaches(Page::kRace));
  const std::uint64_t left = session()->client().race()->start().race;
  tap(SDL_CONTROLLER_BUTTON_START);
  press("Leave the race");
  REQUIRE(reaches(Page::kLobby));
  press("Back to the title");
  press("Play here");
  turn("Players", "2");
  press("Continue");
  REQUIRE(reaches(Page::kLobby));
  session()->lobby().make_ready();
  REQUIRE(reaches(Page::kRace));
  CHECK(session()->client().race()->start().race != left);
  CHECK(session()->race().scene()->views.size() == 2);
}

TEST_CASE_METHOD(BlindSitting, "a vehicle and its colour are sent and remembered", "[screens]") {
  open();
  plug_in_pad();
  const auto enter = [&] {
    press("Play here");
    press("Continue");
    REQUIRE(reaches(Page::kLobby));
  };
  enter();
  turn("Vehicle", "Anvil");
  turn("Colour", "Green");
  turn("Stage or cup", "(locked)");
  CHECK(comes_to_show(" to unlock "));
  CHECK(run_until(20, [&] {
    const fb::RoomPlayerT& own = *session()->client().member(0);
    return own.vehicle == "anvil" && own.colour == seat_colour(3).hex();
  }));
  press("Back to the title");
  app.emplace(arguments, *display);
  plug_in_pad();
  enter();
  CHECK((shows("Anvil") && shows("Green")));
}

TEST_CASE_METHOD(BlindSitting, "a gamepad that comes back goes to its own player", "[screens]") {
  arguments.players = 4;
  open();
  const auto holder = [&] {
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 1);
    frames(2);
    std::size_t player = 0;
    while (player < 4 && !app->controls.read(player).holds(Input::kItem)) ++player;
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 0);
    frames(2);
    return player;
  };
  std::vector<std::size_t> holders;
  for (const int product : {1, 2}) {
    plug_in_pad(product);
    holders.push_back(holder());
  }
  CHECK(holders == std::vector<std::size_t>{2, 3});
  unplug_pad(1);
  unplug_pad(0);
  plug_in_pad(2);
  CHECK(holder() == 3);
}

TEST_CASE_METHOD(BlindSitting, "two games run from one profile", "[screens]") {
  arguments.local.track = "meadow";
  open();
  REQUIRE(reaches(Page::kRace));
  App second(arguments, *display);
  CHECK(run_until(30, [&] {
    second.frame();
    return dynamic_cast<Session&>(second.screen()).page() == Page::kRace;
  }));
  CHECK(session()->page() == Page::kRace);
}

TEST_CASE_METHOD(BlindSitting,
                 "a server on the network is found, and one who stops watching is at its rooms",
                 "[screens]") {
  const std::string address = serve({"--name", "Attic"});
  open();
  plug_in_pad();
  add_guest(address, "Ann").set_ready(true);
  press("Join a server");
  REQUIRE(comes_to_show("Attic at " + address));
  press("Attic at " + address);
  REQUIRE(comes_to_show("racing"));
  turn("Only watch", "Yes");
  press("main");
  REQUIRE(reaches(Page::kRace));
  tap(SDL_CONTROLLER_BUTTON_START);
  press("Stop watching");
  CHECK(reaches(Page::kRooms));
}

TEST_CASE_METHOD(BlindSitting, "every mode says what to do, and with which button", "[screens]") {
  const Catalog catalog;
  const auto mode = GENERATE_REF(from_range(catalog.tuning().modes));
  CAPTURE(mode.name);
  arguments.local = {.mode = mode.name, .cars = 2};
  open();
  plug_in_pad();
  tap(SDL_CONTROLLER_BUTTON_X);
  CHECK(comes_to_show(mode.description));
  CHECK(comes_to_show("[Left stick]: steer"));
}

TEST_CASE_METHOD(BlindSitting, "rows stay put, and name tags do not overprint", "[screens]") {
  open();
  ImGui::NewFrame();
  const Canvas canvas = app->page();
  const auto height_of = [&](const std::string& words) {
    Cursor cursor;
    Menu menu(canvas, cursor, {});
    menu.place(0, 0, 200);
    menu.note(words, 2);
    menu.button(words);
    return menu.y();
  };
  CHECK(height_of("Short") == height_of("A description that is long enough to take a few lines"));

  const auto setup = setup_of(Catalog().venue("meadow").course, {.cars = 3});
  RaceScene scene(setup, *display);
  RaceState state = starting_state(*setup);
  const Body& own = state.cars[0].body;
  const Vec3 ahead = own.position + basis_of(own.orientation).forward * 20;
  state.cars[1].body.position = ahead;
  state.cars[2].body.position = ahead + kUp * 0.1F;
  scene.draw(state, {}, 0);
  app->overlay.words.clear();
  draw_name_tags(canvas, scene.lens(0), scene, state, 0, ModeHud(canvas, *setup, state, 0));
  CHECK(app->overlay.words.size() == 1);
  ImGui::EndFrame();

  const std::array hit{Event{.kind = EventKind::kPowerHit, .car = 0},
                       Event{.kind = EventKind::kCause, .car = 0, .subject = 2}};
  CHECK(hit_text(*setup, hit, 0) ==
        text("Hit by ", setup->options.entrants[2].name, "'s ", setup->tuning->powers[0].name));
}

}  // namespace hookline::test
