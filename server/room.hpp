#ifndef HOOKLINE_SERVER_ROOM_HPP
#define HOOKLINE_SERVER_ROOM_HPP

#include <list>

#include "server/live_race.hpp"
#include "server/room_rules.hpp"

namespace hookline {

// People who race together: their choices, votes and chat, and one race after another.
class Room {
 public:
  Room(std::string name, std::string password, RoomRules rules, const Settings& settings,
       Venues& venues);

  const std::string& name() const { return name_; }
  const RoomRules& rules() const { return rules_; }
  LiveRace* race() const { return race_.get(); }
  bool is_unused() const { return members_.empty() && !race_; }
  void describe(fb::RoomSummaryT& summary) const;

  // Throws the Refusal, if there is one.
  void check_entry(const Guest& guest, const fb::JoinRoomT& request) const;
  void enter(Guest& guest, bool as_spectator, double now);
  // Its seats wait for it, with a bot driving.
  void remove(Guest& guest);
  void handle(Guest& guest, ByteSpan message, double now);

  bool is_ready_to_start(double now);
  void start_race(std::uint64_t id, double now);
  RaceReport end_race(Ratings& ratings);
  // Tells the members what has changed, at a bounded rate.
  void announce(double now);

 private:
  struct Choice {
    PublicKey key{};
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
  int count_players(Counts counts) const;
  std::string unique_name(const Player& player) const;
  void choose(Member& member, const fb::ChooseT& request) const;
  void vote(Member& member, const fb::VoteT& request) const;
  void say(Member& member, const fb::SayT& request, double now);
  std::string settled_track() const;
  std::string voted_track(Random random) const;
  Bytes state_message() const;

  const std::string name_;
  const std::string password_;
  const RoomRules rules_;
  const Settings& settings_;
  Venues& venues_;
  std::list<Member> members_;
  std::unique_ptr<LiveRace> race_;
  std::string track_;  // of the current or the last race
  std::uint64_t seed_ = 0;
  std::uint64_t races_run_ = 0;
  std::size_t cup_races_done_ = 0;
  std::vector<CupStanding> cup_standings_;

  std::optional<double> enough_ready_since_;
  double stirred_at_ = 0;  // when someone last came or got ready
  bool has_news_ = false;
  double announced_at_ = 0;
};

}  // namespace hookline

#endif
