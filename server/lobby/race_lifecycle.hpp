#ifndef HOOKLINE_LOBBY_RACE_LIFECYCLE_HPP
#define HOOKLINE_LOBBY_RACE_LIFECYCLE_HPP

#include <spdlog/fwd.h>

#include <deque>

#include "lobby/room.hpp"
#include "persistence/result_store.hpp"

namespace hookline {

struct RaceReport {
  std::uint64_t id = 0;
  std::string room;
  std::shared_ptr<const Setup> setup;
  Outcome outcome;
  bool is_whole = false;            // it ran to its end
  std::filesystem::path recording;  // empty if there is none
};

using RaceListener = std::function<void(const RaceReport&)>;

// Sees each race through, from its start to its stored result, and across restarts.
class RaceLifecycle {
 public:
  // `on_stored_late` hears of a result that was stored after its players had been told it.
  RaceLifecycle(const Settings& settings, ResultStore& result_store, spdlog::logger& log,
                RaceListener on_race_end, std::function<void(const RaceRecord&)> on_stored_late);

  // Takes up the tickets that an earlier server left.
  void recover(const std::function<Room&(const fb::JoinRoomT&)>& room_for, double now);
  bool may_start() const {
    return !is_closed_ && (settings_.races == 0 || started_ < settings_.races);
  }
  void start(Room& room, double now);
  // Ends the room's race, if it is time.
  void tend(Room& room, double now);
  // Saves the room's race for the next server, or else ends it. Returns whether it was saved.
  bool stop(Room& room, double now);
  // Tells the results of a race that is concluded, with the ratings if they are known by now.
  void end(Room& room);
  // For someone who missed the end of a recent race.
  const RaceEnd* results_of(std::uint64_t race) const;

  void start_no_more() { is_closed_ = true; }
  bool is_racing() const { return started_ > ended_; }
  bool has_run_all() const { return !is_racing() && !may_start(); }
  // Only the counts of races, and of inputs in those that have ended.
  const Status& counts() const { return counts_; }

 private:
  // A race whose players wait for their new ratings.
  struct Closing {
    RaceReport report;
    double deadline = 0;
  };

  void take_up(const Journal::Paths& paths, Recovery& recovery,
               const std::function<Room&(const fb::JoinRoomT&)>& room_for, double now);
  void conclude(Room& room, double now);
  void enter(const RaceRecord& result, std::shared_ptr<Journal> journal);

  const Settings& settings_;
  ResultStore& result_store_;
  spdlog::logger& log_;
  RaceListener on_race_end_;
  std::function<void(const RaceRecord&)> on_stored_late_;
  std::map<std::uint64_t, Closing> closing_;
  std::deque<RaceEnd> recent_;
  Status counts_;
  int started_ = 0;
  int ended_ = 0;
  bool is_closed_ = false;
};

}  // namespace hookline

#endif
