#include <catch2/catch.hpp>
#include <map>

#include "network.hpp"
#include "recording/verify.hpp"
#include "server/server.hpp"

namespace hookline::test {
namespace {

struct Totals {
  explicit Totals(Network& network) {
    for (Bot& bot : network.bots) {
      Inbox& inbox = bot.client().inbox();
      CHECK(inbox.results.back().end.outcome == network.reports.back().outcome);
      on_time += inbox.results.back().end.inputs_on_time;
      missed += inbox.results.back().end.inputs_missed;
      corrections += static_cast<double>(inbox.race.corrections.alone);
      noticeable += static_cast<double>(inbox.race.corrections.alone_and_noticeable);
      down = std::max(down,
                      static_cast<double>(bot.race_traffic().bytes_received) / bot.race_seconds());
      up = std::max(up, static_cast<double>(bot.race_traffic().bytes_sent) / bot.race_seconds());
      if (bot.link() != nullptr) CHECK(bot.link()->largest_datagram() <= 1200);
    }
    CHECK(network.reports.back().outcome.results.back().finished);
    const Verdict verdict = verify(Recording(network.reports.back().recording));
    CHECK(verdict.mismatch.empty());
    CHECK(verdict.hash == network.reports.back().outcome.hash);
  }

  double on_time = 0;
  double missed = 0;
  double corrections = 0;
  double noticeable = 0;
  double down = 0;
  double up = 0;
};

}  // namespace

TEST_CASE_METHOD(Network,
                 "at 150 ms, 30 ms of jitter and 5% loss, inputs land and corrections are small") {
  settings.track = "meadow";
  start_with_bots(16, Impairment{0.15, 0.03, 0.05, 0.01, 0.01});
  REQUIRE(finish_race());
  const Totals totals(*this);
  CHECK(totals.on_time >= 99 * totals.missed);
  CHECK(totals.corrections > 200);
  CHECK(totals.noticeable <= totals.corrections / 100);
  CHECK(totals.down <= 5000);
  CHECK(totals.up <= 3000);
}

TEST_CASE_METHOD(Network,
                 "at 300 ms and 20% loss the race completes, on a course that must be fetched") {
  use_small_oval();
  start_with_bots(16, Impairment{0.3, 0.03, 0.2});
  REQUIRE(finish_race());
  const Totals totals(*this);
  CHECK(totals.on_time >= 19 * totals.missed);
}

TEST_CASE_METHOD(Network,
                 "at any snapshot rate a race keeps time, and a client knows its round trip") {
  settings.snapshot_rate = GENERATE(5, 20, 60);
  const double round_trip = GENERATE(0.0, 0.1);
  CAPTURE(settings.snapshot_rate, round_trip);
  settings.track = "meadow";
  start_with_bots(1, Impairment{round_trip});
  Client& client = bots.front().client();
  run(10);
  REQUIRE(client.race() != nullptr);
  const std::uint32_t tick_before = client.race()->latest().clock.tick;
  run(10);
  CHECK(client.race()->latest().clock.tick - tick_before ==
        Approx(600).margin(60.0 / settings.snapshot_rate));
  CHECK(client.round_trip() == Approx(round_trip).margin(0.02));
  CHECK(server().status().inputs.missed == 0);
}

TEST_CASE_METHOD(Network, "every mode plays over the network, and its events arrive exactly once") {
  settings.track = GENERATE("ruins", "touge", "skyway", "neon", "mars");
  settings.fill_to = 9;
  settings.difficulty = "hard";
  start_with_bots(3, Impairment{0.1, 0.02, 0.05, 0.05, 0.05});
  REQUIRE(finish_race());
  CAPTURE(settings.track);
  CHECK(Totals(*this).down <= 3500);

  const std::map<std::string, EventKind> own_doing{{"ruins", EventKind::kRopeTension},
                                                   {"touge", EventKind::kPoints},
                                                   {"skyway", EventKind::kGrinding},
                                                   {"neon", EventKind::kGrindStart},
                                                   {"mars", EventKind::kHookFired}};
  std::ptrdiff_t done = 0;
  const Recording recording(reports[0].recording);
  for (Bot& bot : bots) {
    Inbox& inbox = bot.client().inbox();
    std::vector<Event> owed;
    for (std::size_t index = 0; index < recording.block_count(); ++index) {
      EventKind before = EventKind::kGo;
      std::ranges::copy_if(
          recording.block(index).events, std::back_inserter(owed), [&](const Event& event) {
            const bool is_blame = std::exchange(before, event.kind) == EventKind::kCrash &&
                                  event.kind == EventKind::kCause;
            return (event.car == inbox.results[0].seats[0] && !is_blame) ||
                   kEventKinds[static_cast<std::size_t>(event.kind)].is_public;
          });
    }
    CHECK(std::ranges::equal(inbox.race.events, owed, [](const Event& a, const Event& b) {
      return a.tick == b.tick && a.kind == b.kind && a.car == b.car && a.subject == b.subject &&
             magnitude(a.strength - b.strength) < 0.02F;
    }));
    done += std::ranges::count(owed, own_doing.at(settings.track), &Event::kind);
  }
  CHECK(done > 0);
}

TEST_CASE_METHOD(Network,
                 "on a clean link, bandwidth is low and nearby cars are drawn within 5 cm") {
  const auto [cars, most_down] = GENERATE(table<std::size_t, double>({{9, 3500}, {16, 5000}}));
  settings.track = "meadow";
  start_with_bots(cars);
  std::vector<std::pair<double, std::vector<Car>>> frames;
  Client& client = bots.front().client();
  each_step = [&] {
    RaceView* race = client.race();
    if (race != nullptr && race->has_begun() && !race->is_over()) {
      frames.emplace_back(race->scene_tick(now), race->scene(now).cars);
    }
  };
  REQUIRE(finish_race());
  const Totals totals(*this);
  CHECK(totals.down <= most_down);
  CHECK(totals.up <= 3000);
  CHECK(totals.missed == 0);

  const std::vector truth = every_state_of(reports[0]);
  const std::size_t own = client.inbox().results[0].seats[0];
  int checked = 0;
  int off = 0;
  for (const auto& frame : frames) {
    if (frame.first < reports[0].setup->go_tick ||
        frame.first + 1 >= static_cast<double>(truth.size())) {
      continue;
    }
    const auto tick = static_cast<std::size_t>(frame.first);
    float worst = 0;
    for (std::size_t car = 0; car < cars; ++car) {
      const Vec3 real =
          mix(truth[tick].cars[car].body.position, truth[tick + 1].cars[car].body.position,
              static_cast<float>(frame.first - static_cast<double>(tick)));
      if (car != own && length(real - truth[tick].cars[own].body.position) < 50) {
        worst = greater(worst, length(frame.second[car].body.position - real));
      }
    }
    checked += worst > 0 ? 1 : 0;
    off += worst > 0.05F ? 1 : 0;
  }
  WARN(cars << " cars: " << totals.down << " B/s down, " << totals.up << " up; " << off << " of "
            << checked << " frames off by over 5 cm");
  CHECK(checked > 5000);
  CHECK(off * 100 <= checked);
}

TEST_CASE_METHOD(Network,
                 "a client's own car is drawn without jumps, through jitter and corrections") {
  use_small_oval();
  settings.fill_to = 8;
  start_with_bots(1, Impairment{0.15, 0.03, 0.05});
  Client& client = bots.front().client();
  REQUIRE(run_until(
      20, [&] { return client.race() != nullptr && client.race()->latest().clock.tick > 200; }));
  Vec3 before = client.race()->scene(now).cars[0].body.position;
  float longest_step = 0;
  each_step = [&] {
    const Vec3 drawn = client.race()->scene(now).cars[0].body.position;
    longest_step = greater(longest_step, length(drawn - std::exchange(before, drawn)));
  };
  run(15);
  CHECK(longest_step > 0.1F);
  CHECK(longest_step < 60 * 0.004F);
}

TEST_CASE_METHOD(Network, "a level scene shows a rival where it is now, beside the own car") {
  use_small_oval();
  settings.fill_to = 2;
  start_with_bots(1, Impairment{0.1});
  Client& client = bots.front().client();
  REQUIRE(run_until(
      20, [&] { return client.race() != nullptr && client.race()->latest().clock.tick > 360; }));
  const std::uint32_t tick = client.race()->present().clock.tick;
  const Vec3 exact = client.race()->scene(now).cars[1].body.position;
  const Vec3 level = client.race()->level_scene(now).cars[1].body.position;
  run(1);
  stop();
  const Vec3 truth = every_state_of(reports[0])[tick].cars[1].body.position;
  CHECK(length(exact - truth) > 3);
  CHECK(length(level - truth) < 1.0F);
}

TEST_CASE_METHOD(Network,
                 "split-screen seats race beside remote players, with or without prediction") {
  use_small_oval();
  settings.min_players = 5;
  start();
  Client& sofa = enter({"A", "B", "C", "D"});
  ClientOptions thin = options_for({"E"});
  thin.insight = Insight::kReported;
  Client& remote = add(thin, Impairment{0.06}).client();
  remote.join({});
  sofa.set_ready(true);
  remote.set_ready(true);
  REQUIRE(finish_race());
  const Totals totals(*this);
  CHECK(totals.missed == 0);
  CHECK(totals.up <= 3000);
  CHECK(sofa.inbox().results[0].seats == std::vector<std::uint8_t>{0, 1, 2, 3});
  CHECK(remote.inbox().race.corrections.count == 0);
}

TEST_CASE_METHOD(Network,
                 "a strict race waits for every input, and goes on without a silent client") {
  use_small_oval();
  settings.sync = "strict";
  start_with_bots(2, Impairment{});
  Client& first = bots.front().client();
  const auto tick = [&] { return first.race() != nullptr ? first.race()->latest().clock.tick : 0; };
  REQUIRE(run_until(10, [&] { return tick() > 300; }));
  bots.back().link()->impair({.loss = 1});
  run(0.1);
  const std::uint32_t stalled_at = tick();
  run(1.5);
  CHECK(tick() == stalled_at);
  run(1);
  CHECK(tick() > stalled_at + kTickRate);
  bots.back().link()->impair({});
  REQUIRE(finish_race(15));
  CHECK(first.inbox().results[0].end.inputs_missed == 0);
  CHECK(Totals(*this).missed > 0);
}

}  // namespace hookline::test
