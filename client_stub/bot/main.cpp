#include <CLI/CLI.hpp>

#include "bot/swarm.hpp"
#include "report/exit_code.hpp"

namespace hookline {
namespace {

void add_link_options(CLI::App& app, Impairment& link) {
  const auto add = [&](const char* flag, double& value, double per_unit, double most,
                       const char* help) {
    app.add_option_function<double>(
           flag, [&value, per_unit](double given) { value = given * per_unit; }, help)
        ->check(CLI::Range(0.0, most))
        ->group("Simulated link");
  };
  add("--rtt", link.round_trip, 0.001, 2000, "Round trip to add, in ms");
  add("--jitter", link.jitter, 0.001, 1000,
      "Each way, the delay varies by up to this many ms, up or down");
  add("--loss", link.loss, 0.01, 100, "Percent of datagrams lost, each way");
  add("--duplicate", link.duplication, 0.01, 100, "Percent of datagrams sent twice");
  add("--reorder", link.reordering, 0.01, 100, "Percent of datagrams held back behind later ones");
}

void add_room_options(CLI::App& app, SwarmArguments& arguments) {
  const std::string group = "Room";
  app.add_option("--room", arguments.room, "The room to join or open (default: the server's own)")
      ->group(group);
  app.add_option("--rooms", arguments.rooms, "Spread the clients evenly over this many rooms")
      ->check(CLI::Range(1, 400))
      ->group(group);
  app.add_option("--password", arguments.password, "The room's password")->group(group);
  app.add_option("--track", arguments.track, "The stage of a room that it opens")->group(group);
  app.add_option("--mode", arguments.mode, "The mode of a room that it opens")->group(group);
  app.add_option("--cup", arguments.cup, "The cup of a room that it opens")->group(group);
  app.add_option("--laps", arguments.laps, "The laps in a room that it opens")
      ->check(CLI::Range(1, kMaxLaps))
      ->group(group);
  app.add_flag("--spectate", arguments.spectates, "Watch instead of racing")->group(group);
}

int run(int argc, char** argv) {
  SwarmArguments arguments;
  CLI::App app("Races on a Hookline server with thin clients that bots drive", "hookline-bot");
  app.add_option("--connect", arguments.connect, "The server")->type_name("HOST:PORT")->required();
  app.add_option("--clients", arguments.clients, "The number of connections")
      ->check(CLI::Range(1, 4000));
  app.add_option("--seats", arguments.seats, "Players on each connection")
      ->check(CLI::Range(1, int{kMaxLocalPlayers}));
  app.add_option("--seconds", arguments.seconds, "Race again and again, and exit after this long")
      ->check(CLI::Range(0.01, 1e7));
  app.add_option("--name", arguments.name, "The players' name; several get numbers");
  app.add_option("--vehicle", arguments.vehicle, "The players' vehicle");
  app.add_option("--ability", arguments.ability, "The players' drift ability");
  app.add_option("--keys", arguments.keys,
                 "The folder for keys (default: ~/.local/share/hookline)");
  app.add_flag_callback(
      "--no-prediction", [&] { arguments.predicts = false; },
      "Do not simulate the own cars ahead of the server");
  app.add_flag("--json", arguments.json, "Print JSON, and no live standings");
  add_room_options(app, arguments);
  add_link_options(app, arguments.impairment);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitSuccess : kExitBadInput;
  }
  return run_swarm(arguments);
}

}  // namespace
}  // namespace hookline

int main(int argc, char** argv) {
  return hookline::exit_code_of("hookline-bot", [&] { return hookline::run(argc, argv); });
}
