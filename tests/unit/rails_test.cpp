#include <catch2/catch.hpp>

#include "math/trig.hpp"
#include "support/rig.hpp"

namespace hookline::test {
namespace {

constexpr float kGrindSpeed = 20 * 1.3F;

// From z = 300 to 400, with unevenly spaced points.
Rig with_rail(float height = 5, const std::string& vehicle = "rocket") {
  Rig rig({vehicle});
  Rail& rail = rig.track.rails.emplace_back();
  for (int i = 0; i <= 40; ++i) {
    rail.points.push_back(
        {0, height, 300 + 2.5F * static_cast<float>(i) + (i % 2 == 0 ? 0.0F : 1.5F)});
  }
  rig.start();
  return rig;
}

}  // namespace

TEST_CASE("a rail catches only an airborne vehicle within a metre, that has the mechanic") {
  const auto catches = [](Rig rig, Vec3 where) {
    rig.place(0, where, {0, 0, 20});
    rig.step();
    return rig.car().is_grinding();
  };
  CHECK(catches(with_rail(), {0.95F, 5, 350}));
  CHECK_FALSE(catches(with_rail(), {1.05F, 5, 350}));
  CHECK_FALSE(catches(with_rail(0.3F), {0, 0, 350}));
  CHECK_FALSE(catches(with_rail(5, "scout"), {0, 5, 350}));
}

TEST_CASE("the magnet eases at rate 18.5, and the rider turns to the rail at rate 5") {
  Rig rig = with_rail();
  rig.place(0, {0.8F, 5, 320}, Vec3{sine(0.3F), 0, cosine(0.3F)} * 20);
  float offset = 0.8F;
  float angle = 0.3F;
  rig.run(0.5F, [&] {
    REQUIRE(rig.body().position.x == Approx(offset -= offset * 18.5F * kTickSeconds).margin(1e-4));
    REQUIRE(arc_sine(rig.basis().forward.x) ==
            Approx(angle -= angle * 5 * kTickSeconds).margin(1e-3));
  });
}

TEST_CASE("a rider grinds the way it arrived, at constant speed, and leaves at the end") {
  Rig rig = with_rail();
  const float direction = GENERATE(1.0F, -1.0F);
  const bool sprints = GENERATE(false, true);
  const float speed = direction * kGrindSpeed * (sprints ? 1.6F / 1.5F : 1);
  rig.place(0, {0, 5, 350}, {0, 0, 3 * direction});
  if (sprints) rig.inputs[0].hold(Input::kSprint);
  float before = 350;
  REQUIRE(rig.run_until(3, [&] {
    REQUIRE(rig.body().position.z - std::exchange(before, rig.body().position.z) ==
            Approx(speed * kTickSeconds).margin(1e-3));
    return !rig.car().is_grinding();
  }));
  CHECK(rig.body().position.z == Approx(350 + 50 * direction).margin(0.5));
  CHECK(rig.body().velocity.z == Approx(speed));
  CHECK(rig.count(EventKind::kGrindStart) == 1);
  CHECK(rig.count(EventKind::kGrinding) > 4);
}

TEST_CASE("a rider follows a curved rail by arc length") {
  Rig rig({"rocket"});
  Rail& rail = rig.track.rails.emplace_back();
  for (int i = 0; i <= 60; ++i) {
    rail.points.push_back(
        {20 * cosine(static_cast<float>(i) / 20), 5, 300 + 20 * sine(static_cast<float>(i) / 20)});
  }
  rig.start();
  rig.place(0, {20, 5, 300}, {0, 0, 20});
  rig.run(2, [&] {
    REQUIRE(rig.speed() == Approx(kGrindSpeed).epsilon(0.01));
    REQUIRE(length(flat(rig.body().position) - Vec3{0, 0, 300}) == Approx(20).margin(0.02));
  });
}

TEST_CASE("a rider cannot run off an end within 0.2 seconds") {
  Rig rig = with_rail();
  rig.place(0, {0, 5, 399.5F}, {0, 0, 20});
  rig.step(11);
  CHECK(rig.car().is_grinding());
  rig.step();
  CHECK_FALSE(rig.car().is_grinding());
}

TEST_CASE("jumping leaves a rail, in the same direction") {
  Rig rig = with_rail();
  rig.place(0, {0, 5, 320}, {0, 0, 20});
  rig.step(2);
  rig.inputs[0].hold(Input::kJump);
  rig.step(10);
  CHECK_FALSE(rig.car().is_grinding());
  CHECK(rig.body().velocity.y > 6);
  CHECK(rig.body().velocity.z >= 20);
}

}  // namespace hookline::test
