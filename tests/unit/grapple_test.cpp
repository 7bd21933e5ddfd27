#include <catch2/catch.hpp>

#include "support/arena.hpp"

namespace hookline::test {
namespace {

Arena with_anchors(std::initializer_list<Vec3> places, const std::string& vehicle = "scout") {
  Arena arena({vehicle});
  arena.track.mechanics = kGrapple;
  for (const Vec3 place : places) arena.track.anchors.push_back({place});
  return arena;
}

std::uint16_t selected_from_300(Arena& arena) {
  arena.start();
  arena.place(0, {0, 0, 300});
  arena.step();
  return arena.car().rope.selected;
}

}  // namespace

TEST_CASE("the nearest anchor in range, in view and in sight is selected") {
  Arena arena = with_anchors({{0, 4, 349}, {0, 4, 295}, {10, 4, 301}});
  CHECK(selected_from_300(arena) == kNone);
  arena.track.anchors.push_back({{-10, 4, 330}});
  CHECK(selected_from_300(arena) == 3);
  arena.track.anchors.push_back({{10, 4, 315}});
  CHECK(selected_from_300(arena) == 4);
  arena.add_wall({2, 0, 308}, {10, 0, 308}, 6);
  CHECK(selected_from_300(arena) == 3);
  arena.track.mechanics = 0;
  CHECK(selected_from_300(arena) == kNone);
}

TEST_CASE("the rope holds at once, at the distance when fired, while the hook still flies") {
  Arena arena = with_anchors({{0, 4, 340}});
  selected_from_300(arena);
  arena.inputs[0].hold(Input::kGrapple);
  arena.step();
  const float distance = length(Vec3{0, 4, 340} - arena.body().position);
  CHECK(arena.car().rope.length == Approx(distance));
  arena.body().velocity = {0, 0, -20};
  arena.step();
  CHECK(arena.car().rope.hook_flight == Approx(160 * kTickSeconds / distance));
  CHECK(arena.body().velocity.z > -1);
  arena.run(0.3F);
  CHECK(arena.car().rope.hook_flight == 1);
}

TEST_CASE("the rope is slack when the car is closer") {
  Arena arena = with_anchors({{0, 4, 340}});
  const auto drive_with = [&](std::uint16_t buttons) {
    selected_from_300(arena);
    arena.inputs[0] = holding(buttons);
    arena.run(3);
    return arena.body().position;
  };
  CHECK(drive_with(Input::kGrapple) == drive_with(0));
}

TEST_CASE("a swinging rope is never longer and adds no energy") {
  Random random{4};
  const Vec3 anchor{0, 120, 300};
  Arena arena = with_anchors({anchor});
  for (int trial = 0; trial < 60; ++trial) {
    arena.start();
    const float length_tied = random.between(4, 45);
    arena.place(0,
                anchor - unit(Vec3{random.between(-1, 1), random.between(-1, 1), 1}) * length_tied);
    arena.body().velocity =
        Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * 35;
    // Stepping takes the speed half a tick after the height.
    const auto energy = [&] {
      const Body& body = arena.body();
      return length2(body.velocity) / 2 +
             arena.track.gravity * (body.position.y - body.velocity.y * kTickSeconds / 2);
    };
    arena.inputs[0].hold(Input::kGrapple);
    arena.step();
    const float at_first = energy();
    REQUIRE(arena.car().rope.attached == 0);
    CAPTURE(trial);
    arena.run(10, [&] {
      REQUIRE(length(arena.body().position - anchor) <= 1.02F * arena.car().rope.length);
      REQUIRE(energy() <= at_first + 0.5F);
    });
  }
}

TEST_CASE("a courier swings round a corner that it cannot steer, and release keeps its momentum") {
  Arena arena = with_anchors({{24, 4, 305}}, "courier");
  arena.start();
  arena.place(0, {0, 0, 300}, {0, 0, 31});
  arena.inputs[0].steer = -127;
  SECTION("without the rope") {
    arena.run(1.5F);
    CHECK(arena.body().velocity.x < 15);
  }
  SECTION("with it") {
    arena.inputs[0].hold(Input::kGrapple);
    REQUIRE(arena.run_until(1.5F, [&] { return arena.body().velocity.z < 0; }));
    CHECK(arena.speed() > 29);
    CHECK(arena.count(EventKind::kRopeTension) > 2);
    const Vec3 before = arena.body().velocity;
    arena.inputs[0] = {};
    arena.step();
    CHECK(arena.car().rope.attached == kNone);
    CHECK(length(arena.body().velocity - before) < 0.5F);
  }
}

}  // namespace hookline::test
