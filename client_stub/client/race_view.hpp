#ifndef HOOKLINE_CLIENT_RACE_VIEW_HPP
#define HOOKLINE_CLIENT_RACE_VIEW_HPP

#include "client/interpolator.hpp"
#include "client/predictor.hpp"
#include "client/tick_clock.hpp"
#include "wire/input_packet.hpp"
#include "wire/race_messages.hpp"

namespace hookline {

// What outlasts a view, through reconnections and from race to race.
struct RaceLog {
  std::deque<Event> events;  // each exactly once, until the application takes them
  Corrections corrections;
  std::uint64_t snapshots = 0;
  std::uint64_t snapshots_lost = 0;
};

// How much of a race a client works out. Each costs several times what the one after it does.
enum class Insight {
  kPredicted,  // its own cars run ahead of the server, through the simulation
  kReported,
  kOwnCars,  // and no scene: for generating load
};

// A client's side of one race over one connection. It knows no socket: time and messages come in,
// and input packets go out.
class RaceView {
 public:
  RaceView(RaceStart start, std::shared_ptr<const Setup> setup, Insight insight, RaceLog& log);

  const RaceStart& start() const { return start_; }
  const Setup& setup() const { return *setup_; }
  const std::shared_ptr<const Setup>& shared_setup() const { return setup_; }
  // Of the local players who race, in their order.
  const std::vector<std::uint8_t>& seats() const { return seats_; }
  bool has_begun() const { return view_clock_.is_set(); }
  bool is_over() const { return is_over_; }
  std::uint32_t next_event() const { return next_event_; }

  // As the server last reported it, rounded. Distant cars may be a few snapshots older.
  const RaceState& latest() const { return latest_; }
  // At the tick that the next input is for.
  const RaceState& present() const { return predictor_.present(); }
  // For drawing: other cars between two snapshots, and one's own predicted and smoothed.
  const RaceState& scene(double now);
  // The same, with everything else predicted to the moment of one's own cars. It is less exact, but
  // a rival who is alongside is drawn alongside, and not a few metres back.
  const RaceState& level_scene(double now);
  // The moments at which scene() shows the other cars, and level_scene() all of them.
  double scene_tick(double now) const { return view_clock_.at(is_paused_ ? now_ : now); }
  double level_tick(double now) const { return next_tick_ - 1.0 + share_of_step(now); }

  // False if it was not asked for, or if the race is of a version that this one cannot simulate.
  bool is_predicted() const { return predictor_.simulates(); }
  // The moment of one's own cars, predicted or not, at which to draw the track's movers.
  double level_moment(double now) const;
  // As inputs and snapshots show it. A ping would also count the server's sleep between snapshots.
  std::optional<double> round_trip() const { return start_.strict ? std::nullopt : round_trip_; }

  // Seconds until a race that was resumed goes on; 0 once it does.
  double countdown(double now) const;

  // While this is true, call give_input() with one input for each of seats().
  bool wants_input(double now) const;
  // The same for people, who need real time even in a strict race. Each true counts as a tick.
  bool wants_paced_input(double now);
  void give_input(std::span<const Input> inputs);

  // It stands still from the last advance() on. A race that goes on gets a new view.
  void pause() { is_paused_ = true; }
  bool is_paused() const { return is_paused_; }
  void take_countdown(std::uint32_t ticks) { held_ticks_ = ticks; }
  void take_snapshot(ByteSpan message, double now, double round_trip);
  // Its packets come in a stream.
  void expect_stalls() { stall_ticks_ = 0; }
  void take_end(const RaceEnd& end);
  void advance(double now);
  std::optional<InputPacket> packet_due();
  // When enough ticks for the next packet will have begun.
  double next_packet_at() const;

 private:
  std::uint32_t ticks_per_packet() const;
  float share_of_step(double now) const;
  void take_world(const Snapshot& snapshot);
  void apply_cars(const Snapshot& snapshot);
  void apply_projectiles(const Snapshot& snapshot);
  void apply_events(std::span<const NumberedEvent> events);
  void set_clocks(const SnapshotHead& head, double now, double round_trip);
  std::span<const Input> inputs_from(std::uint32_t tick) const;

  RaceStart start_;
  Insight insight_;
  RaceLog& log_;
  std::shared_ptr<const Setup> setup_;
  std::vector<std::uint8_t> seats_;
  SnapshotDecoder decoder_;
  ScoreFields scores_;
  std::shared_ptr<const World> world_;  // that `latest_` has
  RaceState latest_;
  std::vector<Sighting> sightings_;  // of its cars
  RaceState scene_;
  Interpolator interpolator_;
  Predictor predictor_;
  std::uint32_t next_event_;
  bool is_over_ = false;
  bool is_paused_ = false;

  TickClock view_clock_{0.05};
  TickClock input_clock_{0.95};
  std::optional<double> round_trip_;
  std::uint32_t held_ticks_ = 0;  // for which the race stands still at the next snapshot
  double now_ = 0;
  double snapshot_came_at_ = 0;
  double goes_on_at_ = 0;
  double next_strict_tick_at_ = 0;
  std::optional<double> stall_ticks_;
  double loss_ = 0.02;  // a running share of snapshots; it starts wary
  std::uint32_t next_tick_ = 0;
  std::vector<Input> inputs_;   // of the ticks before next_tick_, each with every seat
  std::deque<double> offsets_;  // of the input clock at each of those ticks
  std::uint32_t sent_tick_ = 0;
  bool owes_acknowledgement_ = false;
};

}  // namespace hookline

#endif
