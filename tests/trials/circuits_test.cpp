#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cmath>

#include "catalog/centre_line_csv.hpp"
#include "support/races.hpp"
#include "support/shapes.hpp"
#include "system/files.hpp"

namespace hookline::test {
namespace {

// A flying lap of a point that follows the surveyed centre line at the limit of the kart's
// traction, power and brakes, each in full at any moment.
double ideal_lap(const std::vector<CentrePoint>& line, const VehicleSpec& kart) {
  const std::size_t count = line.size();
  const auto gap = [&](std::size_t a, std::size_t b) {
    return std::hypot(double{line[a % count].x} - line[b % count].x,
                      double{line[a % count].y} - line[b % count].y);
  };
  std::vector<double> speeds(count);
  for (std::size_t i = 0; i < count; ++i) {
    const CentrePoint& a = line[(i + count - 1) % count];
    const CentrePoint& b = line[i];
    const CentrePoint& c = line[(i + 1) % count];
    const double area = std::abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    const double radius = gap(i + count - 1, i) * gap(i, i + 1) * gap(i + count - 1, i + 1) /
                          std::max(2 * area, 1e-9);
    speeds[i] = std::min<double>(kart.top_speed, std::sqrt(kart.traction * radius));
  }
  const auto limit = [&](std::size_t i, std::size_t from, double rate) {
    speeds[i % count] = std::min(
        speeds[i % count], std::sqrt(std::pow(speeds[from % count], 2) + 2 * rate * gap(i, from)));
  };
  for (std::size_t i = 0; i < 2 * count; ++i) limit(i + 1, i, kart.acceleration);
  for (std::size_t i = 2 * count; i > 0; --i) limit(i - 1, i, kart.braking);
  double seconds = 0;
  for (std::size_t i = 0; i < count; ++i) {
    seconds += 2 * gap(i, i + 1) / (speeds[i] + speeds[(i + 1) % count]);
  }
  return seconds;
}

void check_bots_get_round(const Shape& shape, std::uint64_t seeds) {
  const CoursePtr course = course_of(build_circuit(shape.name, shape.centre_line));
  int respawns = 0;
  int laps = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    for (const Result& result :
         run_bots(setup_of(course, {"race", 16, static_cast<Difficulty>(seed % 3), seed, 3}))
             .results) {
      CAPTURE(shape.name, seed, result.name);
      CHECK(result.finished);
      respawns += result.respawns;
      laps += result.laps;
    }
  }
  fmt::print("{}: {} respawns in {} laps\n", shape.name, respawns, laps);
  CHECK(respawns * 10 <= laps);
}

void check_hard_pace(const Shape& shape) {
  const CoursePtr course = course_of(build_circuit(shape.name, shape.centre_line));
  double worst = 0;
  for (const VehicleSpec* kart : vehicles_for(*course->tuning, course->tuning->modes.front())) {
    const Field field{.cars = 1,
                      .laps = 2,
                      .mechanics_off = kItems | kAbilities | kGrapple,
                      .vehicles = {kart->name}};
    worst = std::max(worst, run_bots(setup_of(course, field)).results.front().best_lap_s /
                                ideal_lap(shape.centre_line, *kart));
  }
  fmt::print("{}: the slowest kart's hard bot takes {:.3f} of its ideal lap\n", shape.name, worst);
  CHECK(worst <= 1.1);
}

}  // namespace

TEST_CASE("bots get round circuits with hairpins, close stretches and crossings", "[shapes]") {
  for (const Shape& shape : awkward_shapes()) check_bots_get_round(shape, 3);
  check_hard_pace({"grand prix", grand_prix()});
}

TEST_CASE("bots get round the real circuits in the working folder, at pace", "[.circuits]") {
  int circuits = 0;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(".")) {
    if (extension_of(file) != ".csv") continue;
    const Shape shape{file.stem().string(), parse_centre_line(read_text_file(file), file.string())};
    check_bots_get_round(shape, 10);
    check_hard_pace(shape);
    ++circuits;
  }
  CHECK(circuits > 0);
}

}  // namespace hookline::test
