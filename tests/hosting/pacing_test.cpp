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
