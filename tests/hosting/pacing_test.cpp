#include <catch2/catch.hpp>

#include "server/beat.hpp"
#include "server/capacity.hpp"
#include "sim/input.hpp"

namespace hookline::test {

TEST_CASE("a beat keeps its slot, gives 60 ticks a second, and gives up on a long stall") {
  Beat beat(3, 0);
  const auto ticks_until = [&](double now) {
    int ticks = 0;
    for (; now >= beat.due_at(); ++ticks) beat.advance(now);
    return ticks;
  };
  int ticks = 0;
  for (int wake = 0; wake < 600; ++wake) ticks += ticks_until(beat.due_at());
  CHECK(ticks == 600);
  CHECK(beat.due_at() == Approx(10 + 1.0 / 240).margin(1e-5));
  CHECK(ticks_until(beat.due_at() + 0.06) == 4);
  CHECK(ticks_until(beat.due_at() + 5.001) == 7);
}

TEST_CASE("races are let in until the thread is busy, even in a burst, and again when some end") {
  const double cost = GENERATE(2e-5, 1e-4);  // of the thread's time, for each unit of weight
  Capacity capacity;
  double weight = 0;
  for (int tick = 0; tick < 3600; ++tick) {
    if (capacity.has_time_for(weight)) weight += Capacity::weight_of(16, 16);
    capacity.note(kTickSeconds, weight * cost * kTickSeconds, weight);
    REQUIRE(weight * cost < 0.85);
  }
  CHECK(capacity.busy_share() > 0.75);
  CHECK_FALSE(capacity.has_time_for(weight));
  CHECK(capacity.has_time_for(weight * 0.9));
}

}  // namespace hookline::test
