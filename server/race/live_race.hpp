#ifndef HOOKLINE_RACE_LIVE_RACE_HPP
#define HOOKLINE_RACE_LIVE_RACE_HPP

#include "race/sync_policy.hpp"
#include "recording/recorder.hpp"
#include "sim/simulation.hpp"
#include "wire/input_packet.hpp"
#include "wire/race_messages.hpp"

namespace hookline {

// One race in lockstep with its clients. advance() may run on any thread, as long as nothing else
// touches the race or its connections meanwhile.
class LiveRace {
 public:
  enum class Phase {
    kLoading,
    kRegrouping,  // after a restart or a stall, until its players are back
    kPaused,      // while no player is connected
    kStarting,    // until its slot comes round
    kCountingDown,
    kRunning,
    kConcluded,
  };

  // `journal` is null if the race is not recorded.
  LiveRace(const Settings& settings, RaceOpening opening, std::shared_ptr<RaceJournal> journal,
           int slot, double now);

  std::uint64_t id() const { return id_; }
  const std::shared_ptr<const Setup>& setup() const { return setup_; }
  const RaceState& state() const { return state_; }
  Phase phase() const { return phase_; }
  const InputCounts& input_counts() const { return input_counts_; }
  std::optional<std::uint8_t> seat_of(const PublicKey& player) const;
  // Of those who have seats, in hex.
  std::vector<std::string> seated_keys() const;
  // A player has driven for long enough that the race is worth keeping.
  bool is_driven() const;
  // Nothing while a player is connected.
  std::optional<double> unattended_since() const { return unattended_since_; }

  // Gives the players their seats, if they have any, and shows the connection the race.
  void admit(Connection& connection, std::span<const PublicKey> players, Bookmark bookmark,
             double now);
  void dismiss(PeerId connection, double now);
  void give_up_seat(const PublicKey& player);
  // These two are for a connection that was admitted. A request is FetchCourse or Loaded.
  void take_request(PeerId connection, ByteSpan message);
  void take_inputs(PeerId connection, const InputPacket& packet, Arrival arrival);

  // The server has stood still, which is no fault of the players: it waits for them, as after a
  // restart.
  void excuse_stall(double now);

  // Saves it, and stands still for as long as it is being handed to another server.
  void set_leaving(bool is_leaving, double now);
  // Stands still until it is unpaused, and then counts down. Returns whether it could.
  bool pause();
  void unpause(double now);
  bool is_paused_by_player() const { return is_paused_by_player_; }
  // No other connection holds a seat, or may come back to one.
  bool is_raced_only_by(std::span<const PublicKey> players) const;

  // What it costs, as Capacity counts.
  double weight() const;
  const TickSchedule& schedule() const { return lockstep_.schedule; }
  // When advance() should next be called, as things stand.
  double due_at() const;
  void advance(double now);
  // Records every tick so far, for the next server to go on from.
  void save();

  // How it has ended, if it has.
  std::optional<Ending> ending(double now) const;
  // How it would end if it were cut short now.
  Ending early_ending() const;
  RaceRecord conclude(Ending ending);
  void tell_results(const RaceEnd& results) const;

 private:
  struct Seat {
    PublicKey player{};
    Origin origin;
    bool is_expected = false;  // it was racing when the server stopped, and is not yet back
  };

  Viewer& viewer_of(PeerId connection);
  void note_seat(std::uint8_t seat, SeatChange::Kind kind);
  void show_race(Viewer& viewer);
  bool has_lost_touch(double now) const;
  void regroup(double now);
  void show_again(double now);
  void record_links();
  bool is_about_to_finish() const;
  bool should_pause() const;
  void excuse(std::uint8_t seat);
  double gathered_at(double longest_wait) const;
  void plan_start(double now);
  void start(double now);
  void step();
  void send_snapshots(bool is_first, double now);

  const Settings& settings_;
  Phase phase_;
  std::optional<double> unattended_since_;
  const std::unique_ptr<SyncPolicy> sync_;
  Lockstep lockstep_;
  std::vector<PeerId> connections_;  // of the viewers, and quicker to search
  const std::uint64_t id_;
  RaceState state_;
  const std::shared_ptr<const Setup> setup_;
  const std::shared_ptr<const PackedCourse> course_;
  Simulation simulation_;
  Replicator replicator_;
  std::optional<Recorder> recorder_;
  Attendance attendance_;
  std::vector<Seat> seats_;
  std::vector<Input> inputs_;
  std::vector<Input> newest_inputs_;
  std::string failure_;  // of the mode's script
  InputCounts input_counts_;
  std::array<double, 128> snapshot_times_{};  // by tick; 0 for one that a wait followed
  const ArtTag art_;
  bool is_handed_over_;
  bool is_leaving_ = false;
  bool is_paused_by_player_ = false;
  int times_deserted_ = 0;
  int times_out_of_touch_ = 0;
  std::uint32_t countdown_ = 0;  // in ticks
  double waiting_since_;         // for clients to load or return
};

}  // namespace hookline

#endif
