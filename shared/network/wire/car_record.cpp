// A car travels as a record of whole numbers: its fields, each rounded to its own step. One list
// names the fields, and visitors walk it to fill a record, to apply one, and to make the table that
// drives the coding. A record is coded as its differences from an older one that the client has.
// Fields that change together form a group, which costs one bit while none of them does, and a
// position is a difference from where the two velocities would have carried the car.

#include "wire/car_record.hpp"

#include <algorithm>

namespace hookline {
namespace {

constexpr float kOwnMotionScale = 8;
constexpr unsigned kOwnMotionOrder = 2;
constexpr int kFirstOwnGroup = 6;
constexpr std::size_t kVelocityField = 0;
constexpr std::size_t kPositionField = 3;

// Every field, once. A visitor has:
//   real(field, value)      a float, in steps of 1 / scale
//   share(field, value)     the same rounded down, so that it is never full too soon
//   whole(field, value)     an integer, divided by 1 / scale
//   deadline(field, ticks)  a countdown, as the tick at which it ends, which stays the same
//   since(field, ticks)     a count of ticks, as the tick at which it began
template <class ACar, class Visitor>
constexpr void each_field(ACar& car, Visitor& v) {
  int group = 0;
  const auto field = [&](std::string_view name, unsigned order = 0, float scale = 1) {
    return CarField{name, group, order, scale, false, group >= kFirstOwnGroup};
  };
  const auto motion = [&](std::string_view name, unsigned order, float scale, auto& value) {
    v.real({name, group, order, scale, true}, value);
  };
  motion("velocity x", 2, 8, car.body.velocity.x);
  motion("velocity y", 0, 8, car.body.velocity.y);
  motion("velocity z", 2, 8, car.body.velocity.z);
  motion("position x", 1, 64, car.body.position.x);
  motion("position y", 0, 64, car.body.position.y);
  motion("position z", 1, 64, car.body.position.z);
  motion("orientation x", 0, 512, car.body.orientation.x);
  motion("orientation y", 2, 512, car.body.orientation.y);
  motion("orientation z", 0, 512, car.body.orientation.z);
  motion("orientation w", 2, 512, car.body.orientation.w);
  v.whole(field("node", 1), car.progress.spot.node);

  ++group;
  v.real(field("steering angle", 0, 16), car.wheels.steering_angle);
  v.whole(field("grounded wheels"), car.wheels.grounded);
  v.real(field("drift", 0, 15), car.handling.drift);
  for (std::size_t wheel = 0; wheel < kMaxWheels; ++wheel) {
    if (wheel == 4) ++group;
    v.whole(field("wheel travel", 0, 1.0F / 16), car.wheels.travel[wheel]);
  }

  ++group;
  v.whole(field("place"), car.progress.place);
  v.whole(field("checkpoints"), car.progress.checkpoints);
  v.whole(field("turns"), car.progress.spot.turns);
  v.whole(field("buttons"), car.input.buttons);
  v.whole(field("selected anchor"), car.rope.selected);

  ++group;
  v.whole(field("respawns"), car.progress.respawns);
  v.deadline(field("ghost"), car.progress.ghost_ticks);
  v.whole(field("finish time"), car.progress.finish_time);
  v.whole(field("best lap"), car.progress.best_lap);
  v.whole(field("lap started"), car.progress.lap_started);
  v.whole(field("attached anchor"), car.rope.attached);
  v.real(field("hook flight", 0, 16), car.rope.hook_flight);
  v.whole(field("rail"), car.grind.rail);
  v.whole(field("item"), car.powers.item);
  for (auto& effect : car.powers.effects) {
    v.whole(field("effect's power"), effect.power);
    v.deadline(field("effect"), effect.ticks);
  }

  ++group;
  v.real(field("food", 0, 4), car.tally.food);
  v.real(field("score", 2), car.tally.score);
  v.real(field("streak", 0, 16), car.tally.streak);

  ++group;
  v.real(field("spin x", 1, 64), car.body.spin.x);
  v.real(field("spin y", 3, 64), car.body.spin.y);
  v.real(field("spin z", 1, 64), car.body.spin.z);
  v.share(field("charge", 0, 64), car.powers.charge);

  ++group;
  v.real(field("drag", 0, 64), car.handling.drag);
  v.real(field("rope length", 0, 256), car.rope.length);
  v.real(field("rope tension", 0, 4), car.rope.tension);
  v.real(field("rail distance", 0, 256), car.grind.distance);
  v.real(field("rail direction"), car.grind.direction);
  v.real(field("rail gap x", 0, 128), car.grind.gap.x);
  v.real(field("rail gap y", 0, 128), car.grind.gap.y);
  v.real(field("rail gap z", 0, 128), car.grind.gap.z);
  v.whole(field("rail ticks"), car.grind.ticks);
  v.deadline(field("hold"), car.progress.hold_ticks);
  v.deadline(field("stun"), car.handling.stun_ticks);
  v.deadline(field("attack cooldown"), car.handling.attack_cooldown);
  v.whole(field("wrong-way ticks"), car.progress.wrong_way_ticks);
  v.since(field("item held"), car.powers.item_ticks);
}

struct Lister {
  std::array<CarField, kCarFieldCount> fields;
  std::size_t count = 0;

  constexpr void real(const CarField& field, auto& /*value*/) { fields.at(count++) = field; }
  constexpr void share(const CarField& field, auto& value) { real(field, value); }
  constexpr void whole(const CarField& field, auto& value) { real(field, value); }
  constexpr void deadline(const CarField& field, auto& ticks) { real(field, ticks); }
  constexpr void since(const CarField& field, auto& ticks) { real(field, ticks); }
};

constexpr Lister kListed = [] {
  Car car;
  Lister lister;
  each_field(car, lister);
  return lister;
}();
static_assert(kListed.count == kCarFieldCount);

float scale_of(const CarField& field, Detail detail) {
  return field.is_motion && detail == Detail::kOwn ? field.scale * kOwnMotionScale : field.scale;
}

unsigned order_of(const CarField& field, Detail detail) {
  return field.is_motion && detail == Detail::kOwn ? field.order + kOwnMotionOrder : field.order;
}

// 16-bit values go as signed, which makes "none" a cheap -1.
struct Rounder {
  CarRecord record;
  Detail detail;
  std::size_t count = 0;

  void put(const CarField& field, std::int64_t value) {
    record.fields[count++] =
        field.is_own_only && detail != Detail::kOwn ? 0 : static_cast<std::int32_t>(value);
  }
  void real(const CarField& field, float value) {
    put(field, nearest_int(clamp_size(value * scale_of(field, detail), 2e9F)));
  }
  void share(const CarField& field, float value) {
    put(field, static_cast<std::int64_t>(value * field.scale));
  }
  void whole(const CarField& field, std::uint8_t value) {
    put(field, value / static_cast<int>(1 / field.scale));
  }
  void whole(const CarField& field, std::uint32_t value) { put(field, value); }
  void whole(const CarField& field, std::int16_t value) { put(field, value); }
  void whole(const CarField& field, std::uint16_t value) {
    put(field, static_cast<std::int16_t>(value));
  }
  void deadline(const CarField& field, std::uint16_t ticks) {
    put(field, ticks == 0 ? 0 : record.tick + ticks);
  }
  void since(const CarField& field, std::uint16_t ticks) {
    put(field, ticks == 0 ? 0 : record.tick - ticks);
  }
};

struct Applier {
  const CarRecord& record;
  Detail detail;
  std::size_t count = 0;

  template <class Value, class Convert>
  void take(const CarField& field, Value& value, Convert convert) {
    const std::int64_t stored = record.fields[count++];
    if (!field.is_own_only || detail == Detail::kOwn) value = static_cast<Value>(convert(stored));
  }
  void real(const CarField& field, float& value) {
    take(field, value,
         [&](std::int64_t steps) { return static_cast<float>(steps) / scale_of(field, detail); });
  }
  void share(const CarField& field, float& value) { real(field, value); }
  void whole(const CarField& field, auto& value) {
    const int step = static_cast<int>(1 / field.scale);
    take(field, value, [&](std::int64_t steps) { return steps * step + step / 2; });
  }
  void deadline(const CarField& field, std::uint16_t& ticks) {
    take(field, ticks, [&](std::int64_t end) { return end == 0 ? 0 : end - record.tick; });
  }
  void since(const CarField& field, std::uint16_t& ticks) {
    take(field, ticks, [&](std::int64_t start) { return start == 0 ? 0 : record.tick - start; });
  }
};

// A position is expected to have moved at the mean of the old and the new velocity.
std::int32_t expected(std::size_t field, const CarRecord& record, const CarRecord& baseline) {
  constexpr std::int64_t kDivisor = 2 * kTickRate * 8 / 64;
  constexpr std::uint32_t kMostTicks = 600;
  if (field < kPositionField || field >= kPositionField + 3) return baseline.fields[field];
  const std::size_t velocity = field - kPositionField + kVelocityField;
  const std::int64_t ticks = std::min(record.tick - baseline.tick, kMostTicks);
  return wrapping_add(
      baseline.fields[field],
      (std::int64_t{baseline.fields[velocity]} + record.fields[velocity]) * ticks / kDivisor);
}

// The first field of each group, and the end of the last.
constexpr auto kGroupStarts = [] {
  std::array<std::size_t, kListed.fields.back().group + 2> starts{};
  for (std::size_t i = 0; i < kCarFieldCount; ++i) {
    starts.at(kListed.fields.at(i).group + 1) = i + 1;
  }
  return starts;
}();

template <class Visit>
void each_group(Detail detail, Visit visit) {
  const std::size_t groups = detail == Detail::kOwn ? kGroupStarts.size() - 1 : kFirstOwnGroup;
  for (std::size_t group = 0; group < groups; ++group) {
    visit(kGroupStarts[group], kGroupStarts[group + 1]);
  }
}

}  // namespace

std::span<const CarField> car_fields() { return kListed.fields; }

CarRecord record_of(const Car& car, std::uint32_t tick, Detail detail) {
  Rounder rounder{{tick}, detail};
  each_field(car, rounder);
  return rounder.record;
}

void apply_record(const CarRecord& record, Detail detail, Car& car) {
  Applier applier{record, detail};
  each_field(car, applier);
  car.body.orientation = unit(car.body.orientation);
}

void write_record(BitWriter& out, const CarRecord& record, const CarRecord& baseline,
                  Detail detail) {
  each_group(detail, [&](std::size_t first, std::size_t end) {
    const bool has_changed =
        !std::equal(&record.fields[first], record.fields.data() + end, &baseline.fields[first]);
    out.flag(has_changed);
    for (std::size_t i = first; has_changed && i < end; ++i) {
      out.difference(wrapping_add(record.fields[i], -std::int64_t{expected(i, record, baseline)}),
                     order_of(kListed.fields[i], detail));
    }
  });
}

CarRecord read_record(BitReader& in, std::uint32_t tick, const CarRecord& baseline, Detail detail) {
  CarRecord record{tick, baseline.fields};
  each_group(detail, [&](std::size_t first, std::size_t end) {
    if (!in.flag()) return;
    for (std::size_t i = first; i < end; ++i) {
      record.fields[i] = wrapping_add(expected(i, record, baseline),
                                      in.difference(order_of(kListed.fields[i], detail)));
    }
  });
  return record;
}

void skip_record(BitReader& in, Detail detail) {
  each_group(detail, [&](std::size_t first, std::size_t end) {
    if (!in.flag()) return;
    for (std::size_t i = first; i < end; ++i) in.count(order_of(kListed.fields[i], detail));
  });
}

}  // namespace hookline
