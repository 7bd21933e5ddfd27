#ifndef HOOKLINE_SERVER_LOBBY_HPP
#define HOOKLINE_SERVER_LOBBY_HPP

#include <spdlog/fwd.h>

#include <deque>
#include <map>

#include "server/room.hpp"
#include "server/worker_pool.hpp"

namespace hookline {

using RaceListener = std::function<void(const RaceReport&)>;

// All rooms, and the guests' way into them. It knows no socket and no clock.
class Lobby {
 public:
  Lobby(const Settings& settings, spdlog::logger& log, RaceListener on_race_end);

  // A player who holds a seat or replaces an older connection always has room.
  bool has_room_for(const std::vector<Player>& players) const;
  void welcome(Guest& guest, double now);
  // Throws InputError for a malformed message.
  void handle(Guest& guest, ByteSpan message, double now);
  void forget(Guest& guest);

  // Starts, steps and ends races. `is_tick` is true 60 times a second.
  void update(double now, bool is_tick);
  void stop_races();
  bool is_racing() const { return races_started_ > races_ended_; }
  bool has_run_its_races() const { return settings_.races != 0 && races_ended_ >= settings_.races; }

 private:
  Room* room_with_seat_for(const std::vector<Player>& players) const;
  void handle_request(Guest& guest, ByteSpan message, double now);
  void join(Guest& guest, const fb::JoinRoomT& request, double now);
  Room& open_room(const std::string& name, const Guest& guest, const fb::JoinRoomT& request);
  Bytes room_list() const;
  void start_race(Room& room, double now);
  void end_race(Room& room);

  const Settings& settings_;
  spdlog::logger& log_;
  RaceListener on_race_end_;
  Venues venues_;
  RoomRules main_rules_;
  std::array<Bytes, 2> welcomes_;  // for a new arrival, and for one who is back in a race
  std::map<std::string, std::unique_ptr<Room>> rooms_;  // by comparable name
  std::map<PublicKey, Guest*> online_;
  int guest_count_ = 0;
  Ratings ratings_;
  std::deque<RaceEnd> recent_outcomes_;  // for those who missed the end
  int races_started_ = 0;
  int races_ended_ = 0;
  std::vector<LiveRace*> due_;
  WorkerPool workers_;
};

}  // namespace hookline

#endif
