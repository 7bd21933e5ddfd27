#include <catch2/catch.hpp>

#include "base/named.hpp"
#include "catalog/catalog.hpp"
#include "support/process.hpp"
#include "support/races.hpp"
#include "support/shapes.hpp"
#include "support/text.hpp"
#include "toml/tuning_file.hpp"
#include "track/mechanics.hpp"
#include "tracks/gltf_writer.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

const Catalog& built_in() {
  static const Catalog catalog;
  return catalog;
}

CoursePtr course_from(const GltfWriter& writer, float scale = 1) {
  return built_in().venue(Scratch().write("m.glb", writer.glb()), scale).course;
}

// Returns the number of respawns.
int check_all_finish(const CoursePtr& course, const Field& field) {
  int respawns = 0;
  for (const Result& result : run_bots(setup_of(course, field)).results) {
    CAPTURE(course->track.name, field.seed, result.name);
    CHECK(result.finished);
    respawns += result.respawns;
  }
  return respawns;
}

// A loop of 10 m tiles, with a move to the next for each letter. Unturned, a straight runs north to
// south, and a corner joins west and south.
std::string tile_loop(std::string_view moves) {
  constexpr std::string_view kCompass = "ENWS";
  std::string toml = "pieces = [\n";
  int east = 0;
  int north = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const std::size_t out = kCompass.find(moves[i]);
    const std::size_t in = (kCompass.find(moves[(i + moves.size() - 1) % moves.size()]) + 2) % 4;
    const bool is_straight = in % 2 == out % 2;
    const std::size_t quarters = is_straight ? (out + 1) % 2 : ((in + 1) % 4 == out ? in : out) + 2;
    toml += text("{ model = 'kit/track-", is_straight ? "straight" : "corner", ".glb', at = [",
                 east, ", ", north, "], turn = ", quarters % 4 * 90, ", name = 'p", i, "' },\n");
    east += std::array{10, 0, -10, 0}[out];
    north += std::array{0, 10, 0, -10}[out];
  }
  return toml + "]\n";
}

constexpr std::string_view kLoopWithABend = "NNNEEESEEESSSSWWWWWWNN";

// A content folder with a kit of two tiles and a truck.
struct Workshop {
  Workshop() {
    for (const bool is_corner : {false, true}) write_tile(is_corner, tile(is_corner));
    scratch.write("truck.glb", small_truck().glb());
    scratch.write("cars.toml", "[vehicle.truck]\nbased_on = 'scout'\nhull_model = 'truck.glb'\n");
  }

  static GltfWriter tile(bool is_corner) {
    GltfWriter writer;
    writer.box("Floor", {0, -0.2F, 0}, {10, 0.2F, 10});
    writer.box("Wall", {4.75F, 0, 0}, {0.5F, 1, 10});
    if (is_corner) writer.box("Wall", {0, 0, -4.75F}, {10, 1, 0.5F});
    writer.box("Wall", {-4.75F, 0, is_corner ? 4.75F : 0}, {0.5F, 1, is_corner ? 0.5F : 10});
    return writer;
  }
  void write_tile(bool is_corner, const GltfWriter& writer) const {
    scratch.write(is_corner ? "kit/track-corner.glb" : "kit/track-straight.glb", writer.glb());
  }
  std::string stage(const std::string& toml) const {
    return scratch.write("stages/loop.toml", replaced(toml, "'kit/", "'../kit/"));
  }

  Scratch scratch;
};

// A slab with a wall round it and an island in it, driven anticlockwise from the south straight.
GltfWriter walled_yard(bool has_route = true) {
  GltfWriter writer;
  writer.box("Floor", {0, 2, 0}, {140, 1, 140});
  writer.box("Island", {0, 3, 0}, {100, 2, 100});
  for (const float side : {-70.0F, 70.0F}) {
    writer.box("Wall", {side, 3, 0}, {4, 2, 140});
    writer.box("Wall", {0, 3, side}, {140, 2, 4});
  }
  const std::vector<Vec3> route{{0, 3, 60},    {45, 3, 60},   {60, 3, 60},  {60, 3, 45},
                                {60, 3, -45},  {60, 3, -60},  {45, 3, -60}, {-45, 3, -60},
                                {-60, 3, -60}, {-60, 3, -45}, {-60, 3, 45}, {-60, 3, 60},
                                {-45, 3, 60}};
  for (std::size_t i = route.size(); has_route && i-- > 0;) {
    writer.empty(text("route_", i), route[i]);
  }
  return writer;
}

}  // namespace

TEST_CASE("the road of an exported stage is measured as it was built, and bots get round it") {
  const Track built =
      GENERATE(stage_track("meadow"), build_circuit("eight", awkward_shapes()[2].centre_line));
  const CoursePtr course = course_from(export_track(built, 2));
  const Route original(built);
  CHECK(course->route.lap_length() == Approx(original.lap_length()).epsilon(0.01));
  std::uint16_t flags = 0;
  for (const RoutePoint& point : course->track.route) {
    flags |= point.flags;
    const std::uint16_t index = original.nearest(point.position);
    const RouteNode& node = original[index];
    const bool is_plain =
        (node.flags | original[node.next].flags | original[node.previous].flags) == 0;
    if (!is_plain || node.twin != kNone) continue;
    CAPTURE(built.name, index);
    REQUIRE(magnitude(original.position_at(index, point.position).height) < 0.3F);
    REQUIRE(point.road.width() == Approx(node.road.width()).margin(1.5));
    REQUIRE(point.edge.width() == Approx(node.edge.width()).margin(1.5));
    REQUIRE(point.left.y == Approx(node.left.y).margin(0.04));
  }
  constexpr int kJump = RoutePoint::kGap | RoutePoint::kRamp;
  CHECK((flags & kJump) == (built.name == "meadow" ? kJump : 0));
  CHECK(check_all_finish(course, {.laps = 1}) <= 2);
}

TEST_CASE("named nodes mark the grid, anchors, rails and item boxes") {
  GltfWriter writer = walled_yard();
  writer.empty("Grid.001", {60, 4, 0});
  writer.empty("Grid", {63, 3, -6});
  writer.empty("Anchor_tower", {48, 9, -48});
  writer.empty("anchor overhead", {0, 12, -60});
  writer.empty("ItemBox_low", {10, 3, -60});
  writer.empty("item_box", {20, 6, -60});
  writer.empty("start_light", {0, 9, 0});
  writer.box("rail", {0, 5, 0}, {1, 1, 1});
  writer.box("Cloud decor", {60, 3, 20}, {30, 5, 1});
  for (const int point : {0, 1, 2}) {
    const auto z = static_cast<float>(10 * point);
    writer.empty(point == 0 ? "Rail_1" : text("Rail_1.00", point), {-55, 3.5F, z});
    writer.empty(text("rail-outer-", 9 + point), {-65, 3.5F, z});
  }
  const CoursePtr course = course_from(writer);
  const Track& track = course->track;
  CHECK(length(track.route[0].position - Vec3{60, 3, -10}) < 2.1F);
  CHECK(track.route[0].edge.right == Approx(-8).margin(0.3));
  CHECK(track.route[0].edge.left == Approx(10).margin(0.3));
  REQUIRE(track.grid.size() == 2);
  CHECK(length(track.grid[0].position - Vec3{63, 3, -6}) < 0.01F);
  CHECK(length(track.grid[1].position - Vec3{60, 3, 0}) < 0.01F);
  CHECK(basis_of(track.grid[0].orientation).forward.z == Approx(-1));
  REQUIRE(track.anchors.size() == 2);
  CHECK(track.anchors[0].kind == Anchor::kOverhead);
  CHECK(track.anchors[1].position == Vec3{48, 9, -48});
  REQUIRE(track.item_boxes.size() == 2);
  CHECK(track.item_boxes[0] == Vec3{20, 6, -60});
  CHECK(length(track.item_boxes[1] - Vec3{10, 3.8F, -60}) < 0.01F);
  REQUIRE(track.rails.size() == 2);
  CHECK(track.rails[0].points.front() == Vec3{-55, 3.5F, 0});
  CHECK(track.rails[1].points.back() == Vec3{-65, 3.5F, 20});
  CHECK(track.mechanics == (kGrapple | kRails));
  check_all_finish(course, {.cars = 2, .laps = 2});
}

TEST_CASE("start and finish nodes make an open road") {
  GltfWriter writer = walled_yard();
  writer.empty("Start", {40, 3, 60});
  writer.empty("Finish", {-60, 3, 0});
  const CoursePtr course = course_from(writer);
  CHECK_FALSE(course->track.closed);
  CHECK(length(course->route[course->track.checkpoints.back()].position - Vec3{-60, 3, 0}) < 2.1F);
  check_all_finish(course, {.cars = 4});
}

TEST_CASE("a model that makes no track is refused with the node and the cause") {
  const auto refusal_with = [](const std::string& name, Vec3 place, const std::string& message) {
    GltfWriter writer = walled_yard();
    writer.empty("grid", {0, 3, 60});
    writer.empty(name, place);
    CHECK_THROWS_WITH(course_from(writer), Contains("m.glb: ") && Contains(message));
  };
  refusal_with("route_6.5", {0, 3, -30}, "the route runs into a wall here");
  refusal_with("Route.004", {60, 3, 0}, R"("route_4" and "Route.004" have the same number)");
  refusal_with("grid.1", {0, 3, 30}, R"("grid.1": a car cannot start here, off the road)");
  refusal_with("grid.1", {1, 3, 61}, R"("grid.1": cars on the grid need 2 m)");
  refusal_with("start", {-20, 3, 60}, R"("grid": the grid must be behind the start line)");
  refusal_with("rail", {0, 3, 60}, R"("rail": a rail needs two nodes or more)");
  refusal_with("anchor", {30'000, 0, 0}, R"("anchor" reaches more than 20000 m)");
  CHECK_THROWS_WITH(course_from(walled_yard(false)), Contains("m.glb: there is no route"));
  CHECK_THROWS_WITH(built_in().venue("m.FBX"), "m.FBX: export this model as a .glb or .gltf file");
  GltfWriter astray = walled_yard(false);
  for (const int i : {1, 2, 3}) {
    astray.empty(text("route", i), {static_cast<float>(200 * i), 0, i == 2 ? 100.0F : 0});
  }
  CHECK_THROWS_WITH(course_from(astray), Contains("there is no ground under the route"));
}

TEST_CASE_METHOD(Workshop, "kit pieces make a circuit, through their middles or their own nodes") {
  const std::string file =
      stage("scale = 2\nitem_boxes = [{ point = 'p1', count = 3 }]\n" + tile_loop(kLoopWithABend));
  const CoursePtr course = built_in().venue(file).course;
  // Six corners are quarter circles, and the other 16 tiles are straight.
  CHECK(course->route.lap_length() == Approx(6 * 15.7 + 16 * 20).epsilon(0.01));
  CHECK(course->track.route[0].road.width() == Approx(18).margin(0.6));
  CHECK(length(course->track.item_boxes.at(1) - Vec3{0, 0.8F, -20}) < 2);
  CHECK(check_all_finish(course, {.laps = 2}) <= 2);

  GltfWriter corner = tile(true);
  corner.empty("route.1", {0, 0, 5});
  corner.empty("route.2", {-1.46F, 0, 1.46F});
  corner.empty("route.3", {-5, 0, 0});
  corner.empty("anchor", {-5, 3, 5});
  write_tile(true, corner);
  const CoursePtr marked = built_in().venue(file).course;
  CHECK(marked->route.lap_length() == Approx(course->route.lap_length()).epsilon(0.02));
  CHECK(marked->track.anchors.size() == 6);
}

TEST_CASE_METHOD(Workshop, "a track that is too small or narrow is refused, and can be scaled") {
  const std::string tiles = stage(tile_loop("NEESSWWN"));
  CHECK_THROWS_WITH(built_in().venue(tiles),
                    Contains("loop.toml: the lap is 80 m long, and cars need at least 150 m; make "
                             "it at least 1.9 times as large, with --scale"));
  check_all_finish(built_in().venue(tiles, 1.9F).course, {.cars = 4, .laps = 1});

  GltfWriter lane = walled_yard();
  lane.box("Island", {0, 3, 0}, {119, 2, 100});
  lane.box("Wall", {65, 3, 0}, {7, 2, 50});
  CHECK_THROWS_WITH(course_from(lane),
                    Contains("the road is 1.75 m wide here") && Contains("1.8 times"));
  CHECK(course_from(lane, 1.8F)->track.closed);

  // An eighth, which leaves the numbers exact.
  const std::string full = scratch.write("full.csv", "0,0,6,6\n160,0,6,6\n160,96,6,6\n0,96,6,6\n");
  const std::string small =
      scratch.write("small.csv", "0,0,.75,.75\n20,0,.75,.75\n20,12,.75,.75\n0,12,.75,.75\n");
  const auto mesh_of = [](const std::string& file, float scale = 1) {
    return built_in().venue(file, scale).course->track.vertices;
  };
  CHECK_THROWS_WITH(mesh_of(small), Contains("small.csv:1: the road is 1.5 m wide here"));
  CHECK(mesh_of(small, 8) == mesh_of(full));
  CHECK(mesh_of(stage("centre_line = '../small.csv'\nscale = 4"), 2) == mesh_of(full));
  const auto wide =
      built_in().venue(stage("centre_line = '../full.csv'\nwidth_scale = 1.5")).course;
  CHECK(wide->track.route[0].road.width() == Approx(18));

  const std::string points = "points = [{ at = [0, 0] }, { at = [20, 0] }, { at = [0, 20] }]\n";
  CHECK_THROWS_WITH(mesh_of(stage(points)), Contains("at least 2.2 times as large"));
  CHECK_THROWS_WITH(mesh_of(stage(points + "width = 2")),
                    Contains("loop.toml:2: the road is 2 m wide"));
  const std::vector scaled = mesh_of(stage(points + "width = 2\nscale = 8"));
  CHECK(scaled == mesh_of(stage(replaced(points, "20", "160") + "width = 16")));
}

TEST_CASE_METHOD(Workshop, "a stage names only files in its folder, and no more than the limit") {
  for (const char* path : {"../../truck.glb", "kit/../../../truck.glb", "/truck.glb"}) {
    CHECK_THROWS_WITH(built_in().venue(stage(text("model = \"", path, "\""))),
                      Contains(text("loop.toml:1: \"model\" is \"", path, "\", which leaves")));
  }
  CHECK_THROWS_WITH(built_in().venue(stage("\nmodel = 'lost.glb'")),
                    Contains("loop.toml:2: ") && Contains("lost.glb: No such file"));
  scratch.write("kit/track-straight.glb", export_track(stage_track("meadow"), 1000).glb());
  CHECK_THROWS_WITH(built_in().venue(stage(tile_loop(std::string(900, 'N')))),
                    Contains("the track has more triangles than the limit of 2000000"));
}

TEST_CASE_METHOD(Workshop, "a vehicle takes its hull and its wheels from a model") {
  const auto truck_with = [&](const std::string& more) {
    scratch.write("cars.toml",
                  "[vehicle.truck]\nbased_on = 'scout'\nhull_model = 'truck.glb'\n" + more);
    return Catalog({scratch.folder()}).tuning().vehicles.back();
  };
  const VehicleSpec truck = truck_with("");
  CHECK(truck.hull.size() == 12);
  CHECK(length(Box::around(truck.hull).low - Vec3{-1, -0.3F, -2}) < 1e-5F);
  CHECK(length(Box::around(truck.hull).high - Vec3{1, 0.8F, 2}) < 1e-5F);
  REQUIRE(truck.suspension.wheels.size() == 4);
  CHECK(length(truck.suspension.wheels[0] - Vec3{0.9F, -0.1F, 1.3F}) < 1e-5F);
  CHECK(length(truck.suspension.wheels[3] - Vec3{-0.9F, -0.1F, -1.2F}) < 1e-5F);
  const Box turned = Box::around(truck_with("hull_turn = 90\nhull_scale = 0.5").hull);
  CHECK(length(turned.high - Vec3{1, 0.25F, 0.5F}) < 1e-5F);
  CHECK(truck_with("suspension.wheels = [[1, 0, 1], [-1, 0, 1], [0, 0, -1]]")
            .suspension.wheels.size() == 3);
  CHECK_THROWS_WITH(truck_with("hull_scale = 100"),
                    Contains("cars.toml:3: the body is 200 m wide"));
  // A server's tuning must not make a client open a file.
  const Tuning sent = parse_tuning(
      tuning_text(built_in().tuning()) + "[vehicle.x]\nbased_on = 'scout'\nhull_model = 'a.glb'",
      "sent");
  CHECK(sent.is_incomplete);
}

TEST_CASE_METHOD(Workshop,
                 "a client with nothing installed races a kit circuit in a model's hull") {
  stage("scale = 2\n" + tile_loop(kLoopWithABend));
  Process server({"hookline",      "serve",
                  "--bind",        "127.0.0.1",
                  "--port",        "0",
                  "--data",        scratch.path("data"),
                  "--content",     scratch.folder(),
                  "--track",       "loop",
                  "--laps",        "1",
                  "--sync",        "strict",
                  "--start-delay", "0",
                  "--races",       "1"});
  const Finished bot = run({"hookline-bot", "--connect", server.await_log("listening on "),
                            "--vehicle", "truck", "--json"});
  CHECK(server.wait() == 0);
  CHECK_THAT(replaced(bot.out, " ", ""),
             Contains(R"("vehicle":"truck")") && Contains(R"("finished":true)"));
}

TEST_CASE_METHOD(Workshop, "bots finish a circuit of the kit in the working folder, in its truck",
                 "[.kit]") {
  std::filesystem::remove_all(scratch.path("kit"));
  std::filesystem::create_directory_symlink(std::filesystem::current_path(), scratch.path("kit"));
  scratch.write("cars.toml",
                "[vehicle.truck]\nbased_on = 'scout'\nhull_model = 'kit/vehicle-truck-red.glb'\n");
  for (const int scale : {1, 2, 3}) {
    stage(text("scale = ", scale, "\nitem_boxes = [{ point = 'p5', count = 3 }]\n",
               "props = [{ model = 'kit/track-bump.glb', at = [30, -20], scale = ", 1.0 / scale,
               " }]\n", tile_loop(kLoopWithABend)));
    const CoursePtr course = Catalog({scratch.folder()}).venue("loop").course;
    int respawns = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
      respawns += check_all_finish(
          course, {"race", 8, static_cast<Difficulty>(seed % 3), seed, 3, 0, {"truck"}});
    }
    WARN("scale " << scale << ": " << respawns << " respawns in 288 laps");
    CHECK(respawns <= 29);
  }
}

}  // namespace hookline::test
