#ifndef HOOKLINE_LOBBY_MODERATION_HPP
#define HOOKLINE_LOBBY_MODERATION_HPP

#include "lobby/room_directory.hpp"
#include "lobby/sessions.hpp"
#include "net/bans.hpp"
#include "persistence/ban_store.hpp"

namespace hookline {

// The host's orders about people. Each refuses what it cannot do.
class Moderation {
 public:
  Moderation(const Sessions& sessions, const RoomDirectory& rooms, const AddressRules& addresses,
             const Bans& bans, BanStore& store, const Log& log)
      : sessions_(sessions),
        rooms_(rooms),
        addresses_(addresses),
        bans_(bans),
        store_(store),
        log_(log) {}

  // In every room.
  void say(const std::string& words) const;
  // `who` is a connected player's name, key or key's first digits, or an address. A ban also takes
  // the whole key of someone who is away. Each returns the key or address.
  std::string kick(const std::string& who) const;
  std::string ban(const std::string& who, const std::string& reason);
  std::string unban(const std::string& who);
  bool is_stored(const std::string& target) const { return store_.is_in_database(target); }

 private:
  std::string target_named(const std::string& who) const;

  const Sessions& sessions_;
  const RoomDirectory& rooms_;
  const AddressRules& addresses_;
  const Bans& bans_;
  BanStore& store_;
  const Log& log_;
};

}  // namespace hookline

#endif
