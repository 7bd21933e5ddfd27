// Item boxes and destructibles: things that a car drives through, and that come back later.

#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

template <class Collect>
void each_touched(const Tick& tick, const Actor& actor, const SiteGrid& grid,
                  const std::vector<Vec3>& places, std::vector<std::uint32_t>& returns,
                  float return_seconds, Collect collect) {
  const Vec3 position = actor.car->body.position;
  for (const std::uint32_t index : grid.near(position)) {
    if (length2(places[index] - position) < square(tick.tuning.pickups.reach) &&
        returns[index] <= tick.now() && collect(index)) {
      returns[index] = tick.now() + ticks_in(return_seconds);
    }
  }
}

std::uint16_t draw_item(const Tick& tick, const Car& car) {
  const auto last_place = static_cast<float>(tick.setup.seat_count());
  const float behind =
      last_place > 1 ? 2 * (static_cast<float>(car.progress.place) - 1) / (last_place - 1) : 0;
  // Each item in turn replaces the choice with its share of the weight so far.
  std::uint16_t drawn = kNoPower;
  float total = 0;
  for (std::size_t index = 0; index < tick.tuning.powers.size(); ++index) {
    if (!tick.setup.items[index]) continue;
    const auto [first, middle, last] = tick.tuning.powers[index].weights;
    const float weight = behind < 1 ? mix(first, middle, behind) : mix(middle, last, behind - 1);
    total += weight;
    if (tick.state.clock.random.fraction() * total < weight) {
      drawn = static_cast<std::uint16_t>(index);
    }
  }
  return drawn;
}

}  // namespace

void collect_pickups(const Tick& tick) {
  const Course& course = *tick.setup.course;
  const Tuning::Pickups& pickups = tick.tuning.pickups;
  for (const Actor& actor : tick.seats) {
    Car& car = *actor.car;
    if (car.finished()) continue;
    if (actor.setup->has(kItems) && !tick.is_prediction) {
      each_touched(tick, actor, course.item_boxes, course.track.item_boxes, tick.state.box_returns,
                   pickups.box_return, [&](std::uint32_t box) {
                     if (car.powers.item != kNoPower) return false;
                     car.powers.item = draw_item(tick, car);
                     tick.emit(EventKind::kItemTaken, actor, 1, box);
                     return true;
                   });
    }
    if (actor.setup->has(kDestructibles)) {
      each_touched(tick, actor, course.destructibles, course.track.destructibles,
                   tick.state.destructible_returns, pickups.destructible_return,
                   [&](std::uint32_t thing) {
                     const float speed = length(car.body.velocity);
                     if (speed < pickups.smash_speed) return false;
                     tick.emit(EventKind::kSmash, actor, speed / actor.spec().top_speed, thing);
                     return true;
                   });
    }
  }
}

}  // namespace hookline
