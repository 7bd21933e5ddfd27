#include <catch2/catch.hpp>

#include "sim/physics/contacts.hpp"
#include "sim/physics/probes.hpp"
#include "sim/simulation.hpp"
#include "support/races.hpp"
#include "support/shapes.hpp"

namespace hookline::test {
namespace {

// Every face in the region, found without asking any patch to choose.
std::vector<const Face*> all_faces_in(const Scenery& scenery, const Bounds& region, Vec3 centre) {
  NearbyFaces nearby;
  nearby.look(scenery, region, {}, {});
  const std::span faces = nearby.faces({}, [&](const Patch& patch, auto& found) {
    patch.near_box(centre, basis_of({}), {1e3F, 1e3F, 1e3F}, {}, found);
  });
  return {faces.begin(), faces.end()};
}

}  // namespace

TEST_CASE("on a fine mesh, patches spare no face that a probe or a segment meets") {
  const CoursePtr course = course_of(finely_meshed(stage_track("meadow"), 150'000));
  const Scenery& scenery = course->scenery;
  REQUIRE(scenery.patch_count() > 500);
  Random random{3};
  const auto around = [&](float reach) {
    const auto part = [&] { return reach * (static_cast<float>(random.below(2001)) / 1000 - 1); };
    return Vec3{part(), part(), part()};
  };
  int hits = 0;
  std::size_t chosen = 0;
  std::size_t passed_over = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const Vec3 centre = course->track.route[random.below(course->track.route.size())].position +
                        flat(around(9)) + kUp * 0.5F;
    Probes probes{centre, {}, unit(kUp + around(0.6F)), each(1), trial % 2 == 0 ? 0 : 0.4F};
    for (int lane = 0; lane < kLaneCount; ++lane) probes.mounts.set_lane(lane, around(1));
    const Bounds region = Bounds::between(centre, centre).grown({3, 3, 3});
    const std::vector all = all_faces_in(scenery, region, centre);
    NearbyFaces nearby;
    nearby.look(scenery, region, {}, {});
    const std::span few = nearby.faces({}, [&](const Patch& patch, auto& found) {
      patch.near_probes({&probes, 1}, found);
    });
    chosen += few.size();
    passed_over += all.size() - few.size();
    const ProbeHits expected = probe(probes, scenery, all);
    const ProbeHits found = probe(probes, scenery, few);
    REQUIRE_FALSE(any(found.distance != expected.distance));
    hits += any(found.face >= 0) ? 1 : 0;

    const Vec3 end = centre + around(2.5F);
    REQUIRE((scenery.blocker(centre, end, {}) != nullptr) ==
            std::ranges::any_of(all, [&](const Face* face) { return face->cuts(centre, end); }));
  }
  CHECK(hits > 1500);
  CHECK(passed_over > 3 * chosen);
}

TEST_CASE("a fine mesh races like the coarse one, holds wild drivers, and restores exactly") {
  const Track coarse = build_circuit("oval", small_oval());
  const CoursePtr fine = course_of(finely_meshed(coarse, 100'000));
  const Field alone{.cars = 1, .laps = 2, .mechanics_off = kItems | kAbilities};
  CHECK(run_bots(setup_of(fine, alone)).results[0].time_s ==
        Approx(run_bots(setup_of(course_of(coarse), alone)).results[0].time_s).epsilon(0.01));

  const SetupPtr setup = setup_of(fine, {.laps = 10});
  Monkey monkey(setup->seat_count(), 1);
  Simulation simulation(setup);
  RaceState state = starting_state(*setup);
  int touches = 0;
  while (state.clock.tick < 2000) {
    const std::span inputs = monkey.next(0.5F);
    RaceState restored = state;
    simulation.step(state, inputs);
    touches += static_cast<int>(std::ranges::count(simulation.contacts(), kNoCar, &Contact::other));
    for (const Car& car : state.cars) REQUIRE(car.body.position.y > -1);
    if (state.clock.tick % 10 != 0) continue;
    Simulation(setup).step(restored, inputs);
    REQUIRE(hash_of(restored) == hash_of(state));
  }
  CHECK(touches > 100);
}

}  // namespace hookline::test
