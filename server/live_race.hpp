#ifndef HOOKLINE_SERVER_LIVE_RACE_HPP
#define HOOKLINE_SERVER_LIVE_RACE_HPP

#include <filesystem>
#include <list>

#include "codec/race_codec.hpp"
#include "recording/recorder.hpp"
#include "server/guest.hpp"
#include "server/ratings.hpp"
#include "server/replicator.hpp"
#include "server/seat_feed.hpp"
#include "server/settings.hpp"
#include "sim/simulation.hpp"
#include "wire/input_packet.hpp"
#include "wire/race_messages.hpp"

namespace hookline {

struct RaceReport {
  std::uint64_t id = 0;
  std::string room;
  std::shared_ptr<const Setup> setup;
  Outcome outcome;
  std::vector<RatingChange> ratings;
  bool is_whole = false;             // it ran to its end
  std::vector<PublicKey> finishers;  // the players who got there by their own driving
  std::filesystem::path recording;   // empty if there is none
  std::string recording_error;
};

// One race in lockstep with its clients. advance() may run on any thread, as long as nothing else
// touches the race or its guests meanwhile.
class LiveRace {
 public:
  // The players have the first seats.
  LiveRace(const Settings& settings, std::uint64_t id, std::shared_ptr<const Setup> setup,
           const PackedCourse& course, const std::vector<PublicKey>& players, double now);

  std::uint64_t id() const { return id_; }
  const Setup& setup() const { return *setup_; }
  std::optional<std::uint8_t> seat_of(const PublicKey& player) const;

  // Gives the guest's players their seats, if they have any, and shows it the race.
  void admit(Guest& guest);
  void dismiss(Guest& guest);
  void give_up_seats(const Guest& guest);
  void handle(Guest& guest, ByteSpan message);

  // Whether advance() would do anything. `is_tick` is true 60 times a second.
  bool is_due(double now, bool is_tick) const;
  void advance(double now);
  // It has run to its end, or nobody is left to race.
  bool is_done(double now) const;
  // Rates the players, tells every client the results, and closes the recording.
  RaceReport finish(Ratings& ratings);

 private:
  struct Seat {
    PublicKey player{};
    bool is_given_up = false;
    SeatFeed feed;
    std::uint32_t stand_in_ticks = 0;
  };

  struct Viewer {
    Guest* guest = nullptr;
    Viewpoint view;
    std::size_t course_bytes_sent = 0;
    bool is_loaded = false;
    bool is_awaited = false;  // in strict mode, the next tick waits for it
    bool is_lagging = false;  // and until it speaks again, no tick does
    std::uint32_t inputs_on_time = 0;
    std::uint32_t inputs_missed = 0;
  };

  void open_recording();
  void send_course_part(Viewer& viewer, const fb::FetchCourseT& request) const;
  void take_inputs(Viewer& viewer, const InputPacket& packet);
  bool has_inputs_of(const Viewer& viewer) const;
  void commit_inputs();
  bool has_earned_finish(std::size_t seat) const;
  void rate_players(Ratings& ratings);
  void send_snapshots();
  void record_seats(const Viewer& viewer, SeatChange::Kind kind);

  const Settings& settings_;
  const std::uint64_t id_;
  const std::shared_ptr<const Setup> setup_;
  const PackedCourse& course_;
  const bool is_strict_;
  const std::uint32_t ticks_per_snapshot_;
  Simulation simulation_;
  RaceState state_;
  Replicator replicator_;
  std::optional<Recorder> recorder_;
  RaceReport report_;
  std::vector<Seat> seats_;
  std::vector<Input> inputs_;
  std::list<Viewer> viewers_;
  bool has_begun_ = false;
  double waiting_since_;  // for clients to load, or for a strict tick's inputs
  double attended_at_;    // when a player was last connected
};

}  // namespace hookline

#endif
