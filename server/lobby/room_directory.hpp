#ifndef HOOKLINE_LOBBY_ROOM_DIRECTORY_HPP
#define HOOKLINE_LOBBY_ROOM_DIRECTORY_HPP

#include "lobby/room.hpp"

namespace hookline {

// A server's rooms. Its own, "main", is always there.
class RoomDirectory {
 public:
  // Refuses bad settings, naming where they were given.
  explicit RoomDirectory(RoomContext context);

  // By name.
  std::span<Room* const> all() const { return all_; }
  // Both are null if there is none.
  Room* find(const std::string& name) const;
  Room* with_seat_for(const PublicKey& player) const;
  bool is_main(const Room& room) const { return &room == main_; }

  // Refuses wishes that the content cannot meet.
  RoomRules rules_for(const fb::JoinRoomT& opening) const;
  Room& open(const fb::JoinRoomT& opening, RoomRules rules, double now);
  // For a race that an earlier server left.
  Room& reopen(const fb::JoinRoomT& opening, double now);
  // Those with no member, no race and no cup that waits for its players.
  void close_unused(double now);
  // After the settings or the content have changed.
  void renew();
  // It must have no members and no race. The server's own begins anew.
  void close(const Room& room);

 private:
  RoomRules rules_or_usual(const fb::JoinRoomT& opening) const;
  void open_main();
  void list_all();

  const RoomContext context_;
  RoomRules main_rules_;
  std::map<std::string, std::unique_ptr<Room>> by_name_;  // as comparable_name() gives it
  std::map<std::string, std::string> names_by_look_;      // the same names
  std::vector<Room*> all_;
  Room* main_ = nullptr;
};

}  // namespace hookline

#endif
