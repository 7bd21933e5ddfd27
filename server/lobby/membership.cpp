#include "lobby/membership.hpp"

namespace hookline {

void move_into(Room& room, Session& session, bool as_spectator, double now) {
  session.room = &room;
  room.enter(session, as_spectator, now);
}

void move_out(Session& session, bool gives_up_seats, double now) {
  Room* room = std::exchange(session.room, nullptr);
  if (room == nullptr) return;
  if (LiveRace* race = room->race(); race != nullptr && gives_up_seats) {
    for (const Player& player : session.players) race->give_up_seat(player.key);
  }
  if (!gives_up_seats) room->hold_open(now);
  room->remove(session, now);
  if (gives_up_seats) room->disown(session);
}

void refuse_request(Session& session, const Refusal& refused) {
  fb::RefusalT refusal;
  refusal.reason = refused.reason;
  refusal.text = refused.what();
  session.connection.send(encode(fb::Kind::Refusal, refusal));
}

void send_elsewhere(Session& session, const ServerAddress& place, const std::string& room,
                    const fb::QuickPlayT* quick_play) {
  fb::RefusalT refusal;
  refusal.reason = fb::Reason::Elsewhere;
  refusal.text = text("the game goes on at the server ", place.address);
  refusal.server = std::make_unique<fb::ServerPlaceT>();
  refusal.server->address = place.address;
  refusal.server->web = place.web;
  refusal.room = room;
  if (quick_play != nullptr) refusal.quick_play = std::make_unique<fb::QuickPlayT>(*quick_play);
  session.connection.send(encode(fb::Kind::Refusal, refusal));
}

std::string spare_room_name(std::string_view prefix) {
  return text(prefix, "-", hash_text(unpredictable_number()).substr(0, 6));
}

}  // namespace hookline
