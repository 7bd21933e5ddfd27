#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <thread>

#include "content/files.hpp"
#include "play/app.hpp"
#include "report/exit_code.hpp"
#include "transport/host.hpp"

namespace hookline {
namespace {

int play(PlayArguments arguments) {
  constexpr double kShortestFrame = 1.0 / 250;  // where nothing waits for the screen's refresh
  if (arguments.data.empty()) arguments.data = Profile::usual_folder();
  check_replaceable(arguments.screenshot, ".png");
  App app(arguments);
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

int run(int argc, char** argv) {
  PlayArguments arguments;
  CLI::App app("Plays Hookline in a window; with no arguments, from a menu", "hookline-play");
  CLI::Option* connect =
      app.add_option("--connect", arguments.connect, "Join this server's own room")
          ->type_name("HOST:PORT");
  CLI::Option* replay =
      app.add_option("--replay", arguments.replay, "Watch a recording")->excludes(connect);
  app.add_option("--players", arguments.players, "Players in split-screen")
      ->check(CLI::Range(1, int{kMaxLocalPlayers}));
  for (CLI::Option* local :
       {app.add_option("--track", arguments.local.track,
                       "Race here at once, on this stage or file"),
        app.add_option("--mode", arguments.local.mode, "Race here at once, in this mode"),
        app.add_option("--laps", arguments.local.laps, "The laps of a local race")
            ->check(CLI::Range(1, kMaxLaps)),
        app.add_option("--cars", arguments.local.cars,
                       "Bots fill a local race up to this many cars")
            ->check(CLI::Range(1, int{kMaxSeats}))}) {
    local->excludes(connect, replay);
  }
  app.add_option("--content", arguments.local.content,
                 "A folder of your own vehicles, items, stages and feedback")
      ->allow_extra_args(false);
  app.add_option(
      "--data", arguments.data,
      "The folder for keys, preferences and recordings (default: ~/.local/share/hookline)");
  app.add_flag("--autopilot", arguments.autopilot, "Let bots drive the players' cars");
  app.add_option("--width", arguments.width, "Of the window")->check(CLI::Range(320, 8192));
  app.add_option("--height", arguments.height, "Of the window")->check(CLI::Range(180, 8192));
  CLI::Option* screenshot =
      app.add_option("--screenshot", arguments.screenshot, "Save a PNG picture and exit");
  app.add_option("--after", arguments.after, "Seconds until the screenshot")
      ->check(CLI::Range(0.0, 86'400.0))
      ->needs(screenshot);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitSuccess : kExitBadInput;
  }
  return play(std::move(arguments));
}

}  // namespace
}  // namespace hookline

int main(int argc, char** argv) {
  return hookline::exit_code_of("hookline-play", [&] { return hookline::run(argc, argv); });
}
