#include <catch2/catch.hpp>

#include "math/trig.hpp"
#include "support/rig.hpp"

namespace hookline::test {

TEST_CASE("no car passes through a wall, at any speed, angle or spin") {
  const auto name = GENERATE(as<std::string>{}, "scout", "wedge", "buggy", "rocket");
  Rig rig({name});
  rig.add_wall({-190, 0, 400}, {190, 0, 400}, 1.5F);
  rig.start();
  Random random{1};
  for (int trial = 0; trial < 150; ++trial) {
    const float angle = radians(random.between(-80, 80));
    const float speed = trial % 2 == 0 ? kMaxSpeed : random.between(20, 60);
    rig.place(0, {random.between(-5, 5), 0, random.between(394, 397)},
              Vec3{sine(angle), 0, cosine(angle)} * speed);
    rig.body().spin.y = random.between(-8, 8);
    rig.inputs[0] = kFlatOut;
    CAPTURE(name, trial);
    rig.run(1.5F, [&] { REQUIRE(rig.body().position.z < 399.7F); });
    CHECK(rig.basis().up.y > 0.9F);
  }
}

TEST_CASE("a car that is rammed against a wall or into a corner stays inside") {
  Rig rig({"flea", "drifter"});
  rig.add_wall({-30, 0, 370}, {0, 0, 400}, 20);
  rig.add_wall({0, 0, 400}, {30, 0, 370}, 20);
  rig.start();
  Random random{2};
  for (int trial = 0; trial < 100; ++trial) {
    rig.place(0, {random.between(-1, 1), 0, random.between(392, 396)});
    rig.place(1, {random.between(-2, 2), 0, 380}, {0, 0, random.between(30, kMaxSpeed)});
    rig.inputs[1] = kFlatOut;
    CAPTURE(trial);
    rig.run(1, [&] {
      for (const Car& car : rig.state.cars) {
        REQUIRE(car.body.position.z + magnitude(car.body.position.x) < 400);
      }
    });
  }
}

TEST_CASE("after a long fall a car stays above the road, whichever way up it lands") {
  Rig rig({GENERATE(as<std::string>{}, "scout", "wedge", "buggy")});
  rig.start();
  Random random{3};
  for (int trial = 0; trial < 100; ++trial) {
    rig.place(0, {random.between(-20, 20), random.between(5, 9), 300},
              {0, -kMaxSpeed, random.between(0, 30)});
    rig.body().orientation = unit(Quat{random.between(-1, 1), random.between(-1, 1),
                                       random.between(-1, 1), random.between(-1, 1)});
    CAPTURE(trial);
    rig.run(1.5F, [&] { REQUIRE(rig.body().position.y > 0); });
    CHECK(rig.body().position.y > 0.25F);
  }
}

TEST_CASE("seams in a flat floor give no kick") {
  Rig rig;
  rig.start();
  SECTION("on its wheels") {
    rig.place(0, {-50, 0, 50}, unit(Vec3{0.3F, 0, 1}) * 33);
    rig.inputs[0] = kFlatOut;
    rig.run(10, [&] {
      REQUIRE(magnitude(rig.body().velocity.y) < 0.001F);
      REQUIRE(length(rig.body().spin) < 0.001F);
    });
  }
  SECTION("sliding on its belly") {
    rig.vehicle("scout").suspension.float_distance = 0.1F;
    rig.start();
    const Vec3 velocity = unit(Vec3{0.3F, 0, 1}) * 60;
    rig.place(0, {-50, 0, 50}, velocity);
    rig.run(5, [&] {
      REQUIRE(length(flat(rig.body().velocity) - velocity) < 0.01F);
      REQUIRE(magnitude(rig.body().velocity.y) < 0.15F);
    });
  }
}

TEST_CASE("seams in a flat wall give no kick") {
  Rig rig({GENERATE(as<std::string>{}, "scout", "wedge")});
  rig.add_wall({3, 0, 50}, {3, 0, 900});
  rig.start();
  rig.place(0, {2, 0, 60}, {0, 0, 30});
  rig.inputs[0] = {-25, 127};
  rig.run(2);
  Vec3 before = rig.body().velocity;
  rig.run(10, [&] {
    REQUIRE(rig.body().position.x > 1.7F);
    REQUIRE(length(rig.body().velocity - std::exchange(before, rig.body().velocity)) < 0.2F);
  });
  CHECK(rig.speed() > 28);
}

TEST_CASE("the end of a wall stops a car that hits it, and not one that passes it") {
  Rig rig;
  rig.add_wall({0, 0, 100}, {0, 0, 140});
  rig.start();
  rig.place(0, {0, 0, 90}, {0, 0, 60});
  rig.run(0.5F);
  CHECK(rig.body().position.z < 100);
  rig.place(0, {0.9F, 0, 90}, {0, 0, 60});
  rig.run(0.5F);
  CHECK(rig.speed() > 49);
}

TEST_CASE("a corner that a car clears by a little gives no kick") {
  Rig rig;
  rig.add_wall({-5, 0, 200}, {5, 0, 200}, 0.15F);  // a sill, lower than the chassis
  rig.add_wall({0.9F, 0, 210}, {5, 0, 210});
  rig.start();
  for (int start = 0; start < 20; ++start) {
    rig.place(0, {0, 0, 190 + 0.03F * static_cast<float>(start)}, {0, 0, 33});
    rig.inputs[0] = kFlatOut;
    rig.run(1, [&] { REQUIRE(length(rig.body().velocity - Vec3{0, 0, 33}) < 0.01F); });
  }
}

TEST_CASE("cars that collide share their momentum, and do not climb or pass through") {
  Rig rig({"anvil", "flea"});
  rig.start();
  const float speed = GENERATE(10.0F, 35.0F, 60.0F);
  // Across the road, as one that came the wrong way would be a ghost.
  rig.place(0, {0, 0, 300}, {speed, 0, 0});
  rig.place(1, {10, 0, 300}, {-speed, 0, 0});
  REQUIRE(rig.run_until(1, [&] { return rig.count(EventKind::kCrash) > 0; }));
  rig.step();
  CHECK(330 * rig.body(0).velocity.x + 140 * rig.body(1).velocity.x ==
        Approx((330 - 140) * speed).epsilon(0.15));
  rig.run(1, [&] {
    REQUIRE(rig.body(1).position.x - rig.body(0).position.x > 2.3F);
    REQUIRE(greater(rig.body(0).position.y, rig.body(1).position.y) < 0.8F);
  });
}

TEST_CASE("a kart at full throttle cannot push through a wall") {
  Rig rig;
  rig.add_wall({-10, 0, 60}, {10, 0, 60});
  rig.start();
  rig.inputs[0] = kFlatOut;
  rig.run(10);
  CHECK(rig.body().position.z == Approx(60 - 1.4).margin(0.03));
  CHECK(rig.count(EventKind::kCrash) == 1);
}

}  // namespace hookline::test
