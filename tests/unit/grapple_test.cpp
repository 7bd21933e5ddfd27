#include <catch2/catch.hpp>

#include "support/rig.hpp"

namespace hookline::test {
namespace {

Rig with_anchors(std::initializer_list<Vec3> places, const std::string& vehicle = "scout") {
  Rig rig({vehicle});
  rig.track.mechanics = kGrapple;
  for (const Vec3 place : places) rig.track.anchors.push_back({place});
  return rig;
}

std::uint16_t selected_from_300(Rig& rig) {
  rig.start();
  rig.place(0, {0, 0, 300});
  rig.step();
  return rig.car().rope.selected;
}

}  // namespace

TEST_CASE("the nearest anchor in range, in view and in sight is selected") {
  Rig rig = with_anchors({{0, 4, 349}, {0, 4, 295}, {10, 4, 301}});
  CHECK(selected_from_300(rig) == kNone);
  rig.track.anchors.push_back({{-10, 4, 330}});
  CHECK(selected_from_300(rig) == 3);
  rig.track.anchors.push_back({{10, 4, 315}});
  CHECK(selected_from_300(rig) == 4);
  rig.add_wall({2, 0, 308}, {10, 0, 308}, 6);
  CHECK(selected_from_300(rig) == 3);
  rig.track.mechanics = 0;
  CHECK(selected_from_300(rig) == kNone);
}

TEST_CASE("the rope holds at once, at the distance when fired, while the hook still flies") {
  Rig rig = with_anchors({{0, 4, 340}});
  selected_from_300(rig);
  rig.inputs[0].hold(Input::kGrapple);
  rig.step();
  const float distance = length(Vec3{0, 4, 340} - rig.body().position);
  CHECK(rig.car().rope.length == Approx(distance));
  rig.body().velocity = {0, 0, -20};
  rig.step();
  CHECK(rig.car().rope.hook_flight == Approx(160 * kTickSeconds / distance));
  CHECK(rig.body().velocity.z > -1);
  rig.run(0.3F);
  CHECK(rig.car().rope.hook_flight == 1);
}

TEST_CASE("the rope is slack when the car is closer") {
  Rig rig = with_anchors({{0, 4, 340}});
  const auto drive_with = [&](std::uint16_t buttons) {
    selected_from_300(rig);
    rig.inputs[0] = holding(buttons);
    rig.run(3);
    return rig.body().position;
  };
  CHECK(drive_with(Input::kGrapple) == drive_with(0));
}

TEST_CASE("a swinging rope is never longer and adds no energy") {
  Random random{4};
  const Vec3 anchor{0, 120, 300};
  Rig rig = with_anchors({anchor});
  for (int trial = 0; trial < 60; ++trial) {
    rig.start();
    const float length_tied = random.between(4, 45);
    rig.place(0,
              anchor - unit(Vec3{random.between(-1, 1), random.between(-1, 1), 1}) * length_tied);
    rig.body().velocity =
        Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * 35;
    // Stepping takes the speed half a tick after the height.
    const auto energy = [&] {
      const Body& body = rig.body();
      return length2(body.velocity) / 2 +
             rig.track.gravity * (body.position.y - body.velocity.y * kTickSeconds / 2);
    };
    rig.inputs[0].hold(Input::kGrapple);
    rig.step();
    const float at_first = energy();
    REQUIRE(rig.car().rope.attached == 0);
    CAPTURE(trial);
    rig.run(10, [&] {
      REQUIRE(length(rig.body().position - anchor) <= 1.02F * rig.car().rope.length);
      REQUIRE(energy() <= at_first + 0.5F);
    });
  }
}

TEST_CASE("a courier swings round a corner that it cannot steer, and release keeps its momentum") {
  Rig rig = with_anchors({{24, 4, 305}}, "courier");
  rig.start();
  rig.place(0, {0, 0, 300}, {0, 0, 31});
  rig.inputs[0].steer = -127;
  SECTION("without the rope") {
    rig.run(1.5F);
    CHECK(rig.body().velocity.x < 15);
  }
  SECTION("with it") {
    rig.inputs[0].hold(Input::kGrapple);
    REQUIRE(rig.run_until(1.5F, [&] { return rig.body().velocity.z < 0; }));
    CHECK(rig.speed() > 29);
    CHECK(rig.count(EventKind::kRopeTension) > 2);
    const Vec3 before = rig.body().velocity;
    rig.inputs[0] = {};
    rig.step();
    CHECK(rig.car().rope.attached == kNone);
    CHECK(length(rig.body().velocity - before) < 0.5F);
  }
}

}  // namespace hookline::test
