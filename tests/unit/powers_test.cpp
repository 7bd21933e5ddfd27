#include <catch2/catch.hpp>
#include <map>

#include "sim/powers/effects.hpp"
#include "support/arena.hpp"

namespace hookline::test {
namespace {

// Three karts flat out in a line, 20 m apart, with car 0 last.
Arena convoy() {
  Arena arena({"scout", "scout", "scout"});
  arena.start();
  for (std::size_t car = 0; car < 3; ++car) {
    arena.place(car, {0, 0, 100 + 20 * static_cast<float>(car)}, {0, 0, 33});
    arena.inputs[car] = kFlatOut;
  }
  arena.step();
  return arena;
}

void use(Arena& arena, std::size_t car, std::string_view item) {
  arena.give(car, item);
  arena.inputs[car].hold(Input::kItem);
  arena.step();
  arena.inputs[car].buttons &= Input::kDrift;
  REQUIRE(arena.car(car).powers.item == kNoPower);
}

std::vector<int> cars_hit(const Arena& arena) {
  std::vector<int> cars;
  for (const Event& event : arena.events) {
    if (event.kind == EventKind::kPowerHit) cars.push_back(event.car);
  }
  return cars;
}

}  // namespace

TEST_CASE("an item box gives one item, goes away and comes back") {
  Arena arena({"scout", "scout"});
  arena.track.item_boxes.push_back({0, 0.8F, 300});
  arena.start();
  arena.place(0, {0, 0, 299}, {0, 0, 30});
  arena.step();
  CHECK(arena.car(0).powers.item != kNoPower);
  arena.run(0.5F);
  arena.place(1, {0, 0, 300});
  arena.run(0.9F);
  CHECK(arena.car(1).powers.item == kNoPower);
  arena.run(0.2F);
  CHECK(arena.car(1).powers.item != kNoPower);
}

TEST_CASE("items are drawn from the seed, weighted by position") {
  const auto draws = [](std::size_t car, std::uint64_t seed) {
    Arena arena({"scout", "scout"});
    arena.options.seed = seed;
    arena.track.item_boxes = {{0, 0.8F, 400}, {0, 0.8F, 300}};
    arena.tuning.pickups.box_return = 0;
    arena.start();
    arena.place(0, {0, 0, 400});
    arena.place(1, {0, 0, 300});
    std::map<std::string, int> counts;
    arena.run(50, [&] {
      ++counts[arena.tuning.powers.at(std::exchange(arena.car(car).powers.item, kNoPower)).name];
    });
    return counts;
  };
  auto first = draws(0, 1);
  auto last = draws(1, 1);
  CHECK(first == draws(0, 1));
  CHECK(first != draws(0, 2));
  CHECK(first["mine"] == Approx(3000 * 4 / 18.0).epsilon(0.15));
  CHECK(first["juggernaut"] == 0);
  CHECK(last["juggernaut"] == Approx(3000 * 5 / 20.0).epsilon(0.15));
  CHECK(last["mine"] == 0);
  CHECK(last["boost"] == 0);
}

TEST_CASE("buffs and debuffs scale a kart's stats, drifting or not, and wear off") {
  Arena arena = convoy();
  if (GENERATE(false, true)) arena.inputs[0].hold(Input::kDrift);
  arena.place(0, {50, 0, 100}, {0, 0, 33});
  use(arena, 0, "turbo");
  arena.run(1.5F);
  CHECK(arena.speed() == Approx(33 * 1.35).margin(0.1));
  CHECK(arena.count(EventKind::kBoost) == 1);
  arena.run(3);
  CHECK(arena.speed() == Approx(33).margin(0.1));
  arena.place(1, {0, 0, 100}, {0, 0, 33});
  arena.step();
  use(arena, 1, "storm");
  arena.run(0.45F);
  CHECK(arena.speed() == Approx(33).margin(0.1));
  arena.run(1.5F);
  CHECK(arena.speed() == Approx(33 * 0.8).margin(0.1));
}

TEST_CASE("glue tightens a turn, and oil widens it") {
  const auto turn_after = [](std::string_view item) {
    Arena arena = convoy();
    if (!item.empty()) use(arena, item == "oil" ? 1 : 0, item);
    arena.run(0.7F);
    arena.inputs[0].steer = -127;
    arena.run(0.8F);
    return arena.body().spin.y;
  };
  CHECK(turn_after("glue") == Approx(1.5 * turn_after("")).epsilon(0.05));
  CHECK(turn_after("oil") == Approx(0.6 * turn_after("")).epsilon(0.05));
}

TEST_CASE("a bolt spins the first car in its path, unless that is shielded") {
  Arena arena = convoy();
  const bool is_shielded = GENERATE(false, true);
  if (is_shielded) use(arena, 1, "shield");
  use(arena, 0, "bolt");
  bool faced_backwards = false;
  arena.run(1.45F, [&] { faced_backwards = faced_backwards || arena.basis(1).forward.z < -0.9F; });
  CHECK(faced_backwards != is_shielded);
  CHECK(cars_hit(arena) == (is_shielded ? std::vector<int>{} : std::vector{1}));
  CHECK(arena.count(EventKind::kShielded) == (is_shielded ? 1 : 0));
  CHECK(arena.state.projectiles.empty());
}

TEST_CASE("a homing missile finds a car that a bolt misses") {
  const auto hits_with = [](std::string_view item) {
    Arena arena = convoy();
    arena.place(1, {8, 0, 125}, {0, 0, 33});
    arena.place(2, {-50, 0, 400});
    use(arena, 0, item);
    arena.run(3);
    return cars_hit(arena);
  };
  CHECK(hits_with("bolt").empty());
  CHECK(hits_with("seeker") == std::vector{1});
  CHECK(hits_with("frost") == std::vector{1});
}

TEST_CASE("a wall stops a missile") {
  Arena arena;
  for (RoutePoint& point : arena.track.route) point.lane = {-3, 3};
  arena.add_wall({5, 0, 290}, {5, 0, 330});
  arena.start();
  arena.place(0, {0, 0, 300}, {0.1F, 0, 0.1F});
  use(arena, 0, "bolt");
  CHECK(arena.run_until(0.2F, [&] { return arena.state.projectiles.empty(); }));
}

TEST_CASE("a trap waits behind its owner for the next car, or until it is too old") {
  Arena arena = convoy();
  use(arena, 2, "mine");
  use(arena, 0, "mine");
  arena.run(1);
  CHECK(cars_hit(arena) == std::vector{1});
  CHECK(arena.state.projectiles.size() == 1);
  arena.run(25);
  CHECK(arena.state.projectiles.empty());
}

TEST_CASE("a pulse shoves the cars near it, and ballast finds the leader") {
  Arena arena = convoy();
  arena.place(1, {5, 0, 100.5F}, {0, 0, 33});
  use(arena, 0, "pulse");
  CHECK(arena.body(1).velocity.x > 5);
  arena.step();
  use(arena, 0, "ballast");
  CHECK(cars_hit(arena) == std::vector{1, 2});
}

TEST_CASE("a juggernaut barges through") {
  const auto speed_after_crash = [](bool is_juggernaut) {
    Arena arena = convoy();
    arena.place(1, {0, 0, 106});
    arena.inputs[1] = {};
    if (is_juggernaut) use(arena, 0, "juggernaut");
    REQUIRE(arena.run_until(1, [&] { return arena.count(EventKind::kCrash) > 0; }));
    arena.step(2);
    return arena.speed();
  };
  CHECK(speed_after_crash(true) > speed_after_crash(false) + 8);
}

TEST_CASE("drifting, and only drifting, charges the player's chosen ability") {
  const std::string ability = GENERATE("boost", "guard", "shockwave");
  Arena arena({"scout", "scout"});
  arena.options.entrants[0].ability = ability;
  arena.start();
  arena.place(0, {0, 0, 600}, {0, 0, 33});
  arena.inputs[0] = {127, 127, Input::kAbility};
  arena.run(4);
  CHECK(arena.car().powers.charge == 0);
  CHECK(arena.count(EventKind::kPowerUsed) == 0);
  arena.inputs[0].buttons = Input::kDrift;
  REQUIRE(arena.run_until(8, [&] { return arena.car().powers.charge == 1; }));
  arena.place(1, flat(arena.body().position) + arena.basis().left * 8);
  arena.inputs[0].hold(Input::kAbility);
  arena.step();
  const Modifiers own = modifiers_of(arena.tuning, arena.car().powers);
  CHECK(arena.car().powers.charge == 0);
  CHECK((own.speed > 1) == (ability == "boost"));
  CHECK(own.shielded == (ability == "guard"));
  CHECK((arena.speed(1) > 3) == (ability == "shockwave"));
}

}  // namespace hookline::test
