// An evening's play in the real window.

#include <catch2/catch.hpp>

#include "sitting.hpp"

namespace hookline::test {

using Page = Session::Page;

// The player steers along the road, and touches another key only when the screen names it.
TEST_CASE_METHOD(Sitting, "a first launch leads to a finished delivery by its hints alone") {
  open();
  picture("title");
  REQUIRE(shows("[Enter] to choose"));
  tap("Return");
  REQUIRE(reaches(Page::kRace));
  CHECK(comes_to_show("hold [Space]: swing"));
  picture("briefing");
  std::set<std::string> followed;
  each_frame = [&] {
    const auto obey = [&](const std::string& key, const std::string& hint, bool is_kept = false) {
      if (shows(hint) && followed.insert(key).second) picture("hint-" + key);
      hold(key, shows(hint) || is_kept);
    };
    drive_by_keys(0);
    hold("w", false);
    hold("s", false);
    obey("space", "Hold [Space] now!", shows("Keep holding [Space]"));
    obey("f", "Press [F] now!");
    obey("r", "Press [R] to be put back");
  };
  REQUIRE(reaches(Page::kResults, 400));
  picture("delivered");
  CHECK(session()->result()->end.outcome.results.at(0).finished);
  CHECK(followed.contains("space"));
  CHECK(Preferences(scratch.path("home/play.toml")).players[0].coach.has_learnt(Lesson::kSteer));
}

TEST_CASE_METHOD(Sitting, "a cup runs to its podium, and its replay is listed, by gamepad alone") {
  scratch.write("content/short.toml",
                "[cup.short]\ndescription = 'Twice round'\nstages = ['meadow', 'meadow']\n"
                "points = [3, 2, 1]\n");
  open();
  plug_in_pad();
  press("Play here");
  picture("players");
  press("Continue");
  REQUIRE(reaches(Page::kLobby));
  turn("Stage or cup", "Short cup");
  REQUIRE(run_until(20, [&] { return session()->client().room()->cup == "short"; }));
  picture("lobby");
  for (const int race : {1, 2}) {
    REQUIRE(comes_to_show(text("Race ", race, " of 2")));
    press("Ready [A]");
    REQUIRE(reaches(Page::kRace));
    each_frame = [&] { drive_by_pad(0); };
    REQUIRE(reaches(Page::kResults, 120));
    each_frame = {};
    CHECK((race == 2 || comes_to_show("Unlocked: ")));
    picture(text("results-", race));
    REQUIRE(run_until(20, [&] {
      // A press in the lobby would start the next race.
      if (session()->page() == Page::kLobby || shows("wins the Short cup!")) return true;
      tap(SDL_CONTROLLER_BUTTON_A);
      return false;
    }));
  }
  CHECK(shows(" points"));
  CHECK(rumbles > 0);
  picture("cup");
  REQUIRE(run_until(20, [&] {
    tap(SDL_CONTROLLER_BUTTON_A);
    return session()->page() == Page::kLobby;
  }));

  press("Leaderboards");
  CHECK(comes_to_show("0:"));
  press("Race your best lap");
  CHECK(run_until(20, [&] { return session()->visit().ghost != nullptr; }));
  picture("boards");
  press("Back");
  press("Back to the title");
  press("Watch a replay");
  CHECK(shows("Race, meadow: Player 1 "));
  picture("replays");
}

TEST_CASE_METHOD(Sitting, "a race is paused, has its options changed, and is restarted") {
  arguments.local.track = "meadow";
  open();
  REQUIRE(reaches(Page::kRace));
  const auto race = [&]() -> const RaceView& { return *session()->client().race(); };
  hold("w", true);
  REQUIRE(run_until(30, [&] { return race().latest().cars[0].progress.distance > 10; }));
  hold("w", false);
  CHECK_FALSE(shows(" ms"));
  tap("Escape");
  REQUIRE(comes_to_show("Paused"));
  picture("paused");
  const std::uint32_t tick = race().latest().clock.tick;
  press("Options");
  turn("Volume", "80%");
  picture("options");
  press("Controls");
  picture("controls");
  press("Back");
  press("Back");
  CHECK(race().latest().clock.tick == tick);
  CHECK(Preferences(scratch.path("home/play.toml")).volume == Approx(0.8));
  press("Back to the race");
  REQUIRE(run_until(30, [&] { return race().latest().clock.tick > tick + 10; }));

  const std::uint64_t first = race().start().race;
  tap("Escape");
  press("Restart");
  REQUIRE(run_until(30, [&] {
    if (session()->page() == Page::kResults) FAIL("a restart showed results");
    return session()->page() == Page::kRace && race().start().race != first && race().has_begun();
  }));
  CHECK(race().latest().cars[0].progress.distance < 1);
}

TEST_CASE_METHOD(Sitting, "an owner changes the rules, and kicks a guest") {
  open();
  press("Host a game");
  press("Continue");
  REQUIRE(reaches(Page::kLobby));
  const std::string address = session()->visit().address;
  CHECK(shows("Player 1's game at " + address));
  Client& other = add_guest("127.0.0.1" + address.substr(address.rfind(':')), "さくら");
  turn("Mode", "Drift");
  press("Laps, bots");
  turn("Laps", "2");
  picture("rules");
  press("Back");
  CHECK(run_until(20, [&] { return other.room()->mode == "drift" && other.room()->laps == 2; }));
  other.set_ready(true);
  other.say(0, "王小明 is coming too");
  CHECK(comes_to_show("It starts in "));
  CHECK(comes_to_show("王小明"));
  frames(2);
  picture("hosting");
  for (const ImWchar letter : {u'さ', u'王'})
    CHECK(Fonts::for_size(20)->FindGlyphNoFallback(letter) != nullptr);
  other.set_ready(false);
  press("People");
  picture("people");
  press("Kick");
  REQUIRE(run_until(20, [&] { return other.room() == nullptr; }));
  CHECK(other.inbox().refusals.back().reason == fb::Reason::KickedFromRoom);
}

TEST_CASE_METHOD(Sitting, "hints name the keys as an AZERTY keyboard has them printed") {
  struct Layout {
    Layout() { REQUIRE(std::system("setxkbmap fr") == 0); }  // NOLINT
    ~Layout() { CHECK(std::system("setxkbmap us") == 0); }   // NOLINT
  };
  hold("Shift_L", true);  // so that it is this keyboard whose layout changes
  hold("Shift_L", false);
  const Layout french;
  arguments.local.track = "meadow";
  open();
  CHECK(app->controls.device_of(0) == "Keys Z Q S D");
  REQUIRE(comes_to_show("Hold [Z] to drive"));
  hold("z", true);
  frames(3);
  CHECK(app->controls.read(0).throttle == 127);
  hold("z", false);
}

TEST_CASE_METHOD(Sitting, "four players each have a card and a view in a small window") {
  arguments.width = 800;
  arguments.height = 600;
  arguments.players = 4;
  open();
  press("Join a server");
  picture("join");
  press("Name 1");
  picture("keypad");
  tap("Escape");
  press("Back");
  press("Play here");
  press("Continue");
  REQUIRE(reaches(Page::kLobby));
  CHECK(app->overlay.focused.size() == 4);
  tap("space");
  tap("Return");
  for (const int product : {1, 2}) {
    plug_in_pad(product);
    picture("cards");
    tap(SDL_CONTROLLER_BUTTON_A);
  }
  REQUIRE(reaches(Page::kRace));
  REQUIRE(run_until(30, [&] { return session()->race().shown().clock.tick > 300; }));
  picture("views");
  CHECK(session()->race().scene()->views.size() == 4);
  for (const char* place : {"1st", "2nd", "3rd", "4th"})
    CHECK(std::ranges::count(app->overlay.words, place) == 1);
}

}  // namespace hookline::test
