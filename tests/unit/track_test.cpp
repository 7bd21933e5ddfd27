#include <catch2/catch.hpp>

#include "base/error.hpp"
#include "catalog/centre_line_csv.hpp"
#include "support/races.hpp"
#include "support/shapes.hpp"
#include "support/text.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

std::uint64_t track_from(const std::string& csv) {
  return checksum(bytes_of(
      std::span<const Vec3>(build_circuit("t", parse_centre_line(csv, "t.csv")).vertices)));
}

}  // namespace

TEST_CASE("an awkward circuit has road under every lane, walls beside it and nothing across it") {
  for (const Shape& shape : awkward_shapes()) {
    const CoursePtr course = course_of(build_circuit(shape.name, shape.centre_line));
    const Route& route = course->route;
    const auto is_blocked = [&](Vec3 from, Vec3 to) {
      return course->scenery.blocker(from, to, {}) != nullptr;
    };
    for (std::size_t index = 0; index < route.size(); ++index) {
      const RouteNode& node = route[index];
      const RouteNode& next = route[node.next];
      const auto above = [](const RouteNode& at, float share) {
        return at.position + at.left * mix(at.road.right, at.road.left, share) + kUp * 0.7F;
      };
      CAPTURE(shape.name, index);
      for (const float share : {0.05F, 0.5F, 0.95F}) {
        const Vec3 between = mix(above(node, share), above(next, share), 0.5F);
        REQUIRE(is_blocked(between, between - kUp));
        REQUIRE_FALSE(is_blocked(between, between + kUp * 3.5F));
        REQUIRE_FALSE(is_blocked(above(node, share), above(next, share)));
      }
      const Vec3 middle = mix(above(node, 0.5F), above(next, 0.5F), 0.5F);
      for (const float side : {-20.0F, 20.0F}) {
        REQUIRE(is_blocked(middle, middle + unit(node.left + next.left) * side));
      }
      REQUIRE(node.edge.width() > 4);
      REQUIRE(magnitude(next.position.y - node.position.y) < 0.2F * kRouteSpacing);
    }
  }
}

TEST_CASE("a circuit gets verges, a grid, checkpoints, and an anchor inside each corner") {
  const Track track = build_circuit("oval", small_oval());
  CHECK(track.route[5].road.width() == Approx(16));
  CHECK(track.route[5].edge.width() == Approx(21));
  CHECK(track.grid.size() == kMaxSeats);
  CHECK(track.checkpoints.size() >= 9);
  REQUIRE(track.anchors.size() >= 2);
  for (const Anchor& anchor : track.anchors) {
    CHECK((magnitude(anchor.position.x) > 60 && magnitude(anchor.position.x) < 100));
    CHECK((anchor.position.z < -10 && anchor.position.z > -80));
  }
}

TEST_CASE("a centre line gives the same track however it was saved") {
  const std::string clean = csv_of(small_oval());
  const std::string rows = clean.substr(clean.find('\n') + 1);
  std::string reordered = "Left width\tY (m)\tnote\tX (m)\tRight width\n";
  for (const CentrePoint& point : small_oval()) {
    reordered +=
        text(point.left_width, "\t", point.y, "\tok\t", point.x, "\t", point.right_width, "\n");
  }
  const std::uint64_t expected = track_from(clean);
  for (const std::string& saved :
       {rows, "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(replaced(clean, ",", ";"), ".", ","), replaced(clean, ",", "  "),
        "\"" + replaced(replaced(clean, ",", "\",\""), "\n", "\"\n\"") + "\"",
        "Survey of 2026,,,\n\nX_M,Y_M,W_TR_RIGHT_M,W_TR_LEFT_M\n" + replaced(rows, "\n", "\n,,,\n"),
        replaced(clean, "-", "−"), reordered, replaced(clean, ",", "\t"), replaced(clean, "# ", ""),
        clean + "#1,2,5,5\n# the end\n", clean + rows.substr(0, rows.find('\n'))}) {
    CAPTURE(saved.substr(0, 80));
    CHECK(track_from(saved) == expected);
  }
}

TEST_CASE("a survey of very many laps is refused") {
  std::string laps;
  for (int lap = 0; lap < 500; ++lap) laps += "0,0,5,5\n50,0,5,5\n50,50,5,5\n0,50,5,5\n";
  CHECK_THROWS_WITH(track_from(laps), Contains("runs over itself too often"));
}

TEST_CASE("a bad centre line is refused with its line and the cause") {
  const auto [csv, message] = GENERATE(table<std::string, std::string>({
      {"", "t.csv: found no rows"},
      {"0,0,5,5\n100,0,5,5\n100,abc,5,5\n", "t.csv:3: the y must be a plain number"},
      {"0,0,5,5\n#DIV/0!,0,5,5\n", "t.csv:2: the x must be"},
      {"0,oops,5,5\n100,0,5,5\n", "t.csv:1: the y must be"},
      {"0,0,5,5\n100,0,5\n", "t.csv:2: the left width is missing"},
      {"0,0,5,5\n\n100,nan,5,5\n", "t.csv:3: the y must be"},
      {"0,0,5,5\n100,0,-5,5\n", "t.csv:2: the right width must be"},
      {"0,0,1,1\n", "t.csv:1: the road is 2 m wide"},
      {"0;0;5,5;5\n1.234;0;5;5\n", "t.csv:2: \"1.234\" is ambiguous"},
      {"lat,lon,a,b\n0,0,5,5\n", "t.csv:1: these column names are not known"},
      {"x,y,width\n0,0,5\n", "t.csv:1: the header must name one column for the right width"},
      {"1,0,0,5,5\n", "t.csv:1: with more than four columns"},
      {"0,0,5,5\n100,0,5,5\n", "at least 3 different points"},
      {"0,0,5,5\n20,0,5,5\n20,20,5,5\n", "cars need at least 150 m"},
  }));
  CHECK_THROWS_WITH(track_from(csv), Contains(message));
}

TEST_CASE(
    "the race stages unlock in order, and each has hills, banking, a jump, surfaces and a "
    "shortcut") {
  std::vector<std::string> themes;
  for (const Stage& stage : game_data().stages) {
    if (stage.unlock_order == 0) continue;
    const Track track = stage.build();
    themes.push_back(track.theme);
    const auto some_point = [&](auto holds) { return std::ranges::any_of(track.route, holds); };
    CAPTURE(stage.name);
    CHECK(stage.unlock_order == std::ssize(themes));
    CHECK(some_point([](const RoutePoint& point) { return point.position.y > 7; }));
    CHECK(some_point([](const RoutePoint& point) { return magnitude(point.left.y) > 0.1F; }));
    CHECK(
        some_point([](const RoutePoint& point) { return (point.flags & RoutePoint::kGap) != 0; }));
    CHECK(some_point(
        [&](const RoutePoint& point) { return point.surface != track.route[0].surface; }));
    REQUIRE(track.shortcuts.size() == 1);
    CHECK(track.shortcuts[0].points.size() <
          track.shortcuts[0].rejoins - track.shortcuts[0].leaves);
    CHECK((track.gravity < 7) == (stage.name == "mars"));
  }
  CHECK(themes ==
        std::vector<std::string>{"meadow", "desert", "harbour", "glacier", "neon", "mars"});
}

}  // namespace hookline::test
