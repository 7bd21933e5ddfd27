#ifndef HOOKLINE_LOBBY_LOBBY_HPP
#define HOOKLINE_LOBBY_LOBBY_HPP

#include <map>

#include "lobby/race_lifecycle.hpp"
#include "race/pacer.hpp"

namespace hookline {

// All rooms, and the guests' way into them. It knows no socket.
class Lobby {
 public:
  Lobby(const Settings& settings, ResultStore& result_store, spdlog::logger& log,
        RaceListener on_race_end);

  // Reopens the rooms whose races an earlier server left.
  void recover(double now);

  // A player who holds a seat or replaces an older connection is always let in.
  std::optional<fb::Reason> reason_against(const std::vector<Player>& players) const;
  // The guest is welcomed once its players' unlocks have been read.
  void arrive(Guest& guest, double now);
  // Throws InputError for a malformed message.
  void handle(Guest& guest, ByteSpan message, double now);
  void forget(Guest& guest);

  // Starts, steps and ends races.
  void update(double now);
  double next_tick_at() const { return pacer_.next_tick_at(); }
  void note_load(double seconds, double busy_seconds) { pacer_.note_load(seconds, busy_seconds); }
  // Saves or ends every race, and returns whether any was saved. Players are told the results of
  // those that ended by the next end_stopped_races().
  bool stop_races(double now);
  void end_stopped_races();
  // Lets no new player in and starts no new race.
  void drain();
  bool is_draining() const { return is_draining_; }
  bool is_racing() const { return race_lifecycle_.is_racing(); }
  bool has_run_its_races() const { return race_lifecycle_.has_run_all(); }

  // From the host to every room.
  void say(const std::string& words) const;
  Status status() const;
  // After trying again to write what each race has waiting.
  std::string disk_problem();
  LiveTables describe() const;

 private:
  Room* room_with_seat_for(const std::vector<Player>& players) const;
  void look_up_unlocks();
  void welcome(Guest& guest, double now);
  void handle_request(Guest& guest, ByteSpan message, double now);
  void join(Guest& guest, fb::JoinRoomT request, double now);
  Room& open_room_for(const Guest& guest, const fb::JoinRoomT& request);
  Room& open_room(const fb::JoinRoomT& opening, RoomRules rules);
  RoomRules rules_for(const fb::JoinRoomT& opening);
  Bytes room_list() const;

  const Settings& settings_;
  ResultStore& result_store_;
  spdlog::logger& log_;
  TrackCache tracks_;
  RoomRules main_rules_;
  std::array<Bytes, 2> welcomes_;  // for a new arrival, and for one who is back in a race
  std::map<std::string, std::unique_ptr<Room>> rooms_;  // by comparable name
  RaceLifecycle race_lifecycle_;
  std::map<PublicKey, Guest*> online_;
  int guest_count_ = 0;
  std::map<Guest*, double> arriving_;  // and by when each is welcomed
  std::set<PublicKey> to_look_up_;
  bool is_looking_up_ = false;
  bool is_draining_ = false;
  std::vector<LiveRace*> races_;
  InputPacket inputs_;  // one for all races, so that it stays in the cache
  Pacer pacer_;
  double next_start_at_ = 0;
};

}  // namespace hookline

#endif
