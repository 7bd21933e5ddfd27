#ifndef HOOKLINE_LOBBY_FLEET_HPP
#define HOOKLINE_LOBBY_FLEET_HPP

#include <cmath>

#include "lobby/race_lifecycle.hpp"
#include "lobby/sessions.hpp"

namespace hookline {

// This server as one of a fleet: it lists its rooms for the others, finds theirs, takes in those
// that come to it, and gives its own away when it drains. Without `advertise` it does nothing.
class Fleet {
 public:
  using OrderListener = std::function<void(const FleetOrder&)>;

  Fleet(const Settings& settings, Sessions& sessions, RoomDirectory& rooms, RaceLifecycle& races,
        FleetStore& store, const Log& log);

  // Once the server listens.
  void join(const PublicKey& key, std::uint16_t port, OrderListener on_order);
  bool is_on() const { return settings_.is_in_fleet(); }
  bool is_in_touch() const { return is_in_touch_; }
  const FleetServer& self() const { return self_; }
  // The other with the fewest players, of those that take more; or null.
  const FleetServer* open_server() const;
  // The message that names a few others; empty while there has been none.
  const Bytes& alternatives() const { return alternatives_message_; }

  // The answer comes later, and is kComing once `is_here` holds. It is kSilent if the room or race
  // is on a server that does not answer, and nothing if the database does not.
  void search(Search search, std::function<bool()> is_here,
              std::function<void(const std::optional<Finding>&)> answer);
  void list_rooms(std::function<void(std::span<const RoomListing>)> answer);
  // The others' rooms in which quick play gathers players, while this server has such a room
  // itself.
  const std::vector<RoomListing>& gatherings() const { return gatherings_; }
  // The time, as a listing gives it.
  long long milliseconds() const { return std::llround(1000 * (epoch_.value_or(0) + now_)); }
  RoomListing listing_of(const Room& room) const;
  // A room has another name in the fleet if its own is taken, as "main" always is. Null if none
  // has.
  Room* room_listed_as(const std::string& name) const;
  // For the others to carry out.
  void pass_on(const std::string& kind, const std::string& subject);

  // Before any answer of the database is delivered.
  void note_time(double now) { now_ = now; }
  void update();
  void drain() { is_draining_ = true; }
  bool has_more_to_move() const;
  // From the next exchange on, the others may take what is left at once.
  void leave() { self_.has_left = true; }
  // The database has all that it can be given.
  bool is_settled() const;

 private:
  struct Listed {
    std::string name;
    std::optional<std::uint64_t> revision;  // of the room, that the database has
  };
  struct Query {
    Search search;
    std::function<bool()> is_here;
    std::function<void(const std::optional<Finding>&)> answer;
    double give_up_at = 0;
    bool is_asked = false;
  };
  struct Move {
    std::string room;  // its name here
    Handover handover;
    ServerAddress place;
  };

  bool is_due() const;
  void exchange();
  void add_rooms(FleetReport& report);
  void add_handovers(FleetReport& report);
  void take(const FleetNews& news);
  void take_rooms(const FleetNews& news);
  void take_servers(const std::vector<FleetServer>& servers);
  void lose_touch();
  void answer_queries(const std::map<std::uint64_t, Finding>& findings);
  void take_in(MovedRoom moved);
  void let_go(Room& room, const ServerAddress& place);

  const Settings& settings_;
  Sessions& sessions_;
  RoomDirectory& rooms_;
  RaceLifecycle& races_;
  FleetStore& store_;
  const Log& log_;
  OrderListener on_order_;
  FleetServer self_;
  std::vector<FleetServer> others_;
  std::vector<ServerAddress> alternatives_;
  Bytes alternatives_message_;

  std::map<std::string, Listed> listed_;  // by their names here
  std::set<std::string> closed_;
  std::map<std::uint64_t, Query> queries_;
  std::uint64_t last_query_ = 0;
  std::vector<std::function<void(std::span<const RoomListing>)>> list_answers_;
  std::vector<RoomListing> others_rooms_;
  std::vector<RoomListing> gatherings_;
  std::vector<FleetOrder> own_orders_;
  std::set<std::string> orders_done_;

  // Of the exchange that is under way.
  struct Told {
    std::map<std::string, std::uint64_t> revisions;
    std::vector<std::string> closed;
    std::vector<Move> moves;
    std::size_t orders = 0;
    bool wants_rooms = false;
    bool has_left = false;
  } told_;

  double now_ = 0;
  std::optional<double> epoch_;  // of that clock, in seconds since 1970
  double exchanged_at_ = 0;
  double in_touch_since_ = 0;
  double swept_at_ = 0;
  double listed_rooms_at_ = 0;
  bool has_joined_ = false;
  bool is_in_touch_ = false;
  bool has_more_transfers_ = false;
  bool is_draining_ = false;
  bool has_said_goodbye_ = false;
};

}  // namespace hookline

#endif
