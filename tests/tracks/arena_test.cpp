#include <catch2/catch.hpp>

#include "catalog/catalog.hpp"
#include "support/races.hpp"
#include "support/scratch.hpp"
#include "tracks/gltf_writer.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

constexpr const char* kYard =
    "floors = [{ outline = [[-40, -40], [40, -40], [40, 40], [-40, 40]] }]\n"
    "spawns = [{ at = [0, -30] }, { at = [0, 30] }]\n";
constexpr const char* kLoop =
    "points = [{ name = 'a', at = [0, 0] }, { at = [300, 0], radius = 30 }, "
    "{ at = [0, 200], radius = 30 }, { at = [-200, 0], radius = 30 }]\n";

// With a mode in which bots look for the zone `exit`.
Venue venue_from(const std::string& name, const std::string& contents) {
  const Scratch scratch;
  scratch.write("seek.lua", R"(mode.layout = "arena"
    mode.zones = { "exit" }
    function on.think(car) car:drive_to(race:zone("exit")) end
    function on.enter(car) car:finish() end)");
  scratch.write("seek.toml",
                "[mode.seek]\nscript = 'seek.lua'\nvehicles = 'kart'\ntime_limit = 100");
  const Catalog catalog({scratch.folder()});
  return catalog.venue(scratch.write(name, contents));
}

void check_bots_find_the_exit(const Venue& venue) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    for (const Result& result :
         run_bots(setup_of(venue.course, {"seek", 2, Difficulty::kHard, seed})).results) {
      CAPTURE(seed);
      CHECK(result.time_s < 60);
      CHECK(result.respawns == 0);
    }
  }
}

}  // namespace

TEST_CASE("bots find their way through an arena's walls, and along a floor without any") {
  check_bots_find_the_exit(venue_from("maze.toml", std::string(kYard) + R"(
    obstacles = [{ at = [-10, 15], size = [60, 3, 2] }, { at = [10, -10], size = [60, 3, 2] }]
    zones = [{ name = "exit", at = [30, -30], size = [8, 4, 8] }])"));
  check_bots_find_the_exit(venue_from("ledge.toml", R"(
    floors = [{ walls = false, outline = [
      [0, 0], [90, 0], [90, 70], [0, 70], [0, 52], [72, 52], [72, 18], [0, 18]] }]
    spawns = [{ at = [8, 9], turn = -90 }, { at = [20, 9], turn = -90 }]
    zones = [{ name = "exit", at = [20, 61], size = [8, 4, 18] }])"));
}

TEST_CASE("a model with spawn points and no route is an arena, for the modes that need one") {
  GltfWriter model;
  model.box("Floor", {0, -1, 0}, {100, 1, 100});
  model.box("Wall", {0, 0, 0}, {60, 4, 2});
  model.empty("Spawn.001", {-5, 0, 20});
  model.empty("spawn.002", {5, 0, 20});
  model.add("nodes", R"("name":"zone_exit","translation":[0,2,-20],"scale":[5,2,5])");
  const Venue venue = venue_from("yard.glb", model.glb());
  CHECK(venue.modes == std::vector<std::string>{"battle", "seek"});
  check_bots_find_the_exit(venue);
  CHECK_THROWS_WITH(setup_of(venue.course, {"race", 2}), Contains("arena"));
  CHECK_THROWS_WITH(setup_of(venue.course, {"football", 2}), Contains("centre"));
}

TEST_CASE("no key of a stage is accepted and then ignored") {
  const auto [base, more, message] = GENERATE(table<std::string, std::string, std::string>({
      {kLoop, "sections = [{ point = 'a', length = 20, offset = 3 }]",
       "\"offset\" is not a known key"},
      {kLoop, "jumps = [{ point = 'a', ahead = 90, gap = 4, height = 3 }]", "\"height\" is not"},
      {kLoop, "drift_zones = [{ point = 'a', length = 40, offset = 3 }]", "\"offset\" is not"},
      {kLoop, "item_boxes = [{ point = 'a', count = 3, offset = 3 }]", "only for one alone"},
      {kLoop, "movers = [{ size = [1, 1, 1], path = [{ point = 'a' }], speed = 3 }]",
       "\"speed\" is not"},
      {kLoop, "posts = [{ at = [0, 0] }]", "\"posts\" is not"},
      {kLoop, "pads = [{ point = 'a', effect = 'cake' }]", "cake"},
      {kYard, "width = 10", "\"width\" is not"},
      {kYard, "pads = [{ point = 'a' }]", "give `at`"},
      {kYard, "ramps = [{ at = [0, 0], size = [4, 9, 4] }]", "42"},
  }));
  CHECK_THROWS_WITH(venue_from("own.toml", base + more), Contains("own.toml") && Contains(message));
}

TEST_CASE("an arena that cannot be built is refused with the place") {
  CHECK_THROWS_WITH(
      venue_from("own.toml", "floors = [{ outline = [[0, 0], [9, 9], [9, 0], [0, 9]] }]"),
      Contains("own.toml:1") && Contains("crosses itself"));
  CHECK_THROWS_WITH(venue_from("own.toml",
                               "floors = [{ outline = [[0, 0], [9, 9], [9, 0]] }]\n"
                               "spawns = [{ at = [50, 0] }]"),
                    Contains("own.toml:2") && Contains("no ground"));
}

TEST_CASE("a road that is too steep is refused as that") {
  GltfWriter model;
  Track road{.surfaces = {{"road"}}};
  for (const Vec3 middle : {Vec3{}, Vec3{0, 0, 80}, Vec3{0, 40, 100}, Vec3{0, 40, 180}}) {
    const auto last = static_cast<std::uint32_t>(road.vertices.size());
    road.vertices.insert(road.vertices.end(), {middle - Vec3{8, 0, 0}, middle + Vec3{8, 0, 0}});
    if (last == 0) continue;
    road.triangles.push_back({{last - 2, last, last + 1}});
    road.triangles.push_back({{last - 2, last + 1, last - 1}});
  }
  model.solid("Road", road);
  model.empty("route.001", {0, 0, 5});
  model.empty("route.002", {0, 0, 80});
  model.empty("route.003", {0, 40, 100});
  model.empty("route.004", {0, 40, 175});
  model.empty("start", {0, 0, 50});
  model.empty("finish", {0, 40, 160});
  CHECK_THROWS_WITH(venue_from("wall.glb", model.glb()), Contains("steep") && Contains("42"));
}

}  // namespace hookline::test
