#ifndef HOOKLINE_LOBBY_ROOM_HPP
#define HOOKLINE_LOBBY_ROOM_HPP

#include <list>

#include "lobby/room_rules.hpp"
#include "race/live_race.hpp"

namespace hookline {

// What is going on, for the host.
struct LiveTables {
  static constexpr std::size_t kNameColumn = 1;
  static constexpr std::size_t kKeyColumn = 4;

  LiveTables();

  Table rooms;
  Table players;  // the last column is each one's address
};

// People who race together: their choices, votes and chat, and one race after another.
class Room {
 public:
  // `opening` has the room's name, its password and the wishes that gave its rules.
  Room(const fb::JoinRoomT& opening, RoomRules rules, const Settings& settings, TrackCache& tracks);

  const std::string& name() const { return name_; }
  const RoomRules& rules() const { return rules_; }
  LiveRace* race() const { return race_.get(); }
  bool is_unused() const { return members_.empty() && !race_; }
  void describe(fb::RoomSummaryT& summary) const;
  void describe(LiveTables& tables) const;

  // Throws the Refusal, if there is one.
  void check_entry(const Guest& guest, const fb::JoinRoomT& request) const;
  void enter(Guest& guest, bool as_spectator, double now);
  // Its seats wait for it, with a bot driving.
  void remove(Guest& guest);
  void handle(Guest& guest, ByteSpan message, double now);

  bool is_ready_to_start(double now);
  double ready_since() const { return enough_ready_since_.value_or(0); }
  void start_race(std::uint64_t id, const DataFolder& folder, double now);
  void resume_race(RaceOpening opening, double now);
  // Takes up a cup where an earlier server's room of this name was in it.
  void restore(const RoomProgress& progress);
  // Moves the cup and its players' unlocks on.
  void take_result(const RaceRecord& result);
  void end_race();

  void broadcast(const std::string& name, const std::string& words) const;
  void note_news() { has_news_ = true; }
  // Tells the members what has changed, at a bounded rate.
  void announce(double now);

 private:
  struct Choice {
    Player* player = nullptr;
    std::string name;
    std::string vehicle;
    std::string ability;
    std::string vote;
  };

  struct Member {
    Guest* guest = nullptr;
    std::vector<Choice> players;
    bool is_spectator = false;
    bool is_ready = false;

    Choice& player(std::size_t index);
  };

  template <class Counts>
  int count_players(Counts counts) const {
    std::size_t count = 0;
    for (const Member& member : members_) count += counts(member) ? member.players.size() : 0;
    return static_cast<int>(count);
  }
  std::string unique_name(const Player& player) const;
  void choose(Member& member, const fb::ChooseT& request) const;
  void vote(Member& member, const fb::VoteT& request) const;
  void say(Member& member, const fb::SayT& request, double now) const;
  std::string settled_track() const;
  std::string voted_track(Random random) const;
  Bytes state_message() const;

  const std::string name_;
  const std::string password_;
  const Bytes opening_;
  const RoomRules rules_;
  const Settings& settings_;
  TrackCache& tracks_;
  std::list<Member> members_;
  std::unique_ptr<LiveRace> race_;
  std::string track_;  // of the current or the last race
  RoomProgress progress_;

  std::optional<double> enough_ready_since_;
  double stirred_at_ = 0;  // when someone last came or got ready
  bool has_news_ = false;
  double announced_at_ = 0;
};

}  // namespace hookline

#endif
