#ifndef HOOKLINE_LOBBY_FAIR_SHARE_HPP
#define HOOKLINE_LOBBY_FAIR_SHARE_HPP

// Who gives way when the server is full. While there is room, anyone may use it, because an address
// can be one visitor or a whole town. Once there is none, a newcomer displaces first what nobody is
// using, and then something of the address that holds the most, if that is over an eighth of all
// there is and more than the newcomer's own would come to. Each is null if nothing has to give way.

#include "lobby/room_directory.hpp"
#include "lobby/sessions.hpp"

namespace hookline {

// How much of something each address holds.
class Shares {
 public:
  void add(Address address, double amount);
  double of(Address address) const;
  // The host of the one that must give `amount` up to the newcomer, if any must.
  std::optional<std::uint32_t> greediest(Address newcomer, double amount) const;

 private:
  std::map<std::uint32_t, double> held_;
  double total_ = 0;
};

Shares shares_of_time(const RoomDirectory& rooms);

Session* session_to_displace(const Sessions& sessions, Address newcomer, double now);
Room* room_to_displace(const RoomDirectory& rooms, Address newcomer, double now);
// For time on the races' thread.
Room* race_to_displace(const RoomDirectory& rooms, Address newcomer);
// For a place in a full room. Only one who is neither racing nor ready gives way, and then watches.
Session* member_to_bench(const Room& room, const Session& newcomer, double idle_since);

}  // namespace hookline

#endif
