#include <fmt/core.h>

#include <thread>

#include "cli/command.hpp"
#include "output/exit_code.hpp"
#include "play/app.hpp"
#include "play/window.hpp"
#include "system/clock.hpp"
#include "system/files.hpp"

namespace hookline {
namespace {

int play(const PlayArguments& given) {
  constexpr double kShortestFrame = 1.0 / 250;  // where nothing waits for the screen's refresh
  PlayArguments arguments = given;
  if (arguments.data.empty()) arguments.data = Profile::usual_folder();
  if (arguments.local.cars == 0) {
    arguments.local.cars = arguments.ghost.empty() ? LocalRules{}.cars : 1;
  }
  check_replaceable(arguments.screenshot, ".png");
  Window window(arguments.width, arguments.height);
  App app(arguments, window);
  if (!app.audio.problem().empty()) fmt::print(stderr, "hookline-play: {}\n", app.audio.problem());
  const double started = seconds_now();
  for (int frames = 1; app.frame(); ++frames) {
    if (!arguments.screenshot.empty() && app.now - started >= arguments.after && frames > 2) {
      fmt::print(stderr, "{:.1f} frames a second\n", frames / (seconds_now() - started));
      app.frame(arguments.screenshot);
      break;
    }
    std::this_thread::sleep_for(
        std::chrono::duration<double>(app.now + kShortestFrame - seconds_now()));
  }
  return kExitSuccess;
}

void add_flags(Command app) {
  PlayArguments& arguments = app.runs(play);
  const Flag connect = app.option("--connect", arguments.connect, "Join this server's own room")
                           .shown_as("HOST:PORT");
  const Flag replay =
      app.option("--replay", arguments.replay, "Watch a recording").excludes(connect);
  const Flag ghost = app.option("--ghost", arguments.ghost, "Race against a lap of this recording");
  app.option("--ghost-car", arguments.ghost_car,
             "Whose lap, by name or seat (default: the fastest person, or else the fastest bot)")
      .shown_as("CAR")
      .needs(ghost);
  app.number("--ghost-lap", arguments.ghost_lap, 1, kMaxLaps,
             "Which lap (default: its first, and then its fastest flying one)")
      .needs(ghost);
  arguments.local.cars = 0;  // its default depends on --ghost
  app.number("--players", arguments.players, 1, kMaxLocalPlayers, "Players in split-screen");
  for (Flag local :
       {app.option("--track", arguments.local.track, "Race here at once, on this stage or file"),
        app.option("--mode", arguments.local.mode, "Race here at once, in this mode"),
        app.number("--laps", arguments.local.laps, 1, kMaxLaps, "The laps of a local race"),
        app.number(
            "--cars", arguments.local.cars, 1, kMaxSeats,
            "Bots fill a local race up to this many cars (default: 8, or none with a ghost)")}) {
    local.excludes(connect).excludes(replay);
  }
  app.option("--content", arguments.local.content,
             "A folder of your own vehicles, items, stages and feedback");
  app.option("--data", arguments.data,
             "The folder for keys, preferences and recordings (default: ~/.local/share/hookline)");
  app.flag("--autopilot", arguments.autopilot, "Let bots drive the players' cars");
  app.number("--width", arguments.width, 320, 8192, "Of the window");
  app.number("--height", arguments.height, 180, 8192, "Of the window");
  const Flag screenshot =
      app.option("--screenshot", arguments.screenshot, "Save a PNG picture and exit");
  app.number("--after", arguments.after, 0, 86'400, "Seconds until the screenshot")
      .needs(screenshot);
}

}  // namespace
}  // namespace hookline

int main(int argc, char** argv) {
  return hookline::run_program("hookline-play",
                               "Plays Hookline in a window; with no arguments, from a menu", argc,
                               argv, hookline::add_flags);
}
