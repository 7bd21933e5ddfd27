#ifndef HOOKLINE_WIRE_SNAPSHOT_HPP
#define HOOKLINE_WIRE_SNAPSHOT_HPP

// A snapshot is a head, the events, the projectiles, and then for each car a flag and, if it is
// set, the car. The server chooses what fits, and the client keeps the rest from the baseline.
// Hints for predicting some of the cars may follow, and then the changes in the world.

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "sim/events.hpp"
#include "wire/car_hint.hpp"
#include "wire/world.hpp"

namespace hookline {

inline constexpr std::size_t kSnapshotHistory = 32;
inline constexpr std::size_t kMaxSnapshotEvents = 32;
inline constexpr std::size_t kMaxSnapshotProjectiles = 16;

// The input packet that reached the server most recently.
struct Heard {
  std::uint32_t newest_tick = 0;
  std::uint32_t at_tick = 0;  // that was next in time
};

struct SnapshotHead {
  std::uint8_t race = 0;
  std::uint32_t tick = 0;
  std::uint32_t baseline_age = 0;  // in ticks; 0 for no baseline
  std::optional<Heard> heard;
};

struct NumberedEvent {
  std::uint32_t number = 0;  // counts up through the race, over all clients' events
  Event event;
};

struct ProjectileRecord {
  static constexpr float kScale = 16;

  std::uint32_t id = 0;
  std::array<std::int32_t, 4> fields{};  // power, x, y, z

  static ProjectileRecord of(const Projectile& projectile);
  Vec3 position() const;
};

void write_head(BitWriter& out, const SnapshotHead& head);
void write_events(BitWriter& out, std::span<const NumberedEvent> events, std::uint32_t tick);
// Both lists ascend by id.
void write_projectiles(BitWriter& out, std::span<const ProjectileRecord> projectiles,
                       std::span<const ProjectileRecord> baseline);
// Without a baseline, it is written against zeros.
void write_car(BitWriter& out, const CarRecord& record, const CarRecord* baseline, Detail detail);

struct Snapshot {
  SnapshotHead head;
  std::vector<NumberedEvent> events;
  std::vector<ProjectileRecord> projectiles;
  // For each car that the decoder follows, as of its own tick; nothing if it was never sent.
  std::vector<std::optional<CarRecord>> cars;
  std::vector<std::optional<CarHint>> hints;  // for every car, or empty
  std::shared_ptr<const World>
      world;  // the baseline's own if it is unchanged; null if there never was one
};

// Decodes one connection's snapshots of one race, and keeps those that may become baselines.
class SnapshotDecoder {
 public:
  SnapshotDecoder(std::uint8_t race, std::vector<Detail> cars, bool follows_rivals = true);

  // Null for another race's, an outdated one, or one whose baseline is gone.
  const Snapshot* decode(ByteSpan message);
  Detail detail_of(std::size_t car) const { return details_[car]; }
  const std::vector<std::uint8_t>& followed() const { return followed_; }

 private:
  std::uint8_t race_;
  std::vector<std::uint8_t> followed_;
  std::vector<Detail> details_;
  std::deque<Snapshot> history_;
};

}  // namespace hookline

#endif
