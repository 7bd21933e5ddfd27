#ifndef HOOKLINE_BOT_SWARM_HPP
#define HOOKLINE_BOT_SWARM_HPP

#include <filesystem>

#include "bot/bot.hpp"

namespace hookline {

struct SwarmArguments {
  std::string connect;
  std::size_t clients = 1;
  std::size_t seats = 1;
  std::string room;
  std::size_t rooms = 1;
  std::string password;
  std::string name;
  std::string vehicle;
  std::string ability;
  std::string track;
  std::string mode;
  std::string cup;
  int laps = 0;
  bool spectates = false;
  bool plays_quickly = false;
  double seconds = 0;
  Impairment impairment;
  bool predicts = true;
  std::optional<bool> is_lean;
  std::filesystem::path keys;
  bool json = false;
};

// One of hookline-bot's clients, and the races that it has seen through.
struct SwarmMember {
  std::unique_ptr<Bot> bot;
  std::vector<RaceEnd> races;
  bool is_ready = false;
  int reconnections = 0;
  double added_at = seconds_now();
};

// Returns the exit code.
int run_swarm(const SwarmArguments& arguments);

void print_standings(RaceView& race);
// Returns whether all clients that were in the same race were told the same results.
bool print_report(std::span<SwarmMember> members, bool as_json);

}  // namespace hookline

#endif
