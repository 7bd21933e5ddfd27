#ifndef HOOKLINE_LOBBY_ROOM_MODERATION_HPP
#define HOOKLINE_LOBBY_ROOM_MODERATION_HPP

#include <map>

#include "lobby/session.hpp"
#include "persistence/ticket.hpp"

namespace hookline {

// Who is muted in one room, kept out of it, or voted against. It goes by keys, so coming back
// changes nothing.
class RoomModeration {
 public:
  bool is_muted(const Session& session) const;
  void mute(const Session& session, bool is_muted);

  bool keeps_out(const Session& session, double now) const;
  // A new key costs nothing, so its address goes too, unless others in the room use that.
  void keep_out(const Session& session, bool by_address, double now);

  void forget_ended(double now);

  bool is_voted_against(const Session& target) const;
  bool has_voted(const Session& voter, const Session& target) const;
  // A connection has one vote at a time.
  void vote(const Session& voter, const Session& target);

  // Keys stay out for a whole term again, and addresses and votes are forgotten.
  void save(RoomProgress& progress) const;
  void restore(const RoomProgress& progress, double now);

 private:
  std::set<PublicKey> muted_;
  std::map<PublicKey, double> keys_out_;  // these two until when
  std::map<std::uint32_t, double> addresses_out_;
  std::map<PublicKey, PublicKey> votes_;
};

}  // namespace hookline

#endif
