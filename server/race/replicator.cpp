#include "race/replicator.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "transport/transport.hpp"

namespace hookline {
namespace {

constexpr std::size_t kEventsKept = 16'384;
constexpr float kLargestSnapshot = kMaxUnreliableBytes - 32;  // leaving room for the cipher

// What a client may be sent, before headers. It is meant to be rarely needed in full.
float bytes_per_second(std::size_t seats, std::size_t own_seats) {
  return static_cast<float>(2400 + 230 * (std::max<std::size_t>(seats, 9) - 9) +
                            300 * (std::max<std::size_t>(own_seats, 1) - 1));
}

float distance2_from(const Viewpoint& view, const RaceState& state, Vec3 focus, Vec3 place) {
  float nearest = length2(place - focus);
  for (const std::uint8_t seat : view.seats) {
    nearest = lesser(nearest, length2(place - state.cars[seat].body.position));
  }
  return nearest;
}

void find_projectiles(const Viewpoint& view, const RaceState& state, Vec3 focus,
                      std::vector<ProjectileRecord>& near) {
  constexpr float kSight = 120;
  const auto distance2 = [&](Vec3 place) { return distance2_from(view, state, focus, place); };
  for (const Projectile& projectile : state.projectiles) {
    if (distance2(projectile.position) < square(kSight)) {
      near.push_back(ProjectileRecord::of(projectile));
    }
  }
  if (near.size() > kMaxSnapshotProjectiles) {
    std::ranges::sort(near, {},
                      [&](const ProjectileRecord& record) { return distance2(record.position()); });
    near.resize(kMaxSnapshotProjectiles);
    std::ranges::sort(near, {}, &ProjectileRecord::id);
  }
}

}  // namespace

void Viewpoint::catch_up(std::size_t cars) {
  auto oldest_kept = std::ranges::find(sent, std::exchange(acknowledged, {}), &Sent::tick);
  if (oldest_kept != sent.end()) {
    next_event = std::max(next_event, oldest_kept->next_event);
    has_baseline = true;
  } else {
    oldest_kept = sent.begin();
  }
  if (sent.end() - oldest_kept == kSnapshotHistory) {
    ++oldest_kept;
    has_baseline = false;
  }
  frames.erase(frames.begin(),
               frames.begin() + (oldest_kept - sent.begin()) * static_cast<std::ptrdiff_t>(cars));
  sent.erase(sent.begin(), oldest_kept);
}

void Replicator::add_events(std::span<const Event> events) {
  EventKind before = EventKind::kGo;
  for (const Event& event : events) {
    // Who is to blame for a crash matters only to a recording.
    if (event.kind != EventKind::kCause || before != EventKind::kCrash) events_.push_back(event);
    before = event.kind;
  }
  for (; events_.size() > kEventsKept; ++first_event_) events_.pop_front();
}

std::uint32_t Replicator::events_for(const Viewpoint& view, std::size_t limit,
                                     std::vector<NumberedEvent>& owed) const {
  std::uint32_t number = std::max(view.next_event, first_event_);
  for (; number < event_count() && owed.size() < limit; ++number) {
    const Event& event = events_[number - first_event_];
    if (kEventKinds[static_cast<std::size_t>(event.kind)].is_public || event.car == kNoCar ||
        view.owns(event.car)) {
      owed.push_back({number, event});
    }
  }
  return number;
}

void Replicator::capture(const RaceState& state, std::span<const Input> newest_inputs) {
  Frame& frame = frames_[++frame_ % frames_.size()];
  coded_.clear();
  frame.cars.resize(state.cars.size());
  for (std::size_t car = 0; car < state.cars.size(); ++car) {
    frame.cars[car] = record_of(state.cars[car], state.clock.tick, Detail::kPublic);
    scores_.fill(state, car, frame.cars[car]);
    if (car >= setup_.seat_count() || setup_.options.entrants[car].is_bot) continue;
    frame.own.resize(std::max(frame.own.size(), car + 1));
    frame.own[car] = record_of(state.cars[car], state.clock.tick, Detail::kOwn);
    scores_.fill(state, car, frame.own[car]);
  }
  capture_world(setup_.outline, state, WorldFor::kClients, next_world_);
  if (world_ ? next_world_ != *world_ : next_world_.word_count() != 0) {
    world_ = std::make_shared<const World>(next_world_);
  }
  hints_.resize(newest_inputs.empty() ? 0 : state.cars.size());
  for (std::size_t car = 0; car < hints_.size(); ++car) {
    const CarHint hint =
        CarHint::of(state.cars[car], car < newest_inputs.size() ? newest_inputs[car] : kAutopilot);
    for (const Detail detail : {Detail::kPublic, Detail::kOwn}) {
      const std::size_t first = coded_.bit_count();
      coded_.flag(true);
      hint.write(coded_, detail);
      hints_[car][static_cast<std::size_t>(detail)] = coded_.range_from(first);
    }
  }
}

// For the cars that could come close to the client's own before it hears again. Returns their bits.
std::size_t Replicator::choose_hints(const Viewpoint& view, const RaceState& state, Vec3 focus) {
  constexpr float kWithinReach = 18;
  hint_bits_.assign(view.seats.empty() ? 0 : hints_.size(), {});
  std::size_t bits = 0;
  for (std::size_t car = 0; car < hint_bits_.size(); ++car) {
    if (distance2_from(view, state, focus, state.cars[car].body.position) < square(kWithinReach)) {
      const Detail detail = view.owns(car) ? Detail::kOwn : Detail::kPublic;
      hint_bits_[car] = hints_[car][static_cast<std::size_t>(detail)];
      bits += hint_bits_[car].count;
    }
  }
  return bits;
}

const CarRecord* Replicator::record_in(std::uint32_t frame, std::size_t car, Detail detail) const {
  if (frame == 0 || frame_ - frame >= frames_.size()) return nullptr;
  const Frame& kept = frames_[frame % frames_.size()];
  return &(detail == Detail::kOwn ? kept.own : kept.cars)[car];
}

BitRange Replicator::encoded(std::size_t car, std::uint32_t baseline, Detail detail) {
  Encodings& kept = encodings_[car];
  Encoding& encoding =
      detail == Detail::kOwn ? kept.back() : kept[(frame_ - baseline) % (kept.size() - 1)];
  if (encoding.frame != frame_ || encoding.baseline != baseline) {
    const std::size_t first = coded_.bit_count();
    write_car(coded_, *record_in(frame_, car, detail), record_in(baseline, car, detail), detail);
    encoding = {frame_, baseline, coded_.range_from(first)};
  }
  return encoding.bits;
}

// Nearest first. A car that is left out grows more urgent, so that far ones still get their turn.
void Replicator::choose_cars(Viewpoint& view, const RaceState& state, Vec3 focus,
                             std::size_t bits_left) {
  constexpr float kNear = 10;
  constexpr float kFar = 120;
  constexpr float kAlways = 1e9F;
  view.urgency.resize(car_bits_.size());
  std::vector<std::uint8_t>& order = by_urgency_;
  order.resize(car_bits_.size());
  std::iota(order.begin(), order.end(), 0);
  for (const std::uint8_t car : order) {
    const float distance2 = distance2_from(view, state, focus, state.cars[car].body.position);
    view.urgency[car] +=
        view.owns(car) ? kAlways : 1 / clamp(distance2, square(kNear), square(kFar));
  }
  std::ranges::sort(order, std::greater{}, [&](std::uint8_t car) { return view.urgency[car]; });
  for (const std::uint8_t car : order) {
    const std::size_t size =
        car_bits_[car].count + (hint_bits_.empty() ? 0 : hint_bits_[car].count);
    if (size <= bits_left || view.owns(car)) {
      bits_left -= std::min(size, bits_left);
      view.urgency[car] = 0;
    } else {
      car_bits_[car] = {};
    }
  }
}

// Returns the world that the client will then have. What does not fit follows in later snapshots.
std::shared_ptr<const World> Replicator::code_world(const Viewpoint& view,
                                                    const std::shared_ptr<const World>& baseline) {
  constexpr std::size_t kMostBits = std::size_t{8} * 350;
  world_bits_.clear();
  if (baseline == world_) return world_;
  const World empty;
  const World& before = baseline ? *baseline : empty;
  world_bits_.flag(true);
  if (write_changes(world_bits_, before, *world_, view.owned, kMostBits)) return world_;
  BitReader in(world_bits_.bytes());
  in.flag();
  return std::make_shared<const World>(read_changes(in, before));
}

ByteSpan Replicator::snapshot(Viewpoint& view, const RaceState& state, std::uint8_t race,
                              float seconds) {
  const std::size_t cars = state.cars.size();
  view.catch_up(cars);
  Viewpoint::Sent& sent = view.sent.emplace_back();
  const Viewpoint::Sent nothing;
  const Viewpoint::Sent& baseline = view.has_baseline ? view.sent.front() : nothing;
  const Vec3 focus =
      state.cars[view.seats.empty() ? state.order.front() : view.seats.front()].body.position;
  const std::uint32_t tick = state.clock.tick;
  owed_.clear();
  sent.tick = tick;
  sent.next_event = events_for(view, kMaxSnapshotEvents, owed_);
  find_projectiles(view, state, focus, sent.projectiles);
  view.frames.resize(view.frames.size() + cars);
  const std::span frames = std::span(view.frames).last(cars);
  if (view.has_baseline) std::copy_n(view.frames.begin(), cars, frames.begin());

  out_.clear();
  write_head(out_, {race, tick, view.has_baseline ? tick - baseline.tick : 0,
                    std::exchange(view.heard, std::nullopt)});
  write_events(out_, owed_, tick);
  write_projectiles(out_, sent.projectiles, baseline.projectiles);

  std::size_t car_bits = choose_hints(view, state, focus);
  const std::size_t fixed_bits = out_.bit_count() + cars + 1 + hint_bits_.size();
  for (std::size_t car = 0; car < cars; ++car) {
    car_bits_[car] = encoded(car, frames[car], view.owns(car) ? Detail::kOwn : Detail::kPublic);
    car_bits += car_bits_[car].count;
  }
  view.saved_bytes =
      lesser(view.saved_bytes + bytes_per_second(setup_.seat_count(), view.seats.size()) * seconds,
             kLargestSnapshot);
  // The world takes room in the datagram, but none of the cars' bandwidth.
  sent.world = code_world(view, baseline.world);
  const auto world_bytes = static_cast<float>(world_bits_.bytes().size());
  const auto budget =
      static_cast<std::size_t>(8 * clamp(view.saved_bytes, 0, kLargestSnapshot - world_bytes));
  if (fixed_bits + car_bits > budget) {
    choose_cars(view, state, focus, budget - std::min(fixed_bits, budget));
  }
  for (std::size_t car = 0; car < cars; ++car) {
    out_.flag(car_bits_[car].count != 0);
    out_.append(coded_, car_bits_[car]);
    if (car_bits_[car].count != 0) frames[car] = frame_;
  }
  out_.flag(!hint_bits_.empty());
  for (std::size_t car = 0; car < hint_bits_.size(); ++car) {
    if (car_bits_[car].count != 0 && hint_bits_[car].count != 0) {
      out_.append(coded_, hint_bits_[car]);
    } else {
      out_.flag(false);
    }
  }
  view.saved_bytes =
      greater(view.saved_bytes - static_cast<float>(out_.bytes().size()), -kLargestSnapshot);
  out_.append(world_bits_, world_bits_.range_from(0));
  return out_.bytes();
}

}  // namespace hookline
