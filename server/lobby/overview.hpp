#ifndef HOOKLINE_LOBBY_OVERVIEW_HPP
#define HOOKLINE_LOBBY_OVERVIEW_HPP

// What is going on, for the host.

#include <optional>
#include <string>
#include <vector>

#include "transport/address.hpp"
#include "transport/identity.hpp"

namespace hookline {

class RoomDirectory;
class Sessions;

struct RacerOverview {
  std::string name;
  std::string remark;
};

struct RoomOverview {
  std::string name;
  std::string mode;
  std::string track;
  std::string state = "waiting";
  std::optional<double> seconds;  // from "go"
  int players = 0;
  int spectators = 0;
  bool has_password = false;
  bool is_public = true;
  std::vector<RacerOverview> standings;  // of all of its race's seats
  std::string server;                    // in a fleet
};

struct PlayerOverview {
  std::optional<std::string> room;
  std::string name;
  PublicKey key{};
  Address address;
  std::optional<int> place;
  std::optional<int> lap;
};

struct Overview {
  // And those who are in them.
  void hide_private_rooms();

  std::string name;
  std::string welcome;
  std::vector<RoomOverview> rooms;
  std::vector<PlayerOverview> players;
};

Overview overview_of(const RoomDirectory& rooms, const Sessions& sessions);

}  // namespace hookline

#endif
