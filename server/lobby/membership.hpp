#ifndef HOOKLINE_LOBBY_MEMBERSHIP_HPP
#define HOOKLINE_LOBBY_MEMBERSHIP_HPP

// Moves sessions between rooms, and tells them why.

#include "lobby/room.hpp"
#include "persistence/fleet/exchange.hpp"

namespace hookline {

void move_into(Room& room, Session& session, bool as_spectator, double now);
void move_out(Session& session, bool gives_up_seats, double now);
void refuse_request(Session& session, const Refusal& refused);

// To another server of the fleet. There it asks for what it asked for here, unless it is given the
// name of a room, or quick play.
void send_elsewhere(Session& session, const ServerAddress& place, const std::string& room = {},
                    const fb::QuickPlayT* quick_play = nullptr);

// "PREFIX-" and six digits that nobody can foresee.
std::string spare_room_name(std::string_view prefix);

}  // namespace hookline

#endif
