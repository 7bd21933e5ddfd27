#ifndef HOOKLINE_LOBBY_LOBBY_HPP
#define HOOKLINE_LOBBY_LOBBY_HPP

#include "lobby/board_requests.hpp"
#include "lobby/race_lifecycle.hpp"
#include "lobby/sessions.hpp"

namespace hookline {

// Lets players in, and leads them and their requests to their rooms.
class Lobby final : public ConnectionListener {
 public:
  Lobby(RoomContext context, Sessions& sessions, RoomDirectory& rooms, RaceLifecycle& races,
        Storage& storage, const Log& log);

  // A player who holds a seat or replaces an older connection is always let in.
  std::optional<fb::Reason> arrive(Connection& connection, const Login& login, double now) override;
  void take_inputs(PeerId connection, ByteSpan message, Arrival arrival) override;
  void take_request(PeerId connection, ByteSpan message, double now) override;
  void leave(PeerId connection, fb::Reason reason, double now) override;

  // Welcomes those who have waited, tells rooms their news, and closes the empty ones.
  void update(double now);
  // Lets no new player in, and opens no room.
  void drain() { is_draining_ = true; }
  bool is_draining() const { return is_draining_; }

 private:
  Room* room_with_seat_for(const auto& players) const;
  std::optional<fb::Reason> make_room_for(const Connection& newcomer, double now);
  void expel(Session& session, fb::Reason reason, double now);
  void look_up_unlocks();
  void welcome(Session& session, double now);
  void handle(Session& session, ByteSpan message, double now);
  void take_order(Session& session, const fb::OrderT& order, double now);
  RoomRules rules_for(const fb::JoinRoomT& request, const Session& session) const;
  void join(Session& session, fb::JoinRoomT request, double now);
  void bench(Session& session, double now);
  Room& open_room_for(Session& session, const fb::JoinRoomT& request, double now);

  const RoomContext context_;
  Sessions& sessions_;
  RoomDirectory& rooms_;
  RaceLifecycle& races_;
  Storage& storage_;
  const Log& log_;
  AddressBuckets course_parts_;
  BoardRequests boards_;
  const std::array<Bytes, 2> welcomes_;  // for a new arrival, and for one who is back in a race
  std::map<PeerId, double> unwelcomed_;  // and until when each waits for its players' unlocks
  std::set<PublicKey> to_look_up_;
  bool is_looking_up_ = false;
  bool is_draining_ = false;
  InputPacket inputs_;  // one for all races, so that it stays in the cache
};

}  // namespace hookline

#endif
