#include <sched.h>

#include <catch2/catch.hpp>
#include <map>

#include "math/random.hpp"
#include "race/capacity.hpp"
#include "race/slot_chooser.hpp"
#include "race/tick_schedule.hpp"
#include "sim/input.hpp"
#include "system/worker_pool.hpp"
#include "transport/host.hpp"

namespace hookline::test {

TEST_CASE("a beat keeps its slot, gives 60 ticks a second, and gives up on a long stall") {
  TickSchedule beat(3, 0);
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

TEST_CASE("held ticks wait for the one after them, and the beat loses no time") {
  const std::uint32_t held = GENERATE(2, 11);
  TickSchedule beat(0, 0);
  for (int stride = 1; stride <= 100; ++stride) {
    beat.hold(held);
    const double due_at = beat.due_at();
    REQUIRE(due_at == Approx(stride * (held + 1) / 60.0));
    CHECK(beat.held_before(due_at - (held + 0.5) / 60) == 0);
    CHECK(beat.held_before(due_at - 1.5 / 60) == held - 1);
    CHECK(beat.held_before(due_at + 1) == held);
    beat.advance(due_at + 0.001);
  }
}

TEST_CASE("a few races share a slot, and many are spread so that no wake-up has many snapshots") {
  SlotChooser chooser(800, 3);
  Random random{5};
  std::map<std::pair<int, std::uint32_t>, int> together;
  for (int race = 0; race < 144; ++race) {
    const double now = race + random.below(1000) / 1000.0;
    const int slot = chooser.choose(0, 80, now);
    if (race < 4) CHECK(slot == 0);
    // The snapshot of tick 3 follows the third tick.
    const double first_snapshot_at = TickSchedule(slot, now).due_at() + 2.0 / 60;
    CHECK(++together[{slot, std::lround(first_snapshot_at * 720) % 36}] <= 5);
  }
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

TEST_CASE("a host tells how long a packet waited to be read") {
  constexpr double kWait = 0.03;
  Host server(Address::resolve("127.0.0.1", 0), 1);
  Host client;
  const PeerId peer = client.connect(server.address(), 0);
  double waited = 0;
  double longest_possible = 0;
  // The first rounds connect, and make the system start its stamping.
  for (int round = 0; round < 100 && waited < kWait; ++round) {
    const double sent_at = seconds_now();
    client.poll([](const Host::Event& /*event*/) {});
    client.send(peer, Channel::kUnreliable, Bytes{1, 2, 3});
    client.flush();
    wait_for({}, kWait);
    server.poll([&](const Host::Event& event) { waited = event.waited; }, true);
    longest_possible = seconds_now() - sent_at;
  }
  CHECK(waited >= kWait);
  CHECK(waited <= longest_possible);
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
