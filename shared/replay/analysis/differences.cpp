#include "analysis/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <map>
#include <sstream>
#include <utility>

#include "analysis/vocabulary.hpp"
#include "base/error.hpp"
#include "output/formats.hpp"
#include "sim/car_fields.hpp"

namespace hookline {
namespace {

template <class Owner, class Value>
struct Member {
  std::string_view name;
  Value Owner::*pointer;

  static constexpr std::size_t kSize = sizeof(Value);
};
template <class Owner, class Value>
Member(const char*, Value Owner::*) -> Member<Owner, Value>;

// Each type's members, under the names that they have in the source.
#define M(name) \
  Member { #name, &T::name }
#define MEMBERS(Type, ...)                            \
  constexpr auto members_of(const Type* /*unused*/) { \
    using T = Type;                                   \
    return std::tuple{__VA_ARGS__};                   \
  }
MEMBERS(Vec3, M(x), M(y), M(z))
MEMBERS(Quat, M(x), M(y), M(z), M(w))
MEMBERS(Pose, M(position), M(orientation))
MEMBERS(Span, M(right), M(left))
MEMBERS(Random, M(state))
MEMBERS(Input, M(steer), M(throttle), M(buttons), M(camera_yaw))
MEMBERS(Body, M(position), M(orientation), M(velocity), M(spin))
MEMBERS(Value, M(number), M(kind))
MEMBERS(Timer, M(subject), M(tick), M(name))
MEMBERS(Notice, M(tick), M(car), M(size), M(letters))
MEMBERS(Goal, M(place), M(toward), M(id), M(kind), M(target), M(unused))
MEMBERS(ModeState, M(values), M(team_places), M(zones), M(goals), M(timers), M(notices))
MEMBERS(Entity, M(body), M(home), M(touching), M(zones), M(values), M(id), M(kind), M(team),
        M(rest_ticks), M(carrier), M(unused))
MEMBERS(Projectile, M(position), M(velocity), M(id), M(power), M(node), M(age), M(owner), M(target))
MEMBERS(RaceClock, M(random), M(projectiles_launched), M(entities_spawned), M(tick), M(last_tick))
MEMBERS(RoutePoint, M(position), M(left), M(road), M(edge), M(lane), M(surface), M(flags))
MEMBERS(Triangle, M(corners), M(surface), M(tile))
MEMBERS(Anchor, M(position), M(kind))
MEMBERS(DriftZone, M(entry), M(exit))
MEMBERS(Surface, M(name), M(grip), M(speed))
MEMBERS(Rail, M(points))
MEMBERS(Shortcut, M(leaves), M(rejoins), M(points), M(first_tile), M(tile_count))
MEMBERS(Region, M(base), M(size))
MEMBERS(Zone, M(name), M(region))
MEMBERS(Pad, M(region), M(effect), M(launch))
MEMBERS(EntityKind, M(name), M(shape), M(size), M(colour), M(mass), M(bounce), M(drag), M(reach))
MEMBERS(PlacedBody, M(kind), M(base))
MEMBERS(Mover, M(size), M(orientation), M(path), M(speed), M(pause), M(spin))
MEMBERS(Track, M(name), M(theme), M(gravity), M(closed), M(mechanics), M(surfaces), M(vertices),
        M(triangles), M(tile_count), M(route), M(shortcuts), M(checkpoints), M(grid), M(anchors),
        M(rails), M(item_boxes), M(destructibles), M(hunters), M(drift_zones), M(zones), M(pads),
        M(bodies), M(movers))
MEMBERS(Entrant, M(name), M(vehicle), M(ability), M(difficulty), M(is_bot))
MEMBERS(Result, M(place), M(name), M(vehicle), M(finished), M(time_s), M(best_lap_s), M(laps),
        M(respawns), M(stars), M(score), M(has_left), M(is_out), M(team), M(rank))
#undef MEMBERS
#undef M

template <class Value>
std::string value_text(const Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return value;
  } else if constexpr (std::is_same_v<Value, Difficulty>) {
    return std::string(kDifficulties[static_cast<std::size_t>(value)].name);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? value_text(*value) : "none";
  } else if constexpr (std::is_enum_v<Value> ||
                       (sizeof(Value) == 1 && !std::is_same_v<Value, bool>)) {
    return text(static_cast<int>(value));
  } else {
    return fmt::format("{}", value);  // the shortest text that gives the same bits
  }
}

class FieldWalk {
 public:
  explicit FieldWalk(const Comparison& comparison, std::optional<std::size_t> car = {},
                     bool stops_in_lists = false)
      : comparison_(comparison), car_(car), stops_in_lists_(stops_in_lists) {}

  // Returns whether they differ.
  template <class Value>
  bool operator()(const std::string& path, const Value& a, const Value& b) const {
    if constexpr (requires { members_of(&a); }) {
      return members(path.empty() ? path : path + ".", a, b);
    } else if constexpr (std::ranges::range<Value> && !std::is_same_v<Value, std::string>) {
      return elements(path, a, b);
    } else {
      if (is_same(a, b)) return false;
      comparison_.texts(path, value_text(a), value_text(b), car_);
      return true;
    }
  }

  template <class Plain>
  static bool has_same_bytes(const Plain& a, const Plain& b) {
    return std::ranges::equal(bytes_of(std::span(&a, 1)), bytes_of(std::span(&b, 1)));
  }

 private:
  template <class Value>
  static bool is_same(const Value& a, const Value& b) {
    if constexpr (std::is_floating_point_v<Value>) return has_same_bytes(a, b);
    return a == b;
  }

  template <class Value>
  bool members(const std::string& prefix, const Value& a, const Value& b) const {
    return std::apply(
        [&]<class... Each>(const Each&... member) {
          static_assert(
              !std::is_trivially_copyable_v<Value> || (Each::kSize + ...) == sizeof(Value),
              "a member is missing from the lists above");
          bool differ = false;
          ((differ |= (*this)(text(prefix, member.name), a.*member.pointer, b.*member.pointer)),
           ...);
          return differ;
        },
        members_of(&a));
  }

  template <class List>
  bool elements(const std::string& path, const List& a, const List& b) const {
    bool differ = (*this)(path + ".size", a.size(), b.size());
    for (std::size_t i = 0; i < std::min(a.size(), b.size()) && !(differ && stops_in_lists_); ++i) {
      if constexpr (std::is_trivially_copyable_v<typename List::value_type>) {
        if (has_same_bytes(a[i], b[i])) continue;
      }
      differ |= (*this)(text(path, "[", i, "]"), a[i], b[i]);
    }
    return differ;
  }

  const Comparison& comparison_;
  std::optional<std::size_t> car_;
  bool stops_in_lists_;  // at their first difference
};

// In the order of a car's members, which has causes before their effects.
void compare_cars(const FieldWalk& walk, const Car& a, const Car& b) {
  if (FieldWalk::has_same_bytes(a, b)) return;
  std::map<std::ptrdiff_t, std::function<void()>> members;
  each_car_field(a, [&]<class Number>(const CarField& field, const Number& value) {
    const std::ptrdiff_t offset =
        reinterpret_cast<const char*>(&value) - reinterpret_cast<const char*>(&a);
    Number other{};
    std::memcpy(&other, reinterpret_cast<const char*>(&b) + offset, sizeof other);
    std::string path(field.path);
    if (const std::size_t at = path.find("[i]"); at != std::string::npos)
      path.replace(at + 1, 1, text(field.element));
    members[offset] = [=, &walk] { walk(path, value, other); };
  });
  for (const auto& [offset, compare] : members) compare();
}

std::string event_text(const Event* event) {
  if (event == nullptr) return "none";
  return fmt::format("{} (car {}, subject {}, strength {})", name_of(event->kind), event->car,
                     event->subject, event->strength);
}

// The recorder writes a key and its value on one line, and goes on to more lines only in a list.
std::map<std::string, std::string> tuning_values(const std::string& tuning) {
  std::map<std::string, std::string> values;
  std::istringstream lines(tuning);
  std::string table;
  std::string key;
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t sign = line.find(" = ");
        sign != std::string::npos && !line.starts_with('"')) {
      key = table + line.substr(0, sign);
      values[key] = line.substr(sign + 3);
    } else if (line.starts_with('[') && line.ends_with(']')) {
      table = line.substr(1, std::min<std::size_t>(line.size() - 2, 256)) + ".";
    } else {
      values[key] += line;
    }
  }
  for (auto& [name, value] : values) {
    if (name.ends_with(".source"))
      value = "a script with the checksum " + hash_text(checksum(bytes_of(std::span(value))));
  }
  return values;
}

void compare_tunings(const Comparison& comparison, const std::string& a, const std::string& b) {
  if (a == b) return;
  std::map<std::string, std::array<std::string, 2>> both;
  for (const auto& [key, value] : tuning_values(a)) both[key] = {value, "none"};
  for (const auto& [key, value] : tuning_values(b)) {
    both.try_emplace(key, std::array<std::string, 2>{"none"}).first->second[1] = value;
  }
  for (const auto& [key, values] : both) {
    comparison.texts(text("tuning.", key), values[0], values[1]);
  }
}

}  // namespace

void Comparison::texts(std::string field, std::string a, std::string b,
                       std::optional<std::size_t> car) const {
  if (a != b) {
    found_->push_back({source_, tick_, car, std::move(field), std::move(a), std::move(b)});
  }
}

void Comparison::inputs(std::span<const Input> a, std::span<const Input> b) const {
  for (std::size_t seat = 0; seat < std::min(a.size(), b.size()); ++seat) {
    if (a[seat] != b[seat]) FieldWalk(*this, seat)("committed", a[seat], b[seat]);
  }
}

void Comparison::states(const RaceState& a, const RaceState& b) const {
  for (std::size_t car = 0; car < std::min(a.cars.size(), b.cars.size()); ++car) {
    compare_cars(FieldWalk(*this, car), a.cars[car], b.cars[car]);
  }
  const FieldWalk walk(*this);
  walk("cars.size", a.cars.size(), b.cars.size());
  walk("clock", a.clock, b.clock);
  walk("order", a.order, b.order);
  walk("box_returns", a.box_returns, b.box_returns);
  walk("destructible_returns", a.destructible_returns, b.destructible_returns);
  walk("tile_falls", a.tile_falls, b.tile_falls);
  walk("projectiles", a.projectiles, b.projectiles);
  walk("entities", a.entities, b.entities);
  walk("mode", a.mode, b.mode);
}

void Comparison::events(std::span<const Event> a, std::span<const Event> b) const {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  const Event* first = in_a != a.end() ? &*in_a : nullptr;
  const Event* second = in_b != b.end() ? &*in_b : nullptr;
  if (first == nullptr && second == nullptr) return;
  const std::uint8_t car = (first != nullptr ? first : second)->car;
  texts("event", event_text(first), event_text(second),
        car == kNoCar ? std::nullopt : std::optional<std::size_t>(car));
}

void Comparison::poses(std::span<const CarPose> a, std::span<const CarPose> b) const {
  for (std::size_t car = 0; car < std::min(a.size(), b.size()); ++car) {
    if (a[car] == b[car]) continue;
    const FieldWalk walk(*this, car);
    walk("body", a[car].pose, b[car].pose);
    walk("progress.distance", a[car].distance, b[car].distance);
  }
}

void Comparison::outcomes(const Outcome& a, const Outcome& b) const {
  for (const Result& result : a.results) {
    const auto other = std::ranges::find(b.results, result.seat, &Result::seat);
    const FieldWalk walk(*this, result.seat);
    if (other != b.results.end())
      walk("", result, *other);
    else
      walk("has_result", true, false);
  }
  const FieldWalk walk(*this);
  walk("results.size", a.results.size(), b.results.size());
  walk("ticks", a.ticks, b.ticks);
  texts("hash", hash_text(a.hash), hash_text(b.hash));
}

void Comparison::setups(const Recording& a, const Recording& b) const {
  const FieldWalk walk(*this, {}, true);
  const RaceOptions& first = a.options();
  const RaceOptions& second = b.options();
  walk("simulation_version", a.simulation_version(), b.simulation_version());
  walk("mode", first.mode, second.mode);
  walk("laps", first.laps, second.laps);
  walk("seed", first.seed, second.seed);
  walk("item_seed", first.item_seed, second.item_seed);
  walk("grid", first.grid, second.grid);
  walk("mechanics_off", first.mechanics_off, second.mechanics_off);
  walk("seats", first.entrants.size(), second.entrants.size());
  for (std::size_t seat = 0; seat < std::min(first.entrants.size(), second.entrants.size());
       ++seat) {
    FieldWalk(*this, seat)("", first.entrants[seat], second.entrants[seat]);
  }
  walk("track", a.track(), b.track());

  // A difference is told once, with the tick from which it holds.
  const std::array tunings{a.tuning_texts(), b.tuning_texts()};
  std::vector<std::uint32_t> changes;
  for (const auto& list : tunings) {
    for (const TuningText& tuning : list) changes.push_back(tuning.first_tick);
  }
  std::ranges::sort(changes);
  std::map<std::string, std::pair<std::string, std::string>> told;
  for (const std::uint32_t tick : changes) {
    const auto in_force = [&](const std::vector<TuningText>& list) -> const std::string& {
      return std::prev(std::ranges::upper_bound(list, tick, {}, &TuningText::first_tick))->text;
    };
    Differences now;
    compare_tunings({now, source_, tick == 0 ? std::nullopt : std::optional(tick)},
                    in_force(tunings[0]), in_force(tunings[1]));
    for (const Difference& difference : now) {
      const std::pair values(difference.a, difference.b);
      if (std::exchange(told[difference.field], values) != values) found_->push_back(difference);
    }
  }
}

}  // namespace hookline
