#include <catch2/catch.hpp>

#include "math/trig.hpp"
#include "support/arena.hpp"

namespace hookline::test {

TEST_CASE("no car passes through a wall, at any speed, angle or spin") {
  const auto name = GENERATE(as<std::string>{}, "scout", "wedge", "buggy", "rocket");
  Arena arena({name});
  arena.add_wall({-190, 0, 400}, {190, 0, 400}, 1.5F);
  arena.start();
  Random random{1};
  for (int trial = 0; trial < 150; ++trial) {
    const float angle = radians(random.between(-80, 80));
    const float speed = trial % 2 == 0 ? kMaxSpeed : random.between(20, 60);
    arena.place(0, {random.between(-5, 5), 0, random.between(394, 397)},
                Vec3{sine(angle), 0, cosine(angle)} * speed);
    arena.body().spin.y = random.between(-8, 8);
    arena.inputs[0] = kFlatOut;
    CAPTURE(name, trial);
    arena.run(1.5F, [&] { REQUIRE(arena.body().position.z < 399.7F); });
    CHECK(arena.basis().up.y > 0.9F);
  }
}

TEST_CASE("a car that is rammed against a wall or into a corner stays inside") {
  Arena arena({"flea", "drifter"});
  arena.add_wall({-30, 0, 370}, {0, 0, 400}, 20);
  arena.add_wall({0, 0, 400}, {30, 0, 370}, 20);
  arena.start();
  Random random{2};
  for (int trial = 0; trial < 100; ++trial) {
    arena.place(0, {random.between(-1, 1), 0, random.between(392, 396)});
    arena.place(1, {random.between(-2, 2), 0, 380}, {0, 0, random.between(30, kMaxSpeed)});
    arena.inputs[1] = kFlatOut;
    CAPTURE(trial);
    arena.run(1, [&] {
      for (const Car& car : arena.state.cars) {
        REQUIRE(car.body.position.z + magnitude(car.body.position.x) < 400);
      }
    });
  }
}

TEST_CASE("after a long fall a car stays above the road, whichever way up it lands") {
  Arena arena({GENERATE(as<std::string>{}, "scout", "wedge", "buggy")});
  arena.start();
  Random random{3};
  for (int trial = 0; trial < 100; ++trial) {
    arena.place(0, {random.between(-20, 20), random.between(5, 9), 300},
                {0, -kMaxSpeed, random.between(0, 30)});
    arena.body().orientation = unit(Quat{random.between(-1, 1), random.between(-1, 1),
                                         random.between(-1, 1), random.between(-1, 1)});
    CAPTURE(trial);
    arena.run(1.5F, [&] { REQUIRE(arena.body().position.y > 0); });
    CHECK(arena.body().position.y > 0.25F);
  }
}

TEST_CASE("seams in a flat floor give no kick") {
  Arena arena;
  arena.start();
  SECTION("on its wheels") {
    arena.place(0, {-50, 0, 50}, unit(Vec3{0.3F, 0, 1}) * 33);
    arena.inputs[0] = kFlatOut;
    arena.run(10, [&] {
      REQUIRE(magnitude(arena.body().velocity.y) < 0.001F);
      REQUIRE(length(arena.body().spin) < 0.001F);
    });
  }
  SECTION("sliding on its belly") {
    arena.vehicle("scout").suspension.float_distance = 0.1F;
    arena.start();
    const Vec3 velocity = unit(Vec3{0.3F, 0, 1}) * 60;
    arena.place(0, {-50, 0, 50}, velocity);
    arena.run(5, [&] {
      REQUIRE(length(flat(arena.body().velocity) - velocity) < 0.01F);
      REQUIRE(magnitude(arena.body().velocity.y) < 0.15F);
    });
  }
}

TEST_CASE("seams in a flat wall give no kick") {
  Arena arena({GENERATE(as<std::string>{}, "scout", "wedge")});
  arena.add_wall({3, 0, 50}, {3, 0, 900});
  arena.start();
  arena.place(0, {2, 0, 60}, {0, 0, 30});
  arena.inputs[0] = {-25, 127};
  arena.run(2);
  Vec3 before = arena.body().velocity;
  arena.run(10, [&] {
    REQUIRE(arena.body().position.x > 1.7F);
    REQUIRE(length(arena.body().velocity - std::exchange(before, arena.body().velocity)) < 0.2F);
  });
  CHECK(arena.speed() > 28);
}

TEST_CASE("the end of a wall stops a car that hits it, and not one that passes it") {
  Arena arena;
  arena.add_wall({0, 0, 100}, {0, 0, 140});
  arena.start();
  arena.place(0, {0, 0, 90}, {0, 0, 60});
  arena.run(0.5F);
  CHECK(arena.body().position.z < 100);
  arena.place(0, {0.9F, 0, 90}, {0, 0, 60});
  arena.run(0.5F);
  CHECK(arena.speed() > 49);
}

TEST_CASE("a corner that a car clears by a little gives no kick") {
  Arena arena;
  arena.add_wall({-5, 0, 200}, {5, 0, 200}, 0.15F);  // a sill, lower than the chassis
  arena.add_wall({0.9F, 0, 210}, {5, 0, 210});
  arena.start();
  for (int start = 0; start < 20; ++start) {
    arena.place(0, {0, 0, 190 + 0.03F * static_cast<float>(start)}, {0, 0, 33});
    arena.inputs[0] = kFlatOut;
    arena.run(1, [&] { REQUIRE(length(arena.body().velocity - Vec3{0, 0, 33}) < 0.01F); });
  }
}

TEST_CASE("cars that collide share their momentum, and do not climb or pass through") {
  Arena arena({"anvil", "flea"});
  arena.start();
  const float speed = GENERATE(10.0F, 35.0F, 60.0F);
  // Across the road, as one that came the wrong way would be a ghost.
  arena.place(0, {0, 0, 300}, {speed, 0, 0});
  arena.place(1, {10, 0, 300}, {-speed, 0, 0});
  REQUIRE(arena.run_until(1, [&] { return arena.count(EventKind::kCrash) > 0; }));
  arena.step();
  CHECK(330 * arena.body(0).velocity.x + 140 * arena.body(1).velocity.x ==
        Approx((330 - 140) * speed).epsilon(0.15));
  arena.run(1, [&] {
    REQUIRE(arena.body(1).position.x - arena.body(0).position.x > 2.3F);
    REQUIRE(greater(arena.body(0).position.y, arena.body(1).position.y) < 0.8F);
  });
}

TEST_CASE("a kart at full throttle cannot push through a wall") {
  Arena arena;
  arena.add_wall({-10, 0, 60}, {10, 0, 60});
  arena.start();
  arena.inputs[0] = kFlatOut;
  arena.run(10);
  CHECK(arena.body().position.z == Approx(60 - 1.4).margin(0.03));
  CHECK(arena.count(EventKind::kCrash) == 1);
}

}  // namespace hookline::test
