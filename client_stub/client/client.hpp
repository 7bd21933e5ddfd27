#ifndef HOOKLINE_CLIENT_CLIENT_HPP
#define HOOKLINE_CLIENT_CLIENT_HPP

#include "client/art_cache.hpp"
#include "client/course_cache.hpp"
#include "client/itinerary.hpp"
#include "client/race_view.hpp"
#include "client/server_connection.hpp"
#include "system/clock.hpp"

namespace hookline {

struct ClientOptions {
  Address server;
  Credentials credentials;
  std::shared_ptr<CourseCache> courses = std::make_shared<CourseCache>();
  Insight insight = Insight::kPredicted;
  double connect_time = 10;  // seconds of trying, at first and after losing the connection
  double reconnect_time = 60;
  // Given the protocol's version, connects by another way than ENet to `server`.
  std::function<std::unique_ptr<Transport>(std::uint32_t)> connect;
  std::shared_ptr<ArtCache> art;  // without one, no art is fetched
  // The same as `connect`, to take turns with it for as long as neither is answered.
  std::function<std::unique_ptr<Transport>(std::uint32_t)> fallback;
  // Given a server of the fleet, the address to send its datagrams to, if that is not its own.
  std::function<Address(Address)> relay;
};

struct RaceResult {
  RaceEnd end;
  std::vector<std::uint8_t> seats;  // that were this client's
};

// What has happened since the application last looked. It takes what it wants out.
struct Inbox {
  std::deque<fb::RefusalT> refusals;
  std::deque<fb::ChatT> chat;
  std::deque<RaceResult> results;
  std::deque<fb::BoardsT> boards;
  std::deque<fb::GhostT> ghosts;
  RaceLog race;
};

// The thin client: one connection with one to four players, which mends itself when it breaks.
// Each frame: update(), give race() the inputs that it wants, flush(), and draw its scene.
class Client {
 public:
  enum class Status { kConnecting, kOnline, kReconnecting, kClosed };

  Client(ClientOptions options, double now);

  void update(double now);
  void flush();

  Status status() const { return status_; }
  // Why it is closed or reconnecting.
  const ServerConnection::Ending& ending() const { return ending_; }
  const fb::WelcomeT& welcome() const { return welcome_; }
  const fb::RoomListT& rooms() const { return rooms_; }
  // Null outside a room.
  const fb::RoomStateT* room() const { return room_ ? &*room_ : nullptr; }
  std::size_t player_count() const { return options_.credentials.players.size(); }
  // A local player's entry in the room; null outside one.
  const fb::RoomPlayerT* member(std::size_t player) const;
  bool owns_room() const { return member(0) != nullptr && member(0)->owner; }
  // Seconds until a race starts without those who are not ready, if one is due to.
  std::optional<double> starts_in(double now) const;
  // The looks of a host's models: null until they are there, and if there are none.
  std::shared_ptr<const Artwork> vehicle_art() const;
  std::shared_ptr<const Artwork> track_art() const;
  // Null until a race's course is loaded. It stays after the race's end, until the next one.
  RaceView* race() const { return race_.get(); }
  Inbox& inbox() { return inbox_; }

  // join(), choose() and set_ready() may come before the client is online, and hold through a
  // reconnection. A client whose players still have seats in a race goes there instead.
  void join(const fb::JoinRoomT& request);
  // In place of join(). With `with_room`, a room's owner brings everyone in it along.
  void quick_play(const std::string& mode, bool with_room = false);
  void choose(std::size_t player, const std::string& vehicle, const std::string& ability,
              std::uint32_t colour = 0);
  void set_ready(bool ready);
  void leave_room();
  void list_rooms();
  void vote(std::size_t player, const std::string& stage);
  void say(std::size_t player, const std::string& words);
  // `identity` is the player whom the order concerns, if any.
  void order(fb::OrderKind kind, const Bytes& identity = {});
  void set_rules(const fb::RoomRulesT& rules);
  // The answers come to the inbox.
  void read_boards(const std::string& mode, const std::string& stage);
  void fetch_ghost(std::size_t player, const std::string& mode, const std::string& stage);
  // For a message that the calls above do not cover.
  void send(ByteSpan message, Channel channel = Channel::kReliable);

  double round_trip() const;
  Traffic traffic() const;
  int reconnections() const { return reconnections_; }
  int socket() const { return connection_ ? connection_->socket() : -1; }

 private:
  void connect(double now);
  void follow(double now);
  void take_offers(ByteSpan message);
  void disconnect(const ServerConnection::Ending& ending, double now);
  void recover(const ServerConnection::Ending& ending, double now);
  void handle(ByteSpan message, double now);
  void take_welcome(ByteSpan message);
  void take_room_state(ByteSpan message, double now);
  void ask_for_room(const std::string& name);
  void take_refusal(fb::RefusalT refusal);
  void forget_room();
  void fetch_art();
  void take_race_start(RaceStart start);
  void take_course_part(const fb::CoursePartT& part);
  void take_race_end(RaceEnd end);
  void fetch_course_part();
  void load_race(std::shared_ptr<const Course> course);

  ClientOptions options_;
  std::unique_ptr<ServerConnection> connection_;
  Status status_ = Status::kConnecting;
  ServerConnection::Ending ending_{};
  double give_up_at_;
  double retry_at_ = 0;
  Itinerary itinerary_;
  bool is_sent_on_ = false;
  double followed_at_ = 0;
  int reconnections_ = 0;
  Traffic earlier_traffic_;

  Bytes join_request_;  // JoinRoom or QuickPlay
  std::array<Bytes, kMaxLocalPlayers> choices_;
  bool is_ready_ = false;
  bool has_been_shown_race_ = false;  // on this connection
  fb::WelcomeT welcome_;
  fb::RoomListT rooms_;
  std::optional<fb::RoomStateT> room_;
  double room_heard_at_ = 0;
  Inbox inbox_;

  RaceStart start_;  // of the race that is loading or running; its id is 0 if there is none
  Bytes download_;
  std::uint32_t bytes_requested_ = 0;
  std::unique_ptr<RaceView> race_;
};

}  // namespace hookline

#endif
