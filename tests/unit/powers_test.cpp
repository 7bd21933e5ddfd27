#include <catch2/catch.hpp>
#include <map>

#include "sim/powers/effects.hpp"
#include "support/rig.hpp"

namespace hookline::test {
namespace {

// Three karts flat out in a line, 20 m apart, with car 0 last.
Rig convoy() {
  Rig rig({"scout", "scout", "scout"});
  rig.start();
  for (std::size_t car = 0; car < 3; ++car) {
    rig.place(car, {0, 0, 100 + 20 * static_cast<float>(car)}, {0, 0, 33});
    rig.inputs[car] = kFlatOut;
  }
  rig.step();
  return rig;
}

void use(Rig& rig, std::size_t car, std::string_view item) {
  rig.give(car, item);
  rig.inputs[car].hold(Input::kItem);
  rig.step();
  rig.inputs[car].buttons &= Input::kDrift;
  REQUIRE(rig.car(car).powers.item == kNoPower);
}

std::vector<int> cars_hit(const Rig& rig) {
  std::vector<int> cars;
  for (const Event& event : rig.events) {
    if (event.kind == EventKind::kPowerHit) cars.push_back(event.car);
  }
  return cars;
}

}  // namespace

TEST_CASE("an item box gives one item, goes away and comes back") {
  Rig rig({"scout", "scout"});
  rig.track.item_boxes.push_back({0, 0.8F, 300});
  rig.start();
  rig.place(0, {0, 0, 299}, {0, 0, 30});
  rig.step();
  CHECK(rig.car(0).powers.item != kNoPower);
  rig.run(0.5F);
  rig.place(1, {0, 0, 300});
  rig.run(0.9F);
  CHECK(rig.car(1).powers.item == kNoPower);
  rig.run(0.2F);
  CHECK(rig.car(1).powers.item != kNoPower);
}

TEST_CASE("items are drawn from the seed, weighted by position") {
  const auto draws = [](std::size_t car, std::uint64_t seed) {
    Rig rig({"scout", "scout"});
    rig.options.seed = seed;
    rig.track.item_boxes = {{0, 0.8F, 400}, {0, 0.8F, 300}};
    rig.tuning.pickups.box_return = 0;
    rig.start();
    rig.place(0, {0, 0, 400});
    rig.place(1, {0, 0, 300});
    std::map<std::string, int> counts;
    rig.run(50, [&] {
      ++counts[rig.tuning.powers.at(std::exchange(rig.car(car).powers.item, kNoPower)).name];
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
  Rig rig = convoy();
  if (GENERATE(false, true)) rig.inputs[0].hold(Input::kDrift);
  rig.place(0, {50, 0, 100}, {0, 0, 33});
  use(rig, 0, "turbo");
  rig.run(1.5F);
  CHECK(rig.speed() == Approx(33 * 1.35).margin(0.1));
  CHECK(rig.count(EventKind::kBoost) == 1);
  rig.run(3);
  CHECK(rig.speed() == Approx(33).margin(0.1));
  rig.place(1, {0, 0, 100}, {0, 0, 33});
  rig.step();
  use(rig, 1, "storm");
  rig.run(0.45F);
  CHECK(rig.speed() == Approx(33).margin(0.1));
  rig.run(1.5F);
  CHECK(rig.speed() == Approx(33 * 0.8).margin(0.1));
}

TEST_CASE("glue tightens a turn, and oil widens it") {
  const auto turn_after = [](std::string_view item) {
    Rig rig = convoy();
    if (!item.empty()) use(rig, item == "oil" ? 1 : 0, item);
    rig.run(0.7F);
    rig.inputs[0].steer = -127;
    rig.run(0.8F);
    return rig.body().spin.y;
  };
  CHECK(turn_after("glue") == Approx(1.5 * turn_after("")).epsilon(0.05));
  CHECK(turn_after("oil") == Approx(0.6 * turn_after("")).epsilon(0.05));
}

TEST_CASE("a bolt spins the first car in its path, unless that is shielded") {
  Rig rig = convoy();
  const bool is_shielded = GENERATE(false, true);
  if (is_shielded) use(rig, 1, "shield");
  use(rig, 0, "bolt");
  bool faced_backwards = false;
  rig.run(1.45F, [&] { faced_backwards = faced_backwards || rig.basis(1).forward.z < -0.9F; });
  CHECK(faced_backwards != is_shielded);
  CHECK(cars_hit(rig) == (is_shielded ? std::vector<int>{} : std::vector{1}));
  CHECK(rig.count(EventKind::kShielded) == (is_shielded ? 1 : 0));
  CHECK(rig.state.projectiles.empty());
}

TEST_CASE("a homing missile finds a car that a bolt misses") {
  const auto hits_with = [](std::string_view item) {
    Rig rig = convoy();
    rig.place(1, {8, 0, 125}, {0, 0, 33});
    rig.place(2, {-50, 0, 400});
    use(rig, 0, item);
    rig.run(3);
    return cars_hit(rig);
  };
  CHECK(hits_with("bolt").empty());
  CHECK(hits_with("seeker") == std::vector{1});
  CHECK(hits_with("frost") == std::vector{1});
}

TEST_CASE("a wall stops a missile") {
  Rig rig;
  for (RoutePoint& point : rig.track.route) point.lane = {-3, 3};
  rig.add_wall({5, 0, 290}, {5, 0, 330});
  rig.start();
  rig.place(0, {0, 0, 300}, {0.1F, 0, 0.1F});
  use(rig, 0, "bolt");
  CHECK(rig.run_until(0.2F, [&] { return rig.state.projectiles.empty(); }));
}

TEST_CASE("a trap waits behind its owner for the next car, or until it is too old") {
  Rig rig = convoy();
  use(rig, 2, "mine");
  use(rig, 0, "mine");
  rig.run(1);
  CHECK(cars_hit(rig) == std::vector{1});
  CHECK(rig.state.projectiles.size() == 1);
  rig.run(25);
  CHECK(rig.state.projectiles.empty());
}

TEST_CASE("a pulse shoves the cars near it, and ballast finds the leader") {
  Rig rig = convoy();
  rig.place(1, {5, 0, 100.5F}, {0, 0, 33});
  use(rig, 0, "pulse");
  CHECK(rig.body(1).velocity.x > 5);
  rig.step();
  use(rig, 0, "ballast");
  CHECK(cars_hit(rig) == std::vector{1, 2});
}

TEST_CASE("a juggernaut barges through") {
  const auto speed_after_crash = [](bool is_juggernaut) {
    Rig rig = convoy();
    rig.place(1, {0, 0, 106});
    rig.inputs[1] = {};
    if (is_juggernaut) use(rig, 0, "juggernaut");
    REQUIRE(rig.run_until(1, [&] { return rig.count(EventKind::kCrash) > 0; }));
    rig.step(2);
    return rig.speed();
  };
  CHECK(speed_after_crash(true) > speed_after_crash(false) + 8);
}

TEST_CASE("drifting, and only drifting, charges the player's chosen ability") {
  const std::string ability = GENERATE("boost", "guard", "shockwave");
  Rig rig({"scout", "scout"});
  rig.options.entrants[0].ability = ability;
  rig.start();
  rig.place(0, {0, 0, 600}, {0, 0, 33});
  rig.inputs[0] = {127, 127, Input::kAbility};
  rig.run(4);
  CHECK(rig.car().powers.charge == 0);
  CHECK(rig.count(EventKind::kPowerUsed) == 0);
  rig.inputs[0].buttons = Input::kDrift;
  REQUIRE(rig.run_until(8, [&] { return rig.car().powers.charge == 1; }));
  rig.place(1, flat(rig.body().position) + rig.basis().left * 8);
  rig.inputs[0].hold(Input::kAbility);
  rig.step();
  const Modifiers own = modifiers_of(rig.tuning, rig.car().powers);
  CHECK(rig.car().powers.charge == 0);
  CHECK((own.speed > 1) == (ability == "boost"));
  CHECK(own.shielded == (ability == "guard"));
  CHECK((rig.speed(1) > 3) == (ability == "shockwave"));
}

}  // namespace hookline::test
