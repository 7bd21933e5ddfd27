// Loose bodies, movers and pads.

#include <catch2/catch.hpp>

#include "sim/world/movers.hpp"
#include "support/rig.hpp"

namespace hookline::test {

TEST_CASE("a car gives a loose body momentum by their masses, and the body comes to rest") {
  const auto [mass, least_speed, most_speed] =
      GENERATE(table<float, float, float>({{20, 18, 30}, {2000, 1, 3}}));
  Rig rig;
  rig.track.bodies.push_back(
      {{.shape = EntityKind::kBall, .size = {1, 1, 1}, .mass = mass}, {{0, 0, 106}}});
  rig.start();
  rig.place(0, {0, 0, 100}, {0, 0, 20});
  const Entity& ball = rig.state.entities.at(0);
  REQUIRE(rig.run_until(1, [&] { return ball.body.velocity.z > 0.1F; }));
  CHECK((ball.body.velocity.z > least_speed && ball.body.velocity.z < most_speed));
  CHECK(200 * rig.body().velocity.z + mass * ball.body.velocity.z ==
        Approx(200 * 18.5).epsilon(0.15));
  rig.place(0, {100, 0, 100});
  rig.run(40);
  CHECK(ball.body.velocity == Vec3{});
  CHECK(ball.body.position.y == Approx(0.5).margin(0.05));
}

TEST_CASE("no ball passes through a wall, however fast") {
  Random random{3};
  Rig rig;
  rig.add_wall({-150, 0, 200}, {150, 0, 200}, 100);
  rig.track.bodies.push_back(
      {{.shape = EntityKind::kBall, .size = {0.4F, 0.4F, 0.4F}, .mass = 9}, {}});
  rig.start();
  for (int trial = 0; trial < 100; ++trial) {
    Entity& ball = rig.state.entities.at(0);
    ball.body = {
        .position = {0, 1, random.between(190, 199)},
        .velocity = {random.between(-30, 30), random.between(-20, 20), random.between(20, 110)}};
    ball.rest_ticks = 0;
    rig.run(0.6F);
    REQUIRE((ball.body.position.z < 200 && ball.body.position.y > 0));
  }
}

TEST_CASE("a mover goes there and back by the clock alone, and shoves a car out of its way") {
  Rig rig;
  rig.track.movers.push_back(
      {.size = {2, 2, 6}, .path = {{-10, 0, 100}, {10, 0, 100}}, .speed = 5});
  rig.start();
  const auto x_at = [&](float seconds) {
    return mover_at(rig.track.movers[0], ticks_in(seconds)).position.x;
  };
  CHECK(x_at(4) == Approx(10).margin(0.1));
  CHECK(x_at(8) == Approx(-10).margin(0.1));
  CHECK(x_at(8002) == Approx(0).margin(0.1));
  rig.place(0, {0, 0, 100});
  rig.run(4);
  CHECK(rig.body().position.x > 11);
}

TEST_CASE("a platform carries and lifts a car") {
  Rig rig;
  rig.track.movers.push_back(
      {.size = {10, 1, 10}, .path = {{0, 2, 100}, {16, 14, 100}}, .speed = 4});
  rig.start();
  rig.place(0, {0, 3, 100});
  rig.run(5);
  CHECK(length(flat(rig.body().position - Vec3{16, 0, 100})) < 1);
  CHECK(rig.body().position.y == Approx(15.6).margin(0.5));
}

TEST_CASE("a pad acts on the cars within its width") {
  Rig rig({"scout", "scout", "scout"});
  rig.track.pads = {{{{{0, 0, 110}}, {4, 1.6F, 6}}, "boost"},
                    {{{{20, 0, 110}}, {4, 1.6F, 6}}, "", 10}};
  rig.start();
  for (std::size_t car = 0; car < 3; ++car) {
    rig.place(car, {std::array{1.5F, 5.0F, 20.0F}.at(car), 0, 100}, {0, 0, 30});
    rig.inputs[car] = kFlatOut;
  }
  rig.run(1);
  CHECK(rig.speed(0) > rig.speed(1) + 3);
  CHECK(rig.count(EventKind::kBoost) == 1);
  CHECK(rig.body(2).position.y > 3);
}

}  // namespace hookline::test
