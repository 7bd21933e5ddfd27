#ifndef HOOKLINE_LOBBY_MODERATION_HPP
#define HOOKLINE_LOBBY_MODERATION_HPP

#include "lobby/fleet.hpp"
#include "net/bans.hpp"

namespace hookline {

// The host's orders about people and rooms. Each refuses what it cannot do.
class Moderation {
 public:
  // These are stored, as the kinds of a FleetOrder.
  static constexpr const char* kSay = "say";
  static constexpr const char* kKick = "kick";
  static constexpr const char* kEnd = "end";
  static constexpr const char* kClose = "close";

  Moderation(RoomContext context, const Sessions& sessions, RoomDirectory& rooms,
             RaceLifecycle& races, Fleet& fleet, const Bans& bans, RuleStore& store, const Log& log)
      : context_(context),
        sessions_(sessions),
        rooms_(rooms),
        races_(races),
        fleet_(fleet),
        bans_(bans),
        store_(store),
        log_(log) {}

  // With the settings as they are now. Whoever is no longer allowed is disconnected.
  void enforce(Rules rules);
  const Rules& rules() const { return rules_; }
  bool mutes(const Session& session) const;
  // It notes their names in either case, for the host to use.
  bool lets_in(const Login& login);

  // `who` is an address, a key, or the name or first digits of the key of a player who is connected
  // here. Gives the address or the key, or else nothing.
  std::optional<std::string> target_named(const std::string& who) const;
  // The keys of such players who have left too lately for the database to know them.
  std::vector<std::string> recent_keys(const std::string& who) const;

  // Each holds here at once, and on other servers when the database has it. 0 seconds is for good.
  void impose(const RuleKey& key, const std::string& note, long long seconds = 0);
  void lift(const RuleKey& key);
  bool is_stored(const RuleKey& key) const { return store_.is_in_database(key); }

  // Here and across the fleet. The last two return whether it was here.
  void say(const std::string& words);
  bool kick(const std::string& target);
  bool stop_room(const std::string& name, bool closes, double now);
  // One that was given at another server.
  void obey(const FleetOrder& order, double now);

 private:
  bool allows(const PublicKey& key) const;
  void check_not_shared(const std::string& target) const;
  bool disconnect(const std::string& target) const;
  void stop(Room& room, bool closes, double now);

  const RoomContext context_;
  const Sessions& sessions_;
  RoomDirectory& rooms_;
  RaceLifecycle& races_;
  Fleet& fleet_;
  const Bans& bans_;
  RuleStore& store_;
  const Log& log_;
  Rules rules_;
  std::set<PublicKey> allowed_in_settings_;
};

}  // namespace hookline

#endif
