// A car travels as a record of whole numbers: the fields of sim/car_fields.hpp, each rounded to its
// own step. A record is coded as its differences from an older one that the client has. Fields that
// change together form a group, which costs one bit while none of them does, and a position is a
// difference from where the two velocities would have carried the car.

#include "wire/car_record.hpp"

#include <algorithm>

#include "base/named.hpp"

namespace hookline {
namespace {

constexpr float kOwnMotionScale = 8;
constexpr unsigned kOwnMotionOrder = 2;
constexpr std::size_t kVelocityField = 0;
constexpr std::size_t kPositionField = 3;

using Wire = CarField::Wire;

constexpr std::array<Wire, 3> kScoreFields{
    {{"food", CarField::kScoreGroup, Wire::kRounded, 0, 4},
     {"score", CarField::kScoreGroup, Wire::kRounded, 2, 1},
     {"streak", CarField::kScoreGroup, Wire::kRounded, 0, 16}}};

constexpr bool is_in_record(const Wire& wire) {
  return wire.coding != Wire::kUnsent && wire.group < CarField::kAddedGroup;
}

constexpr std::size_t kFirstScoreField = [] {
  const Car car;
  std::size_t count = 0;
  each_car_field(car, [&](const CarField& field, auto /*value*/) {
    count += is_in_record(field.wire) && field.wire.group < CarField::kScoreGroup ? 1 : 0;
  });
  return count;
}();

// Calls visit(index, wire, value) for the car's own fields of a record, which lie round the scores.
template <class ACar, class Visit>
[[gnu::always_inline]] constexpr void each_in_record(ACar& car, Visit visit) {
  std::size_t index = 0;
  each_car_field(car, [&](const CarField& field, auto& value) {
    if (!is_in_record(field.wire)) return;
    if (index == kFirstScoreField) index += kScoreFields.size();
    visit(index++, field.wire, value);
  });
}

constexpr auto kWires = [] {
  const Car car;
  std::array<Wire, kCarFieldCount> wires;
  each_in_record(
      car, [&](std::size_t index, const Wire& wire, auto /*value*/) { wires.at(index) = wire; });
  std::ranges::copy(kScoreFields, wires.begin() + kFirstScoreField);
  return wires;
}();

constexpr bool is_sent(const Wire& wire, Detail detail) {
  return wire.group < CarField::kFirstOwnGroup || detail == Detail::kOwn;
}

constexpr bool is_added(const Wire& wire, Detail detail) {
  return wire.group == (detail == Detail::kOwn ? CarField::kAddedOwnGroup : CarField::kAddedGroup);
}

constexpr float scale_of(const Wire& wire, Detail detail) {
  return wire.coding == Wire::kMotion && detail == Detail::kOwn ? wire.scale * kOwnMotionScale
                                                                : wire.scale;
}

unsigned order_of(const Wire& wire, Detail detail) {
  return wire.coding == Wire::kMotion && detail == Detail::kOwn ? wire.order + kOwnMotionOrder
                                                                : wire.order;
}

// 16-bit values go as signed, which makes "none" a cheap -1.
template <class Number>
std::int32_t steps_of(Number value, const Wire& wire, Detail detail, std::uint32_t tick) {
  if constexpr (std::is_floating_point_v<Number>) {
    const float steps = clamp_size(value * scale_of(wire, detail), 2e9F);
    return wire.coding == Wire::kFloored ? static_cast<std::int32_t>(steps) : nearest_int(steps);
  } else {
    if (wire.coding == Wire::kDeadline) return value == 0 ? 0 : wrapping_add(tick, value);
    if (wire.coding == Wire::kSince)
      return value == 0 ? 0 : wrapping_add(tick, -std::int64_t{value});
    if (sizeof value == 2) return static_cast<std::int16_t>(value);
    return static_cast<std::int32_t>(value) / static_cast<int>(1 / wire.scale);
  }
}

template <class Number>
void set_from(std::int64_t steps, const Wire& wire, Detail detail, std::uint32_t tick,
              Number& value) {
  if constexpr (std::is_floating_point_v<Number>) {
    value = static_cast<float>(steps) / scale_of(wire, detail);
  } else if (wire.coding == Wire::kDeadline || wire.coding == Wire::kSince) {
    value = static_cast<Number>(
        steps == 0 ? 0 : (steps - tick) * (wire.coding == Wire::kSince ? -1 : 1));
  } else {
    const int step = static_cast<int>(1 / wire.scale);
    value = static_cast<Number>(steps * step + step / 2);
  }
}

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
  std::array<std::size_t, kWires.back().group + 2> starts{};
  for (std::size_t i = 0; i < kCarFieldCount; ++i) {
    starts.at(kWires.at(i).group + 1) = i + 1;
  }
  return starts;
}();

template <class Visit>
void each_group(Detail detail, Visit visit) {
  const std::size_t groups =
      detail == Detail::kOwn ? kGroupStarts.size() - 1 : CarField::kFirstOwnGroup;
  for (std::size_t group = 0; group < groups; ++group) {
    visit(kGroupStarts[group], kGroupStarts[group + 1]);
  }
}

}  // namespace

std::span<const CarField::Wire> record_fields() { return kWires; }

bool is_in_car_record(std::string_view variable) {
  return find_named(kScoreFields, variable).has_value();
}

[[gnu::flatten]] CarRecord record_of(const Car& car, std::uint32_t tick, Detail detail) {
  CarRecord record{tick};
  each_in_record(car, [&](std::size_t index, const Wire& wire, auto value) {
    if (is_sent(wire, detail)) record.fields[index] = steps_of(value, wire, detail, tick);
  });
  return record;
}

[[gnu::flatten]] void apply_record(const CarRecord& record, Detail detail, Car& car) {
  each_in_record(car, [&](std::size_t index, const Wire& wire, auto& value) {
    if (is_sent(wire, detail)) set_from(record.fields[index], wire, detail, record.tick, value);
  });
  car.body.orientation = unit(car.body.orientation);
}

ScoreFields::ScoreFields(const ModeOutline& outline) : outline_(outline) {
  for (std::size_t field = 0; field < kScoreFields.size(); ++field) {
    if (const auto variable =
            find_named(outline.variables[ModeOutline::kOfCar], kScoreFields.at(field).name)) {
      variables_.emplace_back(kFirstScoreField + field, *variable);
    }
  }
}

void ScoreFields::fill(const RaceState& state, std::size_t car, CarRecord& record) const {
  if (car >= state.order.size()) return;
  for (const auto& [field, variable] : variables_) {
    const double number =
        state.mode.values[outline_.slot_of(ModeOutline::kOfCar, car, variable)].number;
    record.fields.at(field) = steps_of(static_cast<float>(std::clamp(number, -1e9, 1e9)),
                                       kWires.at(field), Detail::kPublic, 0);
  }
}

void ScoreFields::apply(const CarRecord& record, std::size_t car, RaceState& state) const {
  if (car >= state.order.size()) return;
  for (const auto& [field, variable] : variables_) {
    state.mode.values[outline_.slot_of(ModeOutline::kOfCar, car, variable)] = {
        record.fields.at(field) / double{kWires.at(field).scale}};
  }
}

[[gnu::flatten]] AddedFields added_fields_of(const Car& car, Detail detail) {
  AddedFields added;
  each_car_field(car, [&](const CarField& field, auto value) {
    if (is_added(field.wire, detail))
      added.fields.at(added.count++) = steps_of(value, field.wire, detail, 0);
  });
  return added;
}

[[gnu::flatten]] void apply_added_fields(std::span<const std::int32_t> fields, Detail detail,
                                         Car& car) {
  std::size_t index = 0;
  each_car_field(car, [&](const CarField& field, auto& value) {
    if (is_added(field.wire, detail) && index < fields.size())
      set_from(fields[index++], field.wire, detail, 0, value);
  });
}

void write_record(BitWriter& out, const CarRecord& record, const CarRecord& baseline,
                  Detail detail) {
  each_group(detail, [&](std::size_t first, std::size_t end) {
    const bool has_changed =
        !std::equal(&record.fields[first], record.fields.data() + end, &baseline.fields[first]);
    out.flag(has_changed);
    for (std::size_t i = first; has_changed && i < end; ++i) {
      out.difference(wrapping_add(record.fields[i], -std::int64_t{expected(i, record, baseline)}),
                     order_of(kWires[i], detail));
    }
  });
}

CarRecord read_record(BitReader& in, std::uint32_t tick, const CarRecord& baseline, Detail detail) {
  CarRecord record{tick, baseline.fields};
  each_group(detail, [&](std::size_t first, std::size_t end) {
    if (!in.flag()) return;
    for (std::size_t i = first; i < end; ++i) {
      record.fields[i] =
          wrapping_add(expected(i, record, baseline), in.difference(order_of(kWires[i], detail)));
    }
  });
  return record;
}

void skip_record(BitReader& in, Detail detail) {
  each_group(detail, [&](std::size_t first, std::size_t end) {
    if (!in.flag()) return;
    for (std::size_t i = first; i < end; ++i) in.count(order_of(kWires[i], detail));
  });
}

}  // namespace hookline
