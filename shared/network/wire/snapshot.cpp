#include "wire/snapshot.hpp"

#include <algorithm>

#include "wire/messages.hpp"

namespace hookline {
namespace {

constexpr float kStrengthSteps = 31;

std::int32_t ticks_from(std::uint32_t start, std::uint32_t end) {
  return static_cast<std::int32_t>(end - start);
}

std::array<std::int32_t, 4> fields_in(std::span<const ProjectileRecord> baseline,
                                      std::uint32_t id) {
  const auto found = std::ranges::find(baseline, id, &ProjectileRecord::id);
  return (found == baseline.end() ? ProjectileRecord{} : *found).fields;
}

SnapshotHead read_head(BitReader& in) {
  SnapshotHead head;
  head.race = static_cast<std::uint8_t>(in.bits(8));
  head.tick = in.count(12);
  head.baseline_age = in.count(3);
  if (in.flag()) {
    const std::uint32_t at_tick = head.tick - in.count(1);
    head.heard = {at_tick + static_cast<std::uint32_t>(in.difference(3)), at_tick};
  }
  return head;
}

std::vector<NumberedEvent> read_events(BitReader& in, std::uint32_t tick) {
  std::vector<NumberedEvent> events(in.count_up_to(kMaxSnapshotEvents));
  std::uint32_t next = 0;
  for (auto& [number, event] : events) {
    number = next + in.count(2);
    next = number + 1;
    event.tick = tick - in.count(3);
    event.kind = static_cast<EventKind>(in.bits(6));
    event.car = static_cast<std::uint8_t>(in.count(3) - 1);
    event.subject = static_cast<std::uint16_t>(in.count(3));
    event.strength = static_cast<float>(in.bits(5)) / kStrengthSteps;
  }
  return events;
}

std::vector<ProjectileRecord> read_projectiles(BitReader& in,
                                               std::span<const ProjectileRecord> baseline) {
  std::vector<ProjectileRecord> projectiles(in.count_up_to(kMaxSnapshotProjectiles));
  std::uint32_t next = 0;
  for (ProjectileRecord& projectile : projectiles) {
    projectile.id = next + in.count(2);
    next = projectile.id + 1;
    projectile.fields = fields_in(baseline, projectile.id);
    if (!in.flag()) continue;
    for (std::int32_t& field : projectile.fields) field = wrapping_add(field, in.difference(3));
  }
  return projectiles;
}

}  // namespace

ProjectileRecord ProjectileRecord::of(const Projectile& projectile) {
  const Vec3 steps = projectile.position * kScale;
  return {projectile.id,
          {projectile.power, nearest_int(steps.x), nearest_int(steps.y), nearest_int(steps.z)}};
}

Vec3 ProjectileRecord::position() const {
  return Vec3{static_cast<float>(fields[1]), static_cast<float>(fields[2]),
              static_cast<float>(fields[3])} *
         (1 / kScale);
}

void write_head(BitWriter& out, const SnapshotHead& head) {
  out.bits(static_cast<std::uint8_t>(fb::Kind::Snapshot), 8);
  out.bits(head.race, 8);
  out.count(head.tick, 12);
  out.count(head.baseline_age, 3);
  out.flag(head.heard.has_value());
  if (!head.heard) return;
  out.count(head.tick - head.heard->at_tick, 1);
  out.difference(ticks_from(head.heard->at_tick, head.heard->newest_tick), 3);
}

void write_events(BitWriter& out, std::span<const NumberedEvent> events, std::uint32_t tick) {
  out.count(static_cast<std::uint32_t>(events.size()));
  std::uint32_t next = 0;
  for (const auto& [number, event] : events) {
    out.count(number - next, 2);
    next = number + 1;
    out.count(tick - event.tick, 3);
    out.bits(static_cast<std::uint8_t>(event.kind), 6);
    out.count(static_cast<std::uint8_t>(event.car + 1), 3);
    out.count(event.subject, 3);
    out.bits(static_cast<unsigned>(nearest_int(event.strength * kStrengthSteps)), 5);
  }
}

void write_projectiles(BitWriter& out, std::span<const ProjectileRecord> projectiles,
                       std::span<const ProjectileRecord> baseline) {
  out.count(static_cast<std::uint32_t>(projectiles.size()));
  std::uint32_t next = 0;
  for (const ProjectileRecord& projectile : projectiles) {
    out.count(projectile.id - next, 2);
    next = projectile.id + 1;
    const auto before = fields_in(baseline, projectile.id);
    out.flag(projectile.fields != before);
    if (projectile.fields == before) continue;
    for (std::size_t i = 0; i < before.size(); ++i) {
      out.difference(wrapping_add(projectile.fields[i], -std::int64_t{before[i]}), 3);
    }
  }
}

void write_car(BitWriter& out, const CarRecord& record, const CarRecord* baseline, Detail detail) {
  out.flag(baseline != nullptr);
  write_record(out, record, baseline != nullptr ? *baseline : CarRecord{record.tick}, detail);
}

SnapshotDecoder::SnapshotDecoder(std::uint8_t race, std::vector<Detail> cars, bool follows_rivals)
    : race_(race), details_(std::move(cars)) {
  for (std::size_t car = 0; car < details_.size(); ++car) {
    if (follows_rivals || details_[car] == Detail::kOwn) {
      followed_.push_back(static_cast<std::uint8_t>(car));
    }
  }
}

const Snapshot* SnapshotDecoder::decode(ByteSpan message) {
  BitReader in(message.subspan(1));
  Snapshot snapshot{read_head(in)};
  const SnapshotHead& head = snapshot.head;
  if (head.race != race_ || (!history_.empty() && head.tick <= history_.back().head.tick)) {
    return nullptr;
  }
  const auto baseline = std::ranges::find(history_, head.tick - head.baseline_age,
                                          [](const Snapshot& old) { return old.head.tick; });
  const bool has_baseline = baseline != history_.end();
  if (head.baseline_age != 0 && !has_baseline) return nullptr;

  snapshot.events = read_events(in, head.tick);
  snapshot.projectiles = read_projectiles(
      in, has_baseline ? baseline->projectiles : std::span<const ProjectileRecord>{});
  if (has_baseline) snapshot.cars = baseline->cars;
  snapshot.cars.resize(followed_.size());
  for (std::size_t car = 0, next = 0; next < followed_.size(); ++car) {
    const bool is_followed = followed_[next] == car;
    next += is_followed ? 1 : 0;
    if (!in.flag()) continue;
    const bool is_change = in.flag();
    if (!is_followed) {
      skip_record(in, details_[car]);
      continue;
    }
    std::optional<CarRecord>& record = snapshot.cars[next - 1];
    if (is_change && !record) refuse("a car is written against a baseline that lacks it");
    record = read_record(in, head.tick, is_change ? *record : CarRecord{head.tick}, details_[car]);
  }
  if (followed_.size() == details_.size() && in.goes_on()) {
    for (const Detail detail : details_) {
      snapshot.hints.push_back(in.flag() ? std::optional(CarHint::read(in, detail)) : std::nullopt);
    }
  }
  if (has_baseline) snapshot.world = baseline->world;
  if (followed_.size() == details_.size() && in.goes_on()) {
    const World empty;
    snapshot.world =
        std::make_shared<const World>(read_changes(in, snapshot.world ? *snapshot.world : empty));
  }

  // The server never goes back to an older baseline.
  if (has_baseline) history_.erase(history_.begin(), baseline);
  if (history_.size() == kSnapshotHistory) history_.pop_front();
  return &history_.emplace_back(std::move(snapshot));
}

}  // namespace hookline
