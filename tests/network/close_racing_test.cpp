// How true the cars around one's own are drawn, measured against the recording.

#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "network.hpp"

namespace hookline::test {
namespace {

// Every tenth of a second it holds one key or none, and the wheel follows as the window turns it.
class Keyboard {
 public:
  Input operator()(Input wish) {
    constexpr float kSteeringRate = 8;
    owed_ += (wish.steer_amount() - steering_ - owed_ * 0.2F) * 0.25F;
    if (ticks_++ % 6 == 0) {
      key_ = std::round(clamp_size(wish.steer_amount() + owed_, 1));
      pedal_ = static_cast<std::int8_t>(wish.throttle > 90 ? 127 : wish.throttle < 0 ? -127 : 0);
    }
    steering_ += clamp_size(key_ - steering_, kSteeringRate * kTickSeconds);
    return {Input::axis(steering_), pedal_, wish.buttons};
  }

 private:
  int ticks_ = 0;
  float owed_ = 0;
  float key_ = 0;
  float steering_ = 0;
  std::int8_t pedal_ = 0;
};

float quantile(std::vector<float> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

// Every third client is at 150 ms and watched. The others are at 100 ms.
struct CloseRace : Network {
  struct Frame {
    std::size_t seat = 0;
    double tick = 0;
    std::vector<Vec3> drawn;
    std::uint32_t present = 0;
    Vec3 predicted;
  };

  void race(const std::string& stage, std::size_t cars, bool has_keyboards) {
    settings.track = stage;
    start_with_bots(cars, Impairment{0.1});
    std::vector<Bot*> watched;
    for (std::size_t count = 0; Bot & bot : bots) {
      if (count++ % 3 == 0) watched.push_back(&bot);
      if (has_keyboards) bot.hands = Keyboard();
    }
    for (Bot* bot : watched) bot->link()->impair({0.15});
    each_step = [&] {
      for (Bot* bot : watched) look(bot->client().race());
    };
    REQUIRE(finish_race());
    each_step = nullptr;
    for (Bot& bot : bots) {
      down = std::max(down,
                      static_cast<double>(bot.race_traffic().bytes_received) / bot.race_seconds());
    }
    compare(every_state_of(reports.at(0)));
    fmt::print(
        "{}, {} cars{}: rivals off by {:.3f} m at the median and {:.3f} at the 95th percentile; "
        "the "
        "own car in traffic by {:.3f} and {:.3f}; {:.0f} B/s down\n",
        stage, cars, has_keyboards ? " on keyboards" : "", quantile(rivals, 0.5),
        quantile(rivals, 0.95), quantile(own, 0.5), quantile(own, 0.95), down);
  }

  void look(RaceView* view) {
    if (view == nullptr || !view->has_begun() || view->is_over()) return;
    const std::size_t seat = view->seats().at(0);
    Frame& frame = frames.emplace_back(Frame{seat,
                                             view->level_tick(now),
                                             {},
                                             view->present().clock.tick,
                                             view->present().cars[seat].body.position});
    for (const Car& car : view->level_scene(now).cars) frame.drawn.push_back(car.body.position);
  }

  void compare(const std::vector<RaceState>& truth) {
    for (const Frame& frame : frames) {
      if (frame.tick < reports[0].setup->go_tick || frame.present + 1 >= truth.size()) continue;
      const auto tick = static_cast<std::size_t>(frame.tick);
      if (truth[tick].cars[frame.seat].finished()) continue;
      const auto real = [&](std::size_t car) {
        return mix(truth[tick].cars[car].body.position, truth[tick + 1].cars[car].body.position,
                   static_cast<float>(frame.tick - static_cast<double>(tick)));
      };
      const std::size_t before = rivals.size();
      for (std::size_t car = 0; car < frame.drawn.size(); ++car) {
        if (car == frame.seat || length(real(car) - real(frame.seat)) > 10) continue;
        rivals.push_back(length(frame.drawn[car] - real(car)));
      }
      if (rivals.size() == before) continue;
      own.push_back(length(frame.predicted - truth[frame.present].cars[frame.seat].body.position));
    }
  }

  std::vector<Frame> frames;
  std::vector<float> rivals;  // within 10 m
  std::vector<float> own;     // all that is later corrected, while a rival is within 10 m
  double down = 0;
};

}  // namespace

TEST_CASE_METHOD(CloseRace, "near rivals are drawn where they are", "[close]") {
  race(GENERATE("harbour", "meadow", "desert"), 12, false);
  CHECK(rivals.size() > 10'000);
  CHECK(quantile(rivals, 0.5) <= 0.1F);
  CHECK(quantile(rivals, 0.95) <= 0.5F);
}

TEST_CASE_METHOD(CloseRace, "and so they are when they steer with keys", "[close]") {
  race(GENERATE("harbour", "meadow", "desert"), 12, true);
  CHECK(quantile(rivals, 0.5) <= 0.1F);
}

TEST_CASE_METHOD(CloseRace, "that takes under 3.5 kB a second with 9 cars", "[close]") {
  race("harbour", 9, GENERATE(false, true));
  CHECK(down < 3500);
}

}  // namespace hookline::test
