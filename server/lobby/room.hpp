#ifndef HOOKLINE_LOBBY_ROOM_HPP
#define HOOKLINE_LOBBY_ROOM_HPP

#include <list>

#include "lobby/cup.hpp"
#include "lobby/room_moderation.hpp"
#include "lobby/room_rules.hpp"
#include "lobby/vote.hpp"
#include "net/address_limits.hpp"
#include "race/live_race.hpp"

namespace hookline {

// What all rooms of a server have in common.
struct RoomContext {
  const Settings& settings;
  const TrackCache& tracks;
  const Unlocks& unlocks;
  const AddressRules& addresses;
};

// People who race together: their choices, votes and chat, and one race after another.
class Room {
 public:
  struct Choice {
    const Player* player = nullptr;
    std::string name;
    std::string vehicle;
    std::string ability;
    std::string vote;
    std::uint32_t colour = 0;
  };

  struct Member {
    Session* session = nullptr;
    std::vector<Choice> players;
    bool is_spectator = false;
    bool is_ready = false;
    double entered_at = 0;
  };

  // `opening` has the room's name, its password and the wishes that gave its rules.
  Room(const fb::JoinRoomT& opening, RoomRules rules, RoomContext context, double now);

  const std::string& name() const { return name_; }
  bool has_password() const { return !password_.empty(); }
  bool is_public() const { return !has_password() || kind_ != RoomKind::kOwned; }
  bool is_main() const { return name_ == kMainRoom; }
  const RoomRules& rules() const { return rules_; }
  const std::optional<CupRun>& cup() const { return cup_; }
  const std::list<Member>& members() const { return members_; }
  int count_players(bool spectators) const;
  LiveRace* race() const { return race_.get(); }
  // The next track if it is settled; empty while it goes by vote.
  const std::string& settled_track() const {
    if (!qualified_.empty() || is_restarting_) return track_;
    return cup_ ? cup_->next_stage() : rules_.track;
  }
  // That of the member who has been here longest, or was here last. It answers for the room.
  Address address() const { return address_; }
  // When it opened, or a race that somebody drove in last ended.
  double used_at() const { return used_at_; }

  Unlocks unlocks() const { return context_.unlocks.opened(rules_.opens_stages); }
  // The mode of a qualifying session, if the next race is one.
  std::string next_qualifying() const { return qualified_.empty() ? mode().qualifying : ""; }

  // room_orders.cpp
  // While its owner is away, the member who has been here longest stands in, except in a server's
  // own room and those of quick play. Null if nobody does.
  const Member* owner() const;
  void set_owner(const PublicKey& player) { owner_ = player; }
  bool is_owned_by(const Session& session) const { return owner_ && session.has(*owner_); }
  // One who leaves on purpose does not get the room back.
  void disown(const Session& session);
  const RoomModeration& moderation() const { return moderation_; }
  // How many have voted to kick a member, and how many it takes; 0 of those in a private room.
  std::pair<int, int> kick_votes(const Member& target) const;
  bool is_held() const { return is_held_; }
  const std::string& paused_by() const { return paused_by_; }
  // These throw the Refusal unless the session may. obey() takes any order but those two.
  void change_rules(const Session& session, const fb::RoomRulesT& wishes, RoomRules rules,
                    double now);
  void prepare_restart(const Session& session, double now);
  void obey(const Session& session, const fb::OrderT& order, double now);
  // After the settings or the content have changed.
  fb::JoinRoomT opening() const { return decode<fb::JoinRoomT>(opening_); }
  void renew(RoomRules rules);
  // One who has been kicked and is not racing, for the lobby to move out; or null.
  Session* next_kicked(double now);

  bool is_racing(const Member& member) const;
  bool accepts(const std::string& password) const;
  bool has_place_for(const Session& session, bool as_spectator) const;
  void enter(Session& session, bool as_spectator, double now);
  // Its seats wait for it, with a bot driving.
  void remove(const Session& session, double now);
  // Choose, Ready, Vote or Say.
  void handle(Session& session, ByteSpan message, double now);
  void broadcast(const std::string& name, const std::string& words) const;

  // For quick play: whoever enters is ready, and it starts when it is full or its time is up.
  void gather(double skill, double now);
  bool is_gathering() const { return kind_ == RoomKind::kGathering; }
  double skill() const { return skill_; }

  // Whether enough players are ready, and have waited long enough for the others.
  bool wants_to_start(double now);
  // When it will start without the others, as things stand.
  std::optional<double> starts_at() const;
  double ready_since() const { return enough_ready_since_.value_or(0); }
  // Seats those who are ready.
  std::pair<RaceOpening, Ticket> plan_race(std::uint64_t id);
  // What another server needs to take it up, as a ticket of no race.
  Ticket ticket() const;
  void restore(const RoomProgress& progress, double now);
  // It changes whenever anything does that its members or another server would be told.
  std::uint64_t revision() const { return revision_; }
  // They are on their way from another server.
  void await_members(double now) {
    awaited_until_ = now + std::min(context_.settings.rejoin_time, 15.0F);
  }
  std::uint64_t races_run() const { return races_run_; }
  // If its cup is under way, it stays open for a while without members.
  void hold_open(double now) { held_until_ = now + context_.settings.rejoin_time; }
  bool is_held_open(double now) const { return cup_ && cup_->is_under_way() && now < held_until_; }
  bool is_in_use(double now) const {
    return race_ || !members_.empty() || is_held_open(now) || now < awaited_until_;
  }
  void host_race(std::unique_ptr<LiveRace> race, double now);
  // Moves the cup and its players' unlocks on.
  void take_result(const RaceRecord& result);
  void end_race(double now);

  void note_news() {
    has_news_ = true;
    ++revision_;
  }
  // Ends a pause that is up, and tells the members what has changed, at a bounded rate.
  void update(double now);

 private:
  std::string unique_name(const Player& player) const;
  void admit_to_race(Session& session, double now);
  void choose(Member& member, const fb::ChooseT& request) const;
  void vote(Member& member, const fb::VoteT& request) const;
  void say(Member& member, const fb::SayT& request, double now) const;
  const ModeSpec& mode() const;
  bool can_race_on(const std::string& track) const;
  std::string voted_track() const;
  std::uint64_t draw_seed(std::uint64_t topic) const;
  Origin origin_of(const Member& member) const;
  void take_rules(RoomRules rules);
  const Member& member_with(const Bytes& identity) const;
  void check_owner(const Session& session) const;
  void kick(const Member& target, double now);
  void vote_to_kick(const Session& session, const Member& target, double now);
  void pause(const Session& session, double now);
  bool keeps_others_waiting(const Session& pauser) const;
  bool is_pause_over(double now) const;
  void unpause(double now);

  std::unique_ptr<LiveRace> race_;
  bool has_news_ = false;
  std::list<Member> members_;
  const std::string name_;
  std::string password_;
  RoomKind kind_ = is_main() ? RoomKind::kOwnerless : RoomKind::kOwned;
  std::uint64_t revision_ = unpredictable_number();  // unlike that of an earlier room of its name
  Bytes opening_;                                    // with its rules as they are now
  RoomRules rules_;
  const RoomContext context_;
  std::optional<CupRun> cup_;
  std::string track_;                   // of the current or the last race
  std::vector<CupStanding> qualified_;  // between a qualifying session and its race
  std::uint64_t races_run_ = 0;
  std::uint64_t seed_ = 0;
  Address address_;

  std::optional<PublicKey> owner_;
  RoomModeration moderation_;
  bool has_kicked_ = false;
  bool is_held_ = false;
  bool is_started_ = false;  // by its owner
  bool is_restarting_ = false;
  bool has_had_false_start_ = false;
  std::string paused_by_;
  std::string was_paused_by_;  // on another server; it is paused again once its players are here
  double paused_at_ = 0;
  double seconds_paused_ = 0;  // before that, in this race

  std::optional<double> enough_ready_since_;
  double stirred_at_ = 0;  // when someone last came or got ready
  double used_at_;
  double announced_at_ = 0;
  double held_until_ = 0;
  double awaited_until_ = 0;
  double gathers_until_ = 0;
  double skill_ = 0;
};

}  // namespace hookline

#endif
