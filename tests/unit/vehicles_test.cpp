#include <bit>
#include <catch2/catch.hpp>

#include "math/trig.hpp"
#include "support/arena.hpp"

namespace hookline::test {
namespace {

// Flat out until it goes no faster.
void reach_top_speed(Arena& arena) {
  arena.place(0, {0, 0, 50});
  arena.inputs[0] = kFlatOut;
  arena.run(9);
}

float turn_rate_at(Arena& arena, float speed) {
  arena.start();
  arena.place(0, {0, 0, 300}, {0, 0, speed});
  arena.inputs[0] = {.steer = -127};
  arena.run(0.6F, [&] { arena.body().velocity = unit(flat(arena.body().velocity)) * speed; });
  return arena.body().spin.y;
}

}  // namespace

TEST_CASE("each wheel pushes by strength times its compression, and the chassis floats") {
  const auto name =
      GENERATE(as<std::string>{}, "scout", "wedge", "buggy", "drifter", "courier", "rocket");
  Arena arena({name});
  arena.start();
  arena.place(0, {0, 0.2F, 50});
  arena.run(3, [&] { arena.body().velocity = kUp * arena.body().velocity.y; });
  const VehicleSpec& spec = arena.vehicle(name);
  const float distance = arena.body().position.y + spec.suspension.wheels[0].y;
  const float compression = 1 - distance / spec.suspension.float_distance;
  CHECK(4 * spec.suspension.strength * compression ==
        Approx(spec.mass * arena.track.gravity).epsilon(0.01));
  CHECK(arena.body().position.y > arena.setup->cars[0].vehicle->chassis.half_size.y + 0.1F);
  CHECK(magnitude(arena.body().velocity.y) < 0.001F);
  CHECK(arena.car().wheels.grounded == 0b1111);
  CHECK(arena.car().wheels.travel[0] == Approx(compression * 255).margin(2));
}

TEST_CASE("a probe that misses pushes nothing") {
  Arena arena;
  arena.start();
  arena.place(0, {0, 20, 50});
  arena.run(1);
  CHECK(arena.car().wheels.grounded == 0);
  CHECK(arena.body().velocity.y == Approx(-arena.track.gravity));
}

TEST_CASE("a vehicle may have any number of wheels") {
  const int count = GENERATE(3, 6, 16);
  Arena arena;
  SuspensionSpec& suspension = arena.vehicle("scout").suspension;
  suspension.strength *= 4 / static_cast<float>(count);
  suspension.damping *= 4 / static_cast<float>(count);
  suspension.wheels.clear();
  for (int i = 0; i < count; ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / static_cast<float>(count);
    suspension.wheels.push_back({sine(angle), -0.1F, cosine(angle)});
  }
  arena.start();
  reach_top_speed(arena);
  CHECK(std::popcount(arena.car().wheels.grounded) == count);
  CHECK(arena.speed() == Approx(33).margin(0.1));
}

TEST_CASE("a sphere probe rides a slot that a ray falls into") {
  const auto wheels_grounded = [](float radius) {
    Arena arena({"buggy"});
    arena.vehicle("buggy").suspension.probe_radius = radius;
    arena.add_quad({-5, 5, 40}, {-5, 5, 51.1F}, {5, 5, 51.1F}, {5, 5, 40});
    arena.add_quad({-5, 5, 51.3F}, {-5, 5, 60}, {5, 5, 60}, {5, 5, 51.3F});
    arena.start();
    arena.place(0, {0, 5, 50});
    arena.step();
    return arena.car().wheels.grounded;
  };
  CHECK(wheels_grounded(0) == 0b1100);
  CHECK(wheels_grounded(0.4F) == 0b1111);
}

TEST_CASE("bumps neither launch nor roll a car, and barely move the drifter") {
  const auto highest_rise = [](const std::string& name) {
    Arena arena({name});
    for (int bump = 0; bump < 12; ++bump) {
      const float z = 400 + 9 * static_cast<float>(bump);
      const float x = bump % 2 == 0 ? 0.0F : -5.0F;  // under the left wheels, and then under all
      arena.add_quad({x, 0, z}, {x, 0.12F, z + 0.6F}, {5, 0.12F, z + 0.6F}, {5, 0, z});
      arena.add_quad({x, 0.12F, z + 0.6F}, {x, 0, z + 1.2F}, {5, 0, z + 1.2F},
                     {5, 0.12F, z + 0.6F});
    }
    arena.start();
    arena.place(0, {0, 0, 380}, {0, 0, 28});
    arena.inputs[0] = kFlatOut;
    const float rest = arena.body().position.y;
    float rise = 0;
    arena.run(4, [&] {
      rise = greater(rise, arena.body().position.y - rest);
      REQUIRE(arena.car().wheels.grounded != 0);
      REQUIRE(arena.basis().up.y > cosine(radians(10)));
    });
    return rise;
  };
  CHECK(highest_rise("scout") < 0.12F);
  CHECK(highest_rise("buggy") < 0.12F);
  CHECK(highest_rise("drifter") < 0.8F * highest_rise("scout"));
}

TEST_CASE("a kart pursues the velocity that its input names, with a limited force") {
  Arena arena;
  arena.start();
  const VehicleSpec& spec = arena.vehicle("scout");
  arena.inputs[0] = kFlatOut;
  float before = 0;
  arena.run(6, [&] {
    REQUIRE(arena.speed() - std::exchange(before, arena.speed()) <=
            spec.acceleration * kTickSeconds + 1e-4F);
  });
  CHECK(arena.speed() == Approx(spec.top_speed).margin(0.01));
  arena.inputs[0].throttle = 64;
  arena.run(2);
  CHECK(arena.speed() == Approx(spec.top_speed / 2).margin(0.2));
  arena.inputs[0].throttle = 0;
  before = arena.speed();
  arena.step();
  CHECK(arena.speed() == Approx(before * (1 - spec.drag * kTickSeconds)));
  arena.inputs[0].throttle = -127;
  arena.run(3);
  CHECK(arena.body().velocity.z == Approx(-spec.top_speed * spec.reverse_share).margin(0.05));
}

TEST_CASE("a counterforce of at most its traction stops a kart's slide") {
  Arena arena;
  arena.start();
  arena.body().velocity = {10, 0, 0};
  arena.step();
  CHECK(arena.body().velocity.x == Approx(10 - arena.vehicle("scout").traction * kTickSeconds));
  arena.run(1);
  CHECK(magnitude(dot(arena.body().velocity, arena.basis().left)) < 0.1F);
}

TEST_CASE("a kart's drift blends in and out, and its wheels show the steering") {
  Arena arena;
  arena.start();
  reach_top_speed(arena);
  arena.inputs[0].steer = 127;
  arena.run(1);
  CHECK(arena.slip() < 4);
  CHECK(arena.body().position.x < -2);
  CHECK(arena.car().wheels.steering_angle == Approx(radians(28)));
  arena.inputs[0].hold(Input::kDrift);
  arena.step(6);
  CHECK(arena.car().handling.drift == Approx(0.4));
  arena.run(1.5F);
  CHECK(arena.slip() > 14);
  arena.inputs[0].buttons = 0;
  arena.step(6);
  CHECK(arena.car().handling.drift == Approx(0.6));
  arena.run(1.5F);
  CHECK(arena.slip() < 4);
}

TEST_CASE("any two of the twelve karts differ by 3% in speed, getaway or cornering") {
  std::vector<Vec3> ends;
  for (const VehicleSpec* kart :
       vehicles_for(game_data().tuning, game_data().tuning.modes.front())) {
    Arena arena({kart->name});
    arena.start();
    reach_top_speed(arena);
    CHECK(arena.speed() == Approx(kart->top_speed).margin(0.05));
    const float sprint = arena.body().position.z;
    arena.inputs[0].steer = 127;
    arena.run(1);
    const Vec3 traits{arena.speed(), sprint, arena.body().spin.y};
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
  Arena arena({"buggy"});
  const float full_thrust = arena.vehicle("buggy").acceleration * kTickSeconds;
  SECTION("the front wheels, steered by up to 45 degrees") {
    arena.start();
    arena.inputs[0] = {.steer = 127, .throttle = 127};
    arena.step();
    CHECK(arena.car().wheels.steering_angle == Approx(radians(45)));
    CHECK(arena.body().velocity.z == Approx(full_thrust * cosine(radians(45))));
    CHECK(arena.body().velocity.x == Approx(-full_thrust * sine(radians(45))));
    CHECK(arena.body().spin.y < 0);
  }
  SECTION("one wheel on the left turns it to the right") {
    arena.vehicle("buggy").driven_wheels = 0b0100;
    arena.start();
    arena.inputs[0] = kFlatOut;
    arena.step();
    CHECK(arena.body().velocity.z == Approx(full_thrust));
    CHECK(arena.body().spin.y < 0);
  }
  SECTION("not at all while the driven wheels hang over an edge") {
    arena.add_quad({-5, 5, 40}, {-5, 5, 50}, {5, 5, 50}, {5, 5, 40});
    arena.start();
    arena.place(0, {0, 5, 49.9F});
    arena.inputs[0] = kFlatOut;
    arena.step();
    CHECK(arena.car().wheels.grounded == 0b1100);
    CHECK(arena.body().velocity.z == 0);
  }
}

TEST_CASE("a drifter slides unless the handbrake is held") {
  const auto slip_with = [](std::uint16_t buttons) {
    Arena arena({"drifter"});
    arena.start();
    reach_top_speed(arena);
    arena.inputs[0] = {127, 127, buttons};
    arena.run(2, [&] { REQUIRE(arena.speed() < 30.2F); });
    return arena.slip();
  };
  CHECK(slip_with(0) > 18);
  CHECK(slip_with(Input::kDrift) < 5);
}

TEST_CASE("a drifter's drag eases toward 3 off the throttle, and its thrust has limits") {
  Arena arena({"drifter"});
  arena.start();
  reach_top_speed(arena);
  CHECK(arena.speed() == Approx(30).margin(0.01));
  CHECK(arena.car().handling.drag == 0);

  arena.body().velocity = {35, 0, 1};
  arena.step();
  CHECK(arena.body().velocity.z == Approx(1).margin(0.01));

  arena.place(0, {0, 0, 300}, {0, 0, 30});
  arena.inputs[0] = {};
  float drag = 0;
  arena.run(1, [&] {
    REQUIRE(arena.car().handling.drag == Approx(drag += (3 - drag) * 3 * kTickSeconds));
  });
  CHECK(arena.speed() < 5);
  arena.inputs[0].throttle = -127;
  arena.run(4);
  CHECK(arena.car().handling.drag == 0);
  CHECK(arena.body().velocity.z == Approx(-15).margin(0.01));
}

TEST_CASE("a courier always accelerates, cannot brake, and steers worse at speed") {
  Arena arena({"courier"});
  arena.start();
  arena.inputs[0].throttle = -127;
  arena.run(10);
  CHECK(arena.body().velocity.z == Approx(31).margin(0.01));
  CHECK(turn_rate_at(arena, 8) > 2 * turn_rate_at(arena, 18));
  CHECK(turn_rate_at(arena, 18) > 2 * turn_rate_at(arena, 31));
}

TEST_CASE("a rocket holds its speed, sprints and jumps") {
  Arena arena({"rocket"});
  arena.start();
  arena.run(1);
  CHECK(arena.body().velocity.z == Approx(20));
  arena.inputs[0].hold(Input::kSprint);
  arena.run(1);
  CHECK(arena.body().velocity.z == Approx(32));
  arena.inputs[0].hold(Input::kJump);
  float peak = 0;
  arena.run(3, [&] {
    peak = greater(peak, arena.body().position.y - arena.setup->cars[0].vehicle->ride_height);
  });
  CHECK(peak == Approx(square(9) / (2 * 15)).epsilon(0.1));
  CHECK(arena.count(EventKind::kJump) == 1);
  CHECK(arena.count(EventKind::kLanding) == 1);
}

TEST_CASE("a rocket's heading eases toward the stick, relative to the camera") {
  Arena arena({"rocket"});
  arena.start();
  arena.place(0, {0, 0, 300}, {0, 0, 20});
  SECTION("stick ahead, camera turned a quarter to the left") {
    arena.inputs[0] = {.throttle = 127, .camera_yaw = 0x4000};
    arena.step();
    CHECK(arena.basis().forward.x ==
          Approx(unit(mix(Vec3{0, 0, 1}, Vec3{1, 0, 0}, 5 * kTickSeconds)).x).epsilon(0.01));
    arena.run(2);
    CHECK(arena.body().velocity.x == Approx(20).margin(0.05));
  }
  SECTION("stick right, with the same camera") {
    arena.inputs[0] = {.steer = 127, .camera_yaw = 0x4000};
    arena.run(2);
    CHECK(arena.body().velocity.z == Approx(20).margin(0.05));
  }
  SECTION("straight back does not stall") {
    arena.inputs[0] = {.throttle = -127};
    arena.run(3);
    CHECK(arena.body().velocity.z == Approx(-20).margin(0.05));
  }
}

TEST_CASE("a rocket's rider stays on through a crash and a tumble") {
  Arena arena({"rocket"});
  arena.add_wall({-20, 0, 60}, {20, 0, 70});
  arena.start();
  arena.place(0, {0, 2, 50}, {0, 0, 40});
  arena.body().spin = {9, 0, 12};
  arena.run(4);
  CHECK(arena.basis().up.y > 0.99F);

  CHECK(arena.car().progress.respawns == 0);
}

}  // namespace hookline::test
