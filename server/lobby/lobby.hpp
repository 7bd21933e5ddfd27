#ifndef HOOKLINE_LOBBY_LOBBY_HPP
#define HOOKLINE_LOBBY_LOBBY_HPP

#include "lobby/board_requests.hpp"
#include "lobby/moderation.hpp"

namespace hookline {

// Lets players in, and leads them and their requests to their rooms.
class Lobby final : public ConnectionListener {
 public:
  Lobby(RoomContext context, Sessions& sessions, RoomDirectory& rooms, RaceLifecycle& races,
        Fleet& fleet, Moderation& moderation, Storage& storage, const Log& log);

  // A player who holds a seat or replaces an older connection is always let in.
  std::optional<fb::Reason> arrive(Connection& connection, const Login& login, double now) override;
  void take_inputs(PeerId connection, ByteSpan message, Arrival arrival) override;
  void take_request(PeerId connection, ByteSpan message, double now) override;
  void leave(PeerId connection, fb::Reason reason, double now) override;

  // Welcomes those who have waited, tells rooms their news, and closes the empty ones.
  void update(double now);
  // The server's name or content has changed.
  void renew_offers();
  // Lets no new player in, and opens no room.
  void drain() { is_draining_ = true; }
  bool is_draining() const { return is_draining_; }

 private:
  using Step = std::function<void(Session&, double now)>;
  struct Wait {
    std::uint64_t id = 0;
    double until = 0;
    Step step;
  };

  Room* room_with_seat_for(const auto& players) const {
    for (const auto& player : players) {
      if (Room* room = rooms_.with_seat_for(player.key)) return room;
    }
    return nullptr;
  }
  std::optional<fb::Reason> make_room_for(const Connection& newcomer, double now);
  void expel(Session& session, fb::Reason reason, double now);
  void look_up_unlocks();
  void welcome(Session& session, double now);
  void handle(Session& session, ByteSpan message, double now);
  void take_order(Session& session, const fb::OrderT& order, double now);
  RoomRules rules_for(const fb::JoinRoomT& request, const Session& session) const;
  void join(Session& session, fb::JoinRoomT request, double now);
  void enter(Session& session, const fb::JoinRoomT& request, double now);
  void bench(Session& session, double now);
  Room& open_room_for(Session& session, const fb::JoinRoomT& request, double now);

  // routing.cpp
  // Holds the session's requests back until it is given a step through what this returns, or else
  // until the time is up.
  std::function<void(Step)> wait(const Session& session, double until, Step otherwise);
  void end_waits(double now);
  Room* find_room(const std::string& name) const;
  void find_seat(Session& session, bool was_sent);
  void admit(Session& session, const std::optional<Finding>& finding, bool was_sent, double now);
  void find_room_in_fleet(Session& session, const fb::JoinRoomT& request);
  void list_rooms(const Session& session);

  // quick_play.cpp
  fb::JoinRoomT quick_opening(const std::string& mode) const;
  void quick_play(Session& session, const fb::QuickPlayT& request, double now);
  std::vector<RoomListing> gatherings_here() const;
  void gather(Session& session, const fb::QuickPlayT& request, double skill, double now);
  void merge_gatherings(double now);

  const RoomContext context_;
  Sessions& sessions_;
  RoomDirectory& rooms_;
  RaceLifecycle& races_;
  Fleet& fleet_;
  Moderation& moderation_;
  Storage& storage_;
  const Log& log_;
  AddressBuckets course_parts_;
  BoardRequests boards_;
  std::map<PeerId, Wait> waits_;
  std::uint64_t last_wait_ = 0;
  // Those that come from another server one by one, by the room in which they wait for each other.
  struct ArrivingParty {
    std::string bound_for;
    int size = 0;
    double until = 0;
  };
  std::map<std::string, ArrivingParty> parties_;
  double merge_at_ = 0;
  std::array<Bytes, 2> welcomes_;        // for a new arrival, and for one who is back in a race
  std::map<PeerId, double> unwelcomed_;  // and until when each waits for its players' unlocks
  std::set<PublicKey> to_look_up_;
  bool is_looking_up_ = false;
  bool is_draining_ = false;
  InputPacket inputs_;  // one for all races, so that it stays in the cache
};

}  // namespace hookline

#endif
