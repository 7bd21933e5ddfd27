#include "client/race_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/world/entities.hpp"
#include "wire/messages.hpp"
#include "wire/world_items.hpp"

namespace hookline {
namespace {

constexpr std::uint32_t kMostTicksAhead = 90;  // of the last snapshot; then the client stands still
constexpr std::size_t kTicksRemembered = 2 * kMostTicksAhead;

std::vector<std::uint8_t> racing_seats(const RaceStart& start, const Setup& setup) {
  std::vector<std::uint8_t> seats;
  for (const std::uint8_t seat : start.seats) {
    if (seat == kNoCar) continue;
    if (seat >= setup.seat_count() || std::ranges::count(seats, seat) != 0) {
      refuse("it gave out a seat that is not free");
    }
    seats.push_back(seat);
  }
  if (seats.size() > kMaxLocalPlayers || start.car_count != setup.cars.size()) {
    refuse("its race has the wrong number of cars");
  }
  return seats;
}

// Each step of loss buys time for one more copy of an input to arrive.
std::uint32_t spare_packets(double loss) {
  return (loss > 0.005 ? 1 : 0) + (loss > 0.06 ? 1 : 0) + (loss > 0.15 ? 1 : 0);
}

std::vector<Detail> details_for(const std::vector<std::uint8_t>& seats, std::size_t cars) {
  std::vector details(cars, Detail::kPublic);
  for (const std::uint8_t seat : seats) details[seat] = Detail::kOwn;
  return details;
}

}  // namespace

RaceView::RaceView(RaceStart start, std::shared_ptr<const Setup> setup, Insight insight,
                   RaceLog& log)
    : start_(std::move(start)),
      // A mode's goals are other cars and entities.
      insight_(insight == Insight::kOwnCars && setup->outline.is_scripted ? Insight::kReported
                                                                          : insight),
      log_(log),
      setup_(std::move(setup)),
      seats_(racing_seats(start_, *setup_)),
      decoder_(static_cast<std::uint8_t>(start_.race), details_for(seats_, setup_->cars.size()),
               insight_ != Insight::kOwnCars),
      scores_(setup_->outline),
      latest_(starting_state(*setup_)),
      sightings_(setup_->cars.size()),
      interpolator_(insight_ == Insight::kOwnCars ? 0 : setup_->cars.size()),
      predictor_(setup_, seats_, decoder_.followed(),
                 insight == Insight::kPredicted && !start_.strict &&
                     start_.simulation_version == kSimulationVersion &&
                     !setup_->tuning->is_incomplete),
      next_event_(start_.first_event) {
  const auto take = [](std::vector<std::uint32_t>& own, const std::vector<std::uint32_t>& given) {
    if (own.size() != given.size()) refuse("its race has the wrong number of boxes or tiles");
    own = given;
  };
  take(latest_.box_returns, start_.box_returns);
  take(latest_.destructible_returns, start_.destructible_returns);
  take(latest_.tile_falls, start_.tile_falls);
  // Rivals that are never heard of must not stand in the way on the grid.
  if (insight_ == Insight::kOwnCars) {
    for (Car& car : latest_.cars) car.body.position.y = -kMaxCoordinate;
  }
}

// Each datagram costs the server more than a tick does, so they go more often only to make up for
// loss, and not if many seats make them large.
std::uint32_t RaceView::ticks_per_packet() const {
  return seats_.size() > 2 || spare_packets(loss_) == 0 ? 3 : 2;
}

void RaceView::take_snapshot(ByteSpan message, double now, double round_trip) {
  const Snapshot* snapshot = is_over_ ? nullptr : decoder_.decode(message);
  if (snapshot == nullptr) return;
  const std::uint32_t tick = snapshot->head.tick;
  set_clocks(snapshot->head, now, round_trip);
  latest_.clock.tick = tick;
  take_world(*snapshot);
  apply_cars(*snapshot);
  carry_entities(*setup_, latest_);
  interpolator_.add(tick, latest_.entities);
  if (insight_ != Insight::kOwnCars) apply_projectiles(*snapshot);
  apply_events(snapshot->events);
  if (next_tick_ < tick) {
    next_tick_ = tick;
    inputs_.clear();
    offsets_.clear();
  }
  predictor_.correct(latest_, sightings_, inputs_from(tick), log_.corrections);
  snapshot_came_at_ = now;
  owes_acknowledgement_ = true;
}

// Each clock is local time plus an offset, in ticks. A snapshot's tick less the time of its arrival
// is one sample of the offset at which the server's past reaches this client, and the view runs a
// snapshot or two behind that. For inputs, the server says at which tick it heard which: that gives
// the offset at which the input would have come just in time, and inputs run a packet or more ahead
// of it. The two offsets are a round trip apart.
void RaceView::set_clocks(const SnapshotHead& head, double now, double round_trip) {
  constexpr double kLossMemory = 1.0 / 200;
  constexpr std::uint32_t kLongestGap = 10;
  const std::uint32_t gap = (head.tick - latest_.clock.tick) / start_.ticks_per_snapshot;
  const std::uint32_t lost = has_begun() && gap > 1 ? std::min(gap - 1, kLongestGap) : 0;
  ++log_.snapshots;
  log_.snapshots_lost += lost;
  loss_ += (lost - (lost + 1) * loss_) * kLossMemory;

  const std::uint32_t spares = spare_packets(loss_);
  const double held = std::exchange(held_ticks_, 0);
  if (held > 0) goes_on_at_ = now + held / kTickRate - round_trip;
  const double arrival = head.tick - held - now * kTickRate;
  const double view_margin = -0.5 - start_.ticks_per_snapshot * (spares > 0 ? 2 : 1);
  // In a stream, a loss shows as a stall, and the inputs will meet ones as long as the snapshots
  // have.
  if (stall_ticks_ && view_clock_.is_set()) {
    constexpr double kLongestStall = 20;
    constexpr double kStallMemory = 1 - 1.0 / 2000;
    stall_ticks_ = std::max(*stall_ticks_ * kStallMemory,
                            std::min(view_clock_.offset() - view_margin - arrival, kLongestStall));
  }
  view_clock_.measure(arrival, view_margin);
  const double margin = ticks_per_packet() * (spares + 1) + stall_ticks_.value_or(0);
  if (!input_clock_.is_set()) input_clock_.measure(arrival + round_trip * kTickRate + 1, margin);
  // The offset with which that input would have come just in time. It does not depend on the
  // offset in use, so there is no loop to oscillate.
  if (head.heard && next_tick_ - head.heard->newest_tick - 1 < offsets_.size()) {
    const double offset_then = offsets_[offsets_.size() - (next_tick_ - head.heard->newest_tick)];
    const double just_in_time = offset_then + head.heard->at_tick - head.heard->newest_tick;
    input_clock_.measure(just_in_time, margin);
    // On average, an input that is heard at a tick came half a tick before it.
    const double there_and_back = std::max(just_in_time - arrival + 0.5, 0.0) / kTickRate;
    round_trip_ = std::lerp(round_trip_.value_or(there_and_back), there_and_back, 1.0 / 16);
  }
}

void RaceView::take_world(const Snapshot& snapshot) {
  if (std::exchange(world_, snapshot.world) == snapshot.world) return;
  apply_world(*setup_, world_ ? *world_ : World{}, WorldFor::kClients, latest_);
}

void RaceView::apply_cars(const Snapshot& snapshot) {
  const Route& route = setup_->route();
  for (std::size_t i = 0; i < snapshot.cars.size(); ++i) {
    const std::optional<CarRecord>& record = snapshot.cars[i];
    const std::size_t index = decoder_.followed()[i];
    if (!record || record->tick != snapshot.head.tick) continue;
    Car car = latest_.cars[index];
    apply_record(*record, decoder_.detail_of(index), car);
    const bool is_hinted = !snapshot.hints.empty() && snapshot.hints[index];
    if (is_hinted) snapshot.hints[index]->apply(decoder_.detail_of(index), car);
    sightings_[index] = {record->tick, is_hinted};
    check_car(*setup_, car);
    const RoutePosition at = route.position_at(car.progress.spot.node, car.body.position);
    car.progress.safe_spot = car.progress.spot;
    car.progress.offset = at.offset;
    car.progress.distance = route.distance_to(car.progress.spot, at.along);
    latest_.cars[index] = car;
    scores_.apply(*record, index, latest_);
    if (insight_ != Insight::kOwnCars) interpolator_.add(index, record->tick, car);
  }
  if (insight_ == Insight::kOwnCars) return;
  std::ranges::sort(latest_.order, {}, [&](std::uint8_t seat) {
    return std::pair(latest_.cars[seat].progress.place, seat);
  });
}

void RaceView::apply_projectiles(const Snapshot& snapshot) {
  constexpr int kWalks = 4;  // from a car's node to that of something within its sight
  const Car& viewer = latest_.cars[seats_.empty() ? latest_.order.front() : seats_.front()];
  latest_.projectiles.clear();
  for (const ProjectileRecord& record : snapshot.projectiles) {
    const auto power = static_cast<std::uint32_t>(record.fields.front());
    if (power >= setup_->tuning->powers.size() || !within(record.position(), 2 * kMaxCoordinate)) {
      refuse("a projectile is impossible");
    }
    RouteSpot spot = viewer.progress.spot;
    for (int walk = 0; walk < kWalks; ++walk) setup_->route().follow(spot, record.position());
    latest_.projectiles.push_back({.position = record.position(),
                                   .id = record.id,
                                   .power = static_cast<std::uint16_t>(power),
                                   .node = spot.node,
                                   .age = kTickRate,
                                   .target = kNoCar});
  }
  interpolator_.add(snapshot.head.tick, latest_.projectiles);
}

void RaceView::apply_events(std::span<const NumberedEvent> events) {
  constexpr std::size_t kMostUntaken = 16'384;
  const Tuning& tuning = *setup_->tuning;
  for (const NumberedEvent& numbered : events) {
    const Event& event = numbered.event;
    if (numbered.number < next_event_) continue;
    next_event_ = numbered.number + 1;
    if (static_cast<std::size_t>(event.kind) >= kEventKinds.size()) continue;
    if (event.car != kNoCar && event.car >= setup_->seat_count()) {
      refuse("an event concerns a car that does not exist");
    }
    const auto schedule = [&](std::vector<std::uint32_t>& ticks, std::uint32_t after) {
      if (event.subject < ticks.size()) ticks[event.subject] = event.tick + after;
    };
    if (event.kind == EventKind::kItemTaken) {
      schedule(latest_.box_returns, ticks_in(tuning.pickups.box_return));
    }
    if (event.kind == EventKind::kSmash) {
      schedule(latest_.destructible_returns, ticks_in(tuning.pickups.destructible_return));
    }
    if (event.kind == EventKind::kCrumble) {
      schedule(latest_.tile_falls, 1 + ticks_in(tuning.crumbling.delay));
    }
    if (log_.events.size() == kMostUntaken) log_.events.pop_front();
    log_.events.push_back(event);
  }
}

void RaceView::take_end(const RaceEnd& end) {
  apply_events(end.events);
  is_over_ = true;
}

void RaceView::advance(double now) {
  if (is_paused_) return;
  now_ = now;
  view_clock_.advance(now);
  input_clock_.advance(now);
}

double RaceView::countdown(double now) const { return std::max(goes_on_at_ - now, 0.0); }

bool RaceView::wants_input(double now) const {
  if (!has_begun() || is_over_ || is_paused_ || seats_.empty()) return false;
  if (start_.strict) return next_tick_ == latest_.clock.tick;
  return next_tick_ <= input_clock_.at(now) && next_tick_ - latest_.clock.tick < kMostTicksAhead;
}

bool RaceView::wants_paced_input(double now) {
  if (!wants_input(now) || (start_.strict && now < next_strict_tick_at_)) return false;
  next_strict_tick_at_ = std::max(next_strict_tick_at_, now - kTickSeconds) + kTickSeconds;
  return true;
}

void RaceView::give_input(std::span<const Input> inputs) {
  if (inputs.size() != seats_.size()) throw std::invalid_argument("give one input per seat");
  if (offsets_.size() == kTicksRemembered) {
    inputs_.erase(inputs_.begin(), inputs_.begin() + std::ssize(seats_));
    offsets_.pop_front();
  }
  inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
  offsets_.push_back(input_clock_.offset());
  ++next_tick_;
  predictor_.step(inputs);
}

std::span<const Input> RaceView::inputs_from(std::uint32_t tick) const {
  return std::span(inputs_).last(std::min<std::size_t>(next_tick_ - tick, offsets_.size()) *
                                 seats_.size());
}

std::optional<InputPacket> RaceView::packet_due() {
  const bool is_due = seats_.empty()
                          ? owes_acknowledgement_
                          : !offsets_.empty() &&
                                next_tick_ - sent_tick_ >= (start_.strict ? 1 : ticks_per_packet());
  if (!is_due || is_over_) return std::nullopt;
  // Older inputs would come too late. After a stall, more of them than usual are new.
  const std::size_t repeated = ticks_per_packet() * (spare_packets(loss_) + std::size_t{2});
  const std::size_t wanted =
      start_.strict ? 1
                    : std::clamp<std::size_t>(next_tick_ - sent_tick_, repeated, kMaxInputsPerSeat);
  InputPacket packet{static_cast<std::uint8_t>(start_.race), latest_.clock.tick, next_tick_ - 1};
  for (std::size_t own = 0; own < seats_.size(); ++own) {
    InputPacket::Seat& seat = packet.seats.emplace_back(InputPacket::Seat{seats_[own]});
    for (std::size_t age = 1; age <= std::min(wanted, offsets_.size()); ++age) {
      seat.inputs.push_back(inputs_[inputs_.size() - age * seats_.size() + own]);
    }
  }
  packet.held_ms = static_cast<std::uint32_t>(1000 * std::max(now_ - snapshot_came_at_, 0.0));
  sent_tick_ = next_tick_;
  owes_acknowledgement_ = false;
  return packet;
}

double RaceView::next_packet_at() const {
  return (sent_tick_ + ticks_per_packet() - 1 - input_clock_.offset()) / kTickRate;
}

float RaceView::share_of_step(double now) const {
  return static_cast<float>(std::clamp(input_clock_.at(now) - next_tick_ + 1, 0.0, 1.0));
}

double RaceView::level_moment(double now) const {
  if (start_.strict || !has_begun() || is_over_) return latest_.clock.tick;
  return is_predicted() ? level_tick(now) : scene_tick(now);
}

const RaceState& RaceView::scene(double now) {
  scene_ = latest_;
  if (start_.strict || !has_begun()) return scene_;
  interpolator_.sample(scene_tick(now), scene_);
  predictor_.draw_own(share_of_step(now), now, scene_);
  carry_entities(*setup_, scene_);
  return scene_;
}

const RaceState& RaceView::level_scene(double now) {
  constexpr float kLongestLead = 0.35F;
  scene(now);
  if (!predictor_.simulates() || !has_begun() || is_over_) return scene_;
  const float lead = clamp(
      static_cast<float>(input_clock_.at(now) - scene_tick(now)) * kTickSeconds, 0, kLongestLead);
  predictor_.draw_rivals(share_of_step(now), scene_);
  predictor_.draw_entities(share_of_step(now), scene_);
  carry_entities(*setup_, scene_);
  for (Projectile& projectile : scene_.projectiles) {
    projectile.position += projectile.velocity * lead;
  }
  return scene_;
}

}  // namespace hookline
