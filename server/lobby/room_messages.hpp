#ifndef HOOKLINE_LOBBY_ROOM_MESSAGES_HPP
#define HOOKLINE_LOBBY_ROOM_MESSAGES_HPP

// How rooms are described to clients.

#include "lobby/room.hpp"
#include "persistence/fleet/exchange.hpp"

namespace hookline {

// To its members.
Bytes room_state_message(const Room& room, double now);
// To those who look for one.
Bytes room_list_message(std::span<Room* const> rooms, std::span<const RoomListing> elsewhere);

}  // namespace hookline

#endif
