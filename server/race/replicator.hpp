#ifndef HOOKLINE_RACE_REPLICATOR_HPP
#define HOOKLINE_RACE_REPLICATOR_HPP

#include <bitset>
#include <deque>

#include "sim/setup.hpp"
#include "wire/snapshot.hpp"
#include "wire/world_items.hpp"

namespace hookline {

// What one client has been told about a race. It is out of the cache by the time of each snapshot,
// so it has few lists, and a packet from the client touches none.
struct Viewpoint {
  struct Sent {
    std::uint32_t tick = 0;
    std::uint32_t next_event = 0;
    std::vector<ProjectileRecord> projectiles;
    std::shared_ptr<const World> world;  // null for one that has always been empty
  };

  void add_seat(std::uint8_t seat) {
    seats.push_back(seat);
    owned.set(seat);
  }
  bool owns(std::size_t car) const { return car < owned.size() && owned[car]; }
  // The client has decoded the snapshot of this tick.
  void acknowledge(std::uint32_t tick) { acknowledged = std::max(acknowledged, {tick}); }
  // Makes that snapshot the baseline, and leaves room for one more.
  void catch_up(std::size_t cars);

  std::bitset<kMaxSeats> owned;
  std::optional<Heard> heard;
  std::optional<std::uint32_t> acknowledged;
  std::vector<std::uint8_t> seats;
  std::uint32_t next_event = 0;  // the first that it is not known to have
  bool has_baseline = false;     // which is the first of `sent`
  std::vector<Sent> sent;        // oldest first
  // For each of `sent`, the frame from which the client then has each car; 0 for none.
  std::vector<std::uint32_t> frames;
  float saved_bytes = 1e6F;  // it starts with all that it may save
  std::vector<float> urgency;
};

// Turns a race into snapshots. Each snapshot's cars are rounded once, into a frame. A client is
// sent each car as a change from the frame in which it last had that car, going by the snapshot
// that it has acknowledged. Most clients have the same few frames, so each change is coded once and
// its bits are shared. Every client earns bytes with time; when its cars do not fit, the most
// urgent go.
class Replicator {
 public:
  explicit Replicator(const Setup& setup)
      : setup_(setup),
        scores_(setup.outline),
        encodings_(setup.cars.size()),
        car_bits_(setup.cars.size()) {}

  void add_events(std::span<const Event> events);
  std::uint32_t event_count() const {
    return first_event_ + static_cast<std::uint32_t>(events_.size());
  }
  // Appends up to `limit` events that the client is owed, and returns the number of the next.
  std::uint32_t events_for(const Viewpoint& view, std::size_t limit,
                           std::vector<NumberedEvent>& owed) const;

  // Rounds the state once, for all the snapshots of this tick. With the newest input of each of the
  // first seats, those of racing clients have hints for the cars near theirs.
  void capture(const RaceState& state, std::span<const Input> newest_inputs = {});
  // Valid until the next call. `seconds` of the client's bandwidth pay for it.
  ByteSpan snapshot(Viewpoint& view, const RaceState& state, std::uint8_t race, float seconds);

 private:
  struct Frame {
    std::vector<CarRecord> cars;
    std::vector<CarRecord> own;  // only for players' seats
  };

  // A car in the latest frame, as a change from an older one.
  struct Encoding {
    std::uint32_t frame = 0;
    std::uint32_t baseline = 0;
    BitRange bits;  // in `coded_`
  };
  // Most clients have one of the last few frames. The last place is for the car's own client.
  using Encodings = std::array<Encoding, 5>;

  BitRange encoded(std::size_t car, std::uint32_t baseline, Detail detail);
  const CarRecord* record_in(std::uint32_t frame, std::size_t car, Detail detail) const;
  std::size_t choose_hints(const Viewpoint& view, const RaceState& state, Vec3 focus);
  void choose_cars(Viewpoint& view, const RaceState& state, Vec3 focus, std::size_t bits_left);

  std::shared_ptr<const World> code_world(const Viewpoint& view,
                                          const std::shared_ptr<const World>& baseline);

  const Setup& setup_;
  ScoreFields scores_;
  std::shared_ptr<const World> world_;  // a new one only when it has changed
  World next_world_;
  BitWriter world_bits_;
  std::deque<Event> events_;
  std::uint32_t first_event_ = 0;
  std::array<Frame, kSnapshotHistory> frames_;
  std::uint32_t frame_ = 0;  // the number of the latest, from 1

  BitWriter out_;
  BitWriter coded_;
  std::vector<Encodings> encodings_;
  std::vector<BitRange> car_bits_;              // empty for a car that is left out
  std::vector<std::array<BitRange, 2>> hints_;  // by car and Detail
  std::vector<BitRange> hint_bits_;
  std::vector<NumberedEvent> owed_;
  std::vector<std::uint8_t> by_urgency_;
};

}  // namespace hookline

#endif
