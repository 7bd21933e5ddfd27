#include <sched.h>

#include <catch2/catch.hpp>

#include "race/capacity.hpp"
#include "race/slots.hpp"
#include "system/worker_pool.hpp"

namespace hookline::test {

TEST_CASE("a schedule keeps its slot and its rate, and gives up on a long stall") {
  const std::uint32_t stride = GENERATE(1, 3, 12);
  const double period = stride / 60.0;
  TickSchedule schedule(stride, 8);
  std::uint32_t tick = GENERATE(0, 487);
  schedule.place(tick, 100);
  CHECK(schedule.time_of(tick) >= 100);
  CHECK(schedule.time_of(tick) < 100 + period);
  const auto ticks_until = [&](double now) {
    const std::uint32_t before = tick;
    while (schedule.time_of(schedule.snapshot_after(tick)) <= now) {
      tick = schedule.snapshot_after(tick);
      schedule.slip(tick, now);
      REQUIRE(std::fmod(schedule.time_of(tick) / period, 1) == Approx(0.25));
    }
    return tick - before;
  };
  ticks_until(schedule.time_of(schedule.snapshot_after(tick)));
  CHECK(ticks_until(schedule.time_of(tick) + period + 0.055) == (stride == 12 ? 12 : stride + 3));
  CHECK(ticks_until(schedule.time_of(tick) + 5) <= stride + 5);

  CHECK(schedule.tick_at(schedule.time_of(tick) - 1, tick) == tick);
  CHECK(schedule.tick_at(schedule.time_of(tick) + 1.5 / 60, tick) == tick + (stride > 1 ? 1 : 0));
  CHECK(schedule.tick_at(schedule.time_of(tick) + 9, tick) == tick + stride - 1);
}

TEST_CASE("a few races share a slot, and many are spread evenly") {
  SlotWeights weights{};
  for (int race = 0; race < 160; ++race) {
    const int slot = choose_slot(weights, 80);
    if (race < 8) CHECK(slot == (race < 4 ? 0 : 16));
    weights[slot] += 80;
  }
  CHECK(std::ranges::count(weights, 400) == TickSchedule::kSlots);
}

TEST_CASE("a process that is bound to one core counts one") {
  std::size_t count = 0;
  std::jthread([&] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    count = usable_cores();
  }).join();
  CHECK(count == 1);
}

TEST_CASE(
    "races are let in until the thread is busy, though each is cheap at first, and again when some "
    "end") {
  const double cost = GENERATE(4e-5, 1.2e-4);  // of the thread's time, for each unit of weight
  constexpr std::size_t kCountdown = 180;
  Capacity capacity;
  std::vector<double> weights(kCountdown);
  while (weights.size() < 10'000) {
    const double weight = weights.back();
    weights.push_back(weight + (capacity.has_time_for(weight) ? Capacity::weight_of(16, 16) : 0));
    const double busy = weights[weights.size() - kCountdown] * cost;
    capacity.note(kTickSeconds, busy * kTickSeconds, weights.back());
    REQUIRE(busy < 0.85);
  }
  CHECK(capacity.busy_share() > 0.7);
  CHECK_FALSE(capacity.has_time_for(weights.back() + 100));
  capacity.note(1, 0.6, 0.8 * weights.back());
  CHECK(capacity.has_time_for(0.8 * weights.back()));
}

}  // namespace hookline::test
