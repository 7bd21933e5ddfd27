#ifndef HOOKLINE_PERSISTENCE_FLEET_LISTINGS_HPP
#define HOOKLINE_PERSISTENCE_FLEET_LISTINGS_HPP

// The servers of fleets and their rooms, in the database.

#include "persistence/fleet/exchange.hpp"

namespace hookline {

struct Whereabouts {
  std::string server;
  std::string room;
  std::uint64_t race = 0;
};

void write_server(Database& database, const FleetServer& server, double now);
// Of every fleet, dead or alive.
std::vector<FleetServer> fleet_servers(Database& database, double now);

// Both do nothing if another server has a room of that name.
void write_listing(Database& database, const FleetServer& server, const RoomListing& room);
void remove_listing(Database& database, const FleetServer& server, const std::string& name);
std::vector<Whereabouts> rooms_of(Database& database, const std::string& server);
Bytes ticket_of_room(Database& database, const FleetServer& server, const std::string& name);
// Those that are in use on the fleet's other live servers, as many as a list can hold.
std::vector<RoomListing> rooms_of_others(Database& database, const FleetServer& server,
                                         bool only_gatherings);

// Nothing if there is no such room. With `claims_name` the name then is this server's, until it
// lists the room or finds that it has not opened it.
std::optional<Whereabouts> find_room(Database& database, const FleetServer& server,
                                     const std::string& name, bool claims_name);
std::optional<Whereabouts> find_seat(Database& database, const FleetServer& server,
                                     std::span<const std::string> keys);

}  // namespace hookline

#endif
