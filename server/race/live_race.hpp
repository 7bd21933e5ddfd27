#ifndef HOOKLINE_RACE_LIVE_RACE_HPP
#define HOOKLINE_RACE_LIVE_RACE_HPP

#include <list>

#include "persistence/recovery.hpp"
#include "race/capacity.hpp"
#include "race/input_buffer.hpp"
#include "race/tick_schedule.hpp"
#include "race/viewer.hpp"
#include "settings/settings.hpp"
#include "sim/simulation.hpp"
#include "wire/input_packet.hpp"
#include "wire/race_messages.hpp"

namespace hookline {

// One race in lockstep with its clients. advance() may run on any thread, as long as nothing else
// touches the race or its guests meanwhile.
class LiveRace {
 public:
  enum class Phase {
    kLoading,
    kRegrouping,  // after a restart, until its players are back
    kCountingDown,
    kRunning,
    kConcluded,
  };

  LiveRace(const Settings& settings, RaceOpening opening, double now);

  std::uint64_t id() const { return id_; }
  const std::shared_ptr<const Setup>& setup() const { return setup_; }
  const RaceState& state() const { return state_; }
  Phase phase() const { return phase_; }
  bool is_recorded() const { return journal_ && journal_->recorder() != nullptr; }
  const InputCounts& input_counts() const { return input_counts_; }
  std::optional<std::uint8_t> seat_of(const PublicKey& player) const;

  // Gives the guest's players their seats, if they have any, and shows it the race.
  void admit(Guest& guest);
  void dismiss(Guest& guest);
  void give_up_seats(const Guest& guest);
  // FetchCourse or Loaded.
  void handle(Viewer& viewer, ByteSpan message) const;
  void take_inputs(Viewer& viewer, const InputPacket& packet);

  double weight() const { return Capacity::weight_of(state_.cars.size(), viewers_.size()); }
  const TickSchedule& beat() const { return beat_; }
  // For when it starts.
  void take_slot(int slot) { slot_ = slot; }
  // Whether its beat is what it waits for, and not its clients.
  bool keeps_time() const;
  // Whether advance() would do anything.
  bool is_due(double now) const;
  void advance(double now);
  // Nobody sees the ticks before the next snapshot's, so they can wait and share its wake-up.
  void hold_until_snapshot();
  // Returns what keeps the files from being written, after trying again.
  std::string disk_problem() { return journal_ ? journal_->retry() : ""; }
  // Records every tick so far, for the next server to go on from.
  void save();

  // It has run to its end, or nobody is left to race.
  bool is_done(double now) const;
  // Ends the race, done or not. The caller takes its files over.
  std::pair<RaceRecord, std::shared_ptr<Journal>> conclude(double now);
  void tell_results(const RaceEnd& results) const;

 private:
  struct Seat {
    PublicKey player{};
    InputBuffer feed;
    bool is_expected = false;  // it was racing when the last server stopped
  };

  void send_course_part(Viewer& viewer, const fb::FetchCourseT& request) const;
  void note_seat(std::uint8_t seat, SeatChange::Kind kind);
  bool has_inputs_of(const Viewer& viewer) const;
  bool has_players() const;
  bool have_all_loaded() const;
  double download_time() const;
  void start_countdown();
  void commit_inputs();
  void step();
  void send_snapshots(bool is_first);

  const Settings& settings_;
  const std::uint64_t id_;
  const std::shared_ptr<const Setup> setup_;
  const std::shared_ptr<const PackedCourse> course_;
  const bool is_strict_;
  const std::uint32_t ticks_per_snapshot_;
  Simulation simulation_;
  RaceState state_;
  Replicator replicator_;
  std::shared_ptr<Journal> journal_;
  Attendance attendance_;
  std::vector<Seat> seats_;
  std::vector<Input> inputs_;
  std::list<Viewer> viewers_;
  InputCounts input_counts_;
  Phase phase_;
  int slot_ = 0;
  TickSchedule beat_;
  std::uint32_t countdown_ = 0;  // in ticks
  double waiting_since_;         // for clients to load or return, or for a strict tick's inputs
  double attended_at_;           // when a player was last connected
};

}  // namespace hookline

#endif
