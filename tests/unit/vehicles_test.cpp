#include <bit>
#include <catch2/catch.hpp>

#include "math/trig.hpp"
#include "support/rig.hpp"

namespace hookline::test {
namespace {

// Flat out until it goes no faster.
void reach_top_speed(Rig& rig) {
  rig.place(0, {0, 0, 50});
  rig.inputs[0] = kFlatOut;
  rig.run(9);
}

float turn_rate_at(Rig& rig, float speed) {
  rig.start();
  rig.place(0, {0, 0, 300}, {0, 0, speed});
  rig.inputs[0] = {.steer = -127};
  rig.run(0.6F, [&] { rig.body().velocity = unit(flat(rig.body().velocity)) * speed; });
  return rig.body().spin.y;
}

}  // namespace

TEST_CASE("each wheel pushes by strength times its compression, and the chassis floats") {
  const auto name =
      GENERATE(as<std::string>{}, "scout", "wedge", "buggy", "drifter", "courier", "rocket");
  Rig rig({name});
  rig.start();
  rig.place(0, {0, 0.2F, 50});
  rig.run(3, [&] { rig.body().velocity = kUp * rig.body().velocity.y; });
  const VehicleSpec& spec = rig.vehicle(name);
  const float distance = rig.body().position.y + spec.suspension.wheels[0].y;
  const float compression = 1 - distance / spec.suspension.float_distance;
  CHECK(4 * spec.suspension.strength * compression ==
        Approx(spec.mass * rig.track.gravity).epsilon(0.01));
  CHECK(rig.body().position.y > rig.setup->cars[0].vehicle->chassis.half_size.y + 0.1F);
  CHECK(magnitude(rig.body().velocity.y) < 0.001F);
  CHECK(rig.car().wheels.grounded == 0b1111);
  CHECK(rig.car().wheels.travel[0] == Approx(compression * 255).margin(2));
}

TEST_CASE("a probe that misses pushes nothing") {
  Rig rig;
  rig.start();
  rig.place(0, {0, 20, 50});
  rig.run(1);
  CHECK(rig.car().wheels.grounded == 0);
  CHECK(rig.body().velocity.y == Approx(-rig.track.gravity));
}

TEST_CASE("a vehicle may have any number of wheels") {
  const int count = GENERATE(3, 6, 16);
  Rig rig;
  SuspensionSpec& suspension = rig.vehicle("scout").suspension;
  suspension.strength *= 4 / static_cast<float>(count);
  suspension.damping *= 4 / static_cast<float>(count);
  suspension.wheels.clear();
  for (int i = 0; i < count; ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / static_cast<float>(count);
    suspension.wheels.push_back({sine(angle), -0.1F, cosine(angle)});
  }
  rig.start();
  reach_top_speed(rig);
  CHECK(std::popcount(rig.car().wheels.grounded) == count);
  CHECK(rig.speed() == Approx(33).margin(0.1));
}

TEST_CASE("a sphere probe rides a slot that a ray falls into") {
  const auto wheels_grounded = [](float radius) {
    Rig rig({"buggy"});
    rig.vehicle("buggy").suspension.probe_radius = radius;
    rig.add_quad({-5, 5, 40}, {-5, 5, 51.1F}, {5, 5, 51.1F}, {5, 5, 40});
    rig.add_quad({-5, 5, 51.3F}, {-5, 5, 60}, {5, 5, 60}, {5, 5, 51.3F});
    rig.start();
    rig.place(0, {0, 5, 50});
    rig.step();
    return rig.car().wheels.grounded;
  };
  CHECK(wheels_grounded(0) == 0b1100);
  CHECK(wheels_grounded(0.4F) == 0b1111);
}

TEST_CASE("bumps neither launch nor roll a car, and barely move the drifter") {
  const auto highest_rise = [](const std::string& name) {
    Rig rig({name});
    for (int bump = 0; bump < 12; ++bump) {
      const float z = 400 + 9 * static_cast<float>(bump);
      const float x = bump % 2 == 0 ? 0.0F : -5.0F;  // under the left wheels, and then under all
      rig.add_quad({x, 0, z}, {x, 0.12F, z + 0.6F}, {5, 0.12F, z + 0.6F}, {5, 0, z});
      rig.add_quad({x, 0.12F, z + 0.6F}, {x, 0, z + 1.2F}, {5, 0, z + 1.2F}, {5, 0.12F, z + 0.6F});
    }
    rig.start();
    rig.place(0, {0, 0, 380}, {0, 0, 28});
    rig.inputs[0] = kFlatOut;
    const float rest = rig.body().position.y;
    float rise = 0;
    rig.run(4, [&] {
      rise = greater(rise, rig.body().position.y - rest);
      REQUIRE(rig.car().wheels.grounded != 0);
      REQUIRE(rig.basis().up.y > cosine(radians(10)));
    });
    return rise;
  };
  CHECK(highest_rise("scout") < 0.12F);
  CHECK(highest_rise("buggy") < 0.12F);
  CHECK(highest_rise("drifter") < 0.8F * highest_rise("scout"));
}

TEST_CASE("a kart pursues the velocity that its input names, with a limited force") {
  Rig rig;
  rig.start();
  const VehicleSpec& spec = rig.vehicle("scout");
  rig.inputs[0] = kFlatOut;
  float before = 0;
  rig.run(6, [&] {
    REQUIRE(rig.speed() - std::exchange(before, rig.speed()) <=
            spec.acceleration * kTickSeconds + 1e-4F);
  });
  CHECK(rig.speed() == Approx(spec.top_speed).margin(0.01));
  rig.inputs[0].throttle = 64;
  rig.run(2);
  CHECK(rig.speed() == Approx(spec.top_speed / 2).margin(0.2));
  rig.inputs[0].throttle = 0;
  before = rig.speed();
  rig.step();
  CHECK(rig.speed() == Approx(before * (1 - spec.drag * kTickSeconds)));
  rig.inputs[0].throttle = -127;
  rig.run(3);
  CHECK(rig.body().velocity.z == Approx(-spec.top_speed * spec.reverse_share).margin(0.05));
}

TEST_CASE("a counterforce of at most its traction stops a kart's slide") {
  Rig rig;
  rig.start();
  rig.body().velocity = {10, 0, 0};
  rig.step();
  CHECK(rig.body().velocity.x == Approx(10 - rig.vehicle("scout").traction * kTickSeconds));
  rig.run(1);
  CHECK(magnitude(dot(rig.body().velocity, rig.basis().left)) < 0.1F);
}

TEST_CASE("a kart's drift blends in and out, and its wheels show the steering") {
  Rig rig;
  rig.start();
  reach_top_speed(rig);
  rig.inputs[0].steer = 127;
  rig.run(1);
  CHECK(rig.slip() < 4);
  CHECK(rig.body().position.x < -2);
  CHECK(rig.car().wheels.steering_angle == Approx(radians(28)));
  rig.inputs[0].hold(Input::kDrift);
  rig.step(6);
  CHECK(rig.car().handling.drift == Approx(0.4));
  rig.run(1.5F);
  CHECK(rig.slip() > 14);
  rig.inputs[0].buttons = 0;
  rig.step(6);
  CHECK(rig.car().handling.drift == Approx(0.6));
  rig.run(1.5F);
  CHECK(rig.slip() < 4);
}

TEST_CASE("any two of the twelve karts differ by 3% in speed, getaway or cornering") {
  std::vector<Vec3> ends;
  for (const VehicleSpec* kart :
       vehicles_for(game_data().tuning, game_data().tuning.modes.front())) {
    Rig rig({kart->name});
    rig.start();
    reach_top_speed(rig);
    CHECK(rig.speed() == Approx(kart->top_speed).margin(0.05));
    const float sprint = rig.body().position.z;
    rig.inputs[0].steer = 127;
    rig.run(1);
    const Vec3 traits{rig.speed(), sprint, rig.body().spin.y};
    CAPTURE(kart->name);
    for (const Vec3 other : ends) {
      const Vec3 differences =
          times(magnitudes(traits - other), {1 / traits.x, 1 / traits.y, -1 / traits.z});
      CHECK(greater(differences.x, greater(differences.y, differences.z)) > 0.03F);
    }
    ends.push_back(traits);
  }
  CHECK(ends.size() == 12);
}

TEST_CASE("a buggy is pushed by each grounded driven wheel, along that wheel") {
  Rig rig({"buggy"});
  const float full_thrust = rig.vehicle("buggy").acceleration * kTickSeconds;
  SECTION("the front wheels, steered by up to 45 degrees") {
    rig.start();
    rig.inputs[0] = {.steer = 127, .throttle = 127};
    rig.step();
    CHECK(rig.car().wheels.steering_angle == Approx(radians(45)));
    CHECK(rig.body().velocity.z == Approx(full_thrust * cosine(radians(45))));
    CHECK(rig.body().velocity.x == Approx(-full_thrust * sine(radians(45))));
    CHECK(rig.body().spin.y < 0);
  }
  SECTION("one wheel on the left turns it to the right") {
    rig.vehicle("buggy").driven_wheels = 0b0100;
    rig.start();
    rig.inputs[0] = kFlatOut;
    rig.step();
    CHECK(rig.body().velocity.z == Approx(full_thrust));
    CHECK(rig.body().spin.y < 0);
  }
  SECTION("not at all while the driven wheels hang over an edge") {
    rig.add_quad({-5, 5, 40}, {-5, 5, 50}, {5, 5, 50}, {5, 5, 40});
    rig.start();
    rig.place(0, {0, 5, 49.9F});
    rig.inputs[0] = kFlatOut;
    rig.step();
    CHECK(rig.car().wheels.grounded == 0b1100);
    CHECK(rig.body().velocity.z == 0);
  }
}

TEST_CASE("a drifter slides unless the handbrake is held") {
  const auto slip_with = [](std::uint16_t buttons) {
    Rig rig({"drifter"});
    rig.start();
    reach_top_speed(rig);
    rig.inputs[0] = {127, 127, buttons};
    rig.run(2, [&] { REQUIRE(rig.speed() < 30.2F); });
    return rig.slip();
  };
  CHECK(slip_with(0) > 18);
  CHECK(slip_with(Input::kDrift) < 5);
}

TEST_CASE("a drifter's drag eases toward 3 off the throttle, and its thrust has limits") {
  Rig rig({"drifter"});
  rig.start();
  reach_top_speed(rig);
  CHECK(rig.speed() == Approx(30).margin(0.01));
  CHECK(rig.car().handling.drag == 0);

  rig.body().velocity = {35, 0, 1};
  rig.step();
  CHECK(rig.body().velocity.z == Approx(1).margin(0.01));

  rig.place(0, {0, 0, 300}, {0, 0, 30});
  rig.inputs[0] = {};
  float drag = 0;
  rig.run(1, [&] {
    REQUIRE(rig.car().handling.drag == Approx(drag += (3 - drag) * 3 * kTickSeconds));
  });
  CHECK(rig.speed() < 5);
  rig.inputs[0].throttle = -127;
  rig.run(4);
  CHECK(rig.car().handling.drag == 0);
  CHECK(rig.body().velocity.z == Approx(-15).margin(0.01));
}

TEST_CASE("a courier always accelerates, cannot brake, and steers worse at speed") {
  Rig rig({"courier"});
  rig.start();
  rig.inputs[0].throttle = -127;
  rig.run(10);
  CHECK(rig.body().velocity.z == Approx(31).margin(0.01));
  CHECK(turn_rate_at(rig, 8) > 2 * turn_rate_at(rig, 18));
  CHECK(turn_rate_at(rig, 18) > 2 * turn_rate_at(rig, 31));
}

TEST_CASE("a rocket holds its speed, sprints and jumps") {
  Rig rig({"rocket"});
  rig.start();
  rig.run(1);
  CHECK(rig.body().velocity.z == Approx(20));
  rig.inputs[0].hold(Input::kSprint);
  rig.run(1);
  CHECK(rig.body().velocity.z == Approx(32));
  rig.inputs[0].hold(Input::kJump);
  float peak = 0;
  rig.run(3, [&] {
    peak = greater(peak, rig.body().position.y - rig.setup->cars[0].vehicle->ride_height);
  });
  CHECK(peak == Approx(square(9) / (2 * 15)).epsilon(0.1));
  CHECK(rig.count(EventKind::kJump) == 1);
  CHECK(rig.count(EventKind::kLanding) == 1);
}

TEST_CASE("a rocket's heading eases toward the stick, relative to the camera") {
  Rig rig({"rocket"});
  rig.start();
  rig.place(0, {0, 0, 300}, {0, 0, 20});
  SECTION("stick ahead, camera turned a quarter to the left") {
    rig.inputs[0] = {.throttle = 127, .camera_yaw = 0x4000};
    rig.step();
    CHECK(rig.basis().forward.x ==
          Approx(unit(mix(Vec3{0, 0, 1}, Vec3{1, 0, 0}, 5 * kTickSeconds)).x).epsilon(0.01));
    rig.run(2);
    CHECK(rig.body().velocity.x == Approx(20).margin(0.05));
  }
  SECTION("stick right, with the same camera") {
    rig.inputs[0] = {.steer = 127, .camera_yaw = 0x4000};
    rig.run(2);
    CHECK(rig.body().velocity.z == Approx(20).margin(0.05));
  }
  SECTION("straight back does not stall") {
    rig.inputs[0] = {.throttle = -127};
    rig.run(3);
    CHECK(rig.body().velocity.z == Approx(-20).margin(0.05));
  }
}

TEST_CASE("a rocket's rider stays on through a crash and a tumble") {
  Rig rig({"rocket"});
  rig.add_wall({-20, 0, 60}, {20, 0, 70});
  rig.start();
  rig.place(0, {0, 2, 50}, {0, 0, 40});
  rig.body().spin = {9, 0, 12};
  rig.run(4);
  CHECK(rig.basis().up.y > 0.99F);

  CHECK(rig.car().progress.respawns == 0);
}

}  // namespace hookline::test
