#include "bot/swarm.hpp"
#include "cli/command.hpp"

namespace hookline {
namespace {

void add_link_flags(Command bot, Impairment& link) {
  const auto add = [&](const char* flag, double& value, double per_unit, double most,
                       const char* help) {
    const auto take = [=, &value](const std::string& given) {
      value = parse_number(flag, given, 0.0, most) * per_unit;
    };
    bot.values(flag, take, help).shown_as("N").under("Simulated link");
  };
  add("--rtt", link.round_trip, 0.001, 2000, "Round trip to add, in ms");
  add("--jitter", link.jitter, 0.001, 1000,
      "Each way, the delay varies by up to this many ms, up or down");
  add("--loss", link.loss, 0.01, 100, "Percent of datagrams lost, each way");
  add("--duplicate", link.duplication, 0.01, 100, "Percent of datagrams sent twice");
  add("--reorder", link.reordering, 0.01, 100, "Percent of datagrams held back behind later ones");
}

void add_room_flags(Command bot, SwarmArguments& arguments) {
  for (Flag flag :
       {bot.option("--room", arguments.room,
                   "The room to join or open (default: the server's own)"),
        bot.number("--rooms", arguments.rooms, 1, 400,
                   "Spread the clients evenly over this many rooms"),
        bot.option("--password", arguments.password, "The room's password"),
        bot.option("--track", arguments.track, "The stage of a room that it opens"),
        bot.option("--mode", arguments.mode, "The mode of a room that it opens"),
        bot.option("--cup", arguments.cup, "The cup of a room that it opens"),
        bot.number("--laps", arguments.laps, 1, kMaxLaps, "The laps in a room that it opens"),
        bot.flag("--quick-play", arguments.plays_quickly, "Let the server find each client a race"),
        bot.flag("--spectate", arguments.spectates, "Watch instead of racing")}) {
    flag.under("Room");
  }
}

void add_flags(Command bot) {
  SwarmArguments& arguments = bot.runs(run_swarm);
  bot.option("--connect", arguments.connect, "The server").shown_as("HOST:PORT").required();
  bot.number("--clients", arguments.clients, 1, 4000, "The number of connections");
  bot.number("--seats", arguments.seats, 1, kMaxLocalPlayers, "Players on each connection");
  bot.number("--seconds", arguments.seconds, 0.01, 1e7,
             "Race again and again, and exit after this long");
  bot.option("--name", arguments.name, "The players' name; several get numbers");
  bot.option("--vehicle", arguments.vehicle, "The players' vehicle");
  bot.option("--ability", arguments.ability, "The players' drift ability");
  bot.option("--keys", arguments.keys, "The folder for keys (default: ~/.local/share/hookline)");
  bot.toggle(
      "--prediction", [&](bool is_on) { arguments.predicts = is_on; },
      "Simulate the own cars ahead of the server (default: on)");
  bot.toggle(
      "--lean", [&](bool is_on) { arguments.is_lean = is_on; },
      "All but the first client follow only their own cars, to spare the CPU (default: above 300 "
      "clients)");
  bot.flag("--json", arguments.json, "Print JSON, and no live standings");
  add_room_flags(bot, arguments);
  add_link_flags(bot, arguments.impairment);
}

}  // namespace
}  // namespace hookline

int main(int argc, char** argv) {
  return hookline::run_program("hookline-bot",
                               "Races on a Hookline server with thin clients that bots drive", argc,
                               argv, hookline::add_flags);
}
