#ifndef HOOKLINE_LOBBY_RACE_LIFECYCLE_HPP
#define HOOKLINE_LOBBY_RACE_LIFECYCLE_HPP

#include <deque>

#include "lobby/race_report.hpp"
#include "lobby/room_directory.hpp"
#include "lobby/storage_quota.hpp"
#include "persistence/storage.hpp"
#include "race/pacer.hpp"

namespace hookline {

// Since the server started.
struct RaceCounts {
  std::size_t running = 0;
  std::array<std::uint64_t, kEndings.size()> ended{};
  std::uint64_t resumed = 0;
  std::uint64_t moved = 0;
  InputCounts inputs;
};

// Sees each race through, from its start to its stored result, and across restarts.
class RaceLifecycle {
 public:
  RaceLifecycle(const Settings& settings, const TrackCache& tracks, RoomDirectory& rooms,
                Pacer& pacer, Storage& storage, const AddressRules& addresses, const Log& log,
                RaceListener on_race_end);

  // Takes up what an earlier server left.
  void resume(std::vector<LeftRace> races, double now);
  // The same for one race: in a room that has none, or by storing its result.
  void go_on(Room& room, LeftRace& race, double now);
  void close_left(const LeftRace& race);
  // Whether another server could go on with it.
  bool is_shared(const LiveRace& race) const {
    return running_.at(race.id()).journal->has_shared_recording();
  }
  // Forgets the room's race, if it has one, which is now another server's.
  void let_go(Room& room, double now);
  void excuse_stall(double seconds, double now);
  // Starts and ends the races whose time has come.
  void update(double now);
  // Whether a room of this address could expect to race.
  bool has_time_for(Address address) const;
  bool is_full() const { return pacer_.is_full(); }
  // Ends the room's race at once, if it has one.
  void cut_short(Room& room, double now);

  // The same, unrated; and for it to be run again.
  void interrupt(Room& room, double now);
  void break_off(Room& room, double now);

  // For someone who missed the end of a recent race.
  const RaceEnd* results_of(std::uint64_t race) const;
  void remember(const RaceRecord& result, std::span<const Receipt::Change> ratings = {});
  // The players whose results have been stored since they were told them.
  std::vector<PublicKey> take_stored_late() { return std::exchange(stored_late_, {}); }

  void start_no_more() { is_closed_ = true; }
  bool has_run_all() const { return running_.empty() && !may_start(); }
  // Saves each race for the next server, or else concludes it. Returns whether any was saved.
  bool stop_all(double now);
  // Tells the results of those that were concluded, with the ratings if they are known by now.
  void end_concluded(double now);
  RaceCounts counts() const;

 private:
  struct Running {
    std::shared_ptr<Journal> journal;
    std::optional<Address> payer;  // nothing for a race that will not be kept
    std::size_t bytes_lent = 0;
    std::size_t bytes_charged = 0;
    bool is_kept = false;
    RaceReport report;   // once it is concluded
    double ends_at = 0;  // until then its players wait for their new ratings
  };

  bool may_start() const {
    return !is_closed_ && (settings_.races == 0 || started_ < settings_.races);
  }
  Room& take_up(const Ticket& ticket, double now);
  void move_on(Room& room, const RaceRecord& result);
  void start_one_of(const std::vector<Room*>& ready, double now);
  void start(Room& room, double now);
  void host(Room& room, RaceOpening opening, Running running, double now);
  void tend(Room& room, double now);
  bool must_give_way(Room& room, double now) const;
  void pay_for_journal(const LiveRace& race, Running& running, double now);
  void conclude(Room& room, Ending ending, double now);
  void enter(const RaceRecord& result, const std::shared_ptr<Journal>& journal);
  void take_receipt(const RaceRecord& result, const Receipt& receipt);
  void end(Room& room, double now);

  const Settings& settings_;
  const TrackCache& tracks_;
  RoomDirectory& rooms_;
  Pacer& pacer_;
  Storage& storage_;
  const Log& log_;
  RaceListener on_race_end_;
  StorageQuota quota_;
  AddressBuckets starts_;
  std::map<std::uint64_t, Running> running_;
  std::deque<RaceEnd> recent_;
  std::vector<PublicKey> stored_late_;
  RaceCounts counts_;
  int started_ = 0;
  bool is_closed_ = false;
  double next_start_at_ = 0;
};

}  // namespace hookline

#endif
