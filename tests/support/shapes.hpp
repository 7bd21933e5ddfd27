#ifndef HOOKLINE_SUPPORT_SHAPES_HPP
#define HOOKLINE_SUPPORT_SHAPES_HPP

// Centre lines with the features of real circuits, surveyed every 5 m as those are.

#include <string>
#include <vector>

#include "track/circuit.hpp"

namespace hookline::test {

struct Corner {
  float x = 0;
  float y = 0;
  float radius = 0;
};

std::vector<CentrePoint> survey(const std::vector<Corner>& corners, float width);
std::string csv_of(const std::vector<CentrePoint>& centre_line);

// 4 km of straights, sweepers, a chicane and a hairpin.
std::vector<CentrePoint> grand_prix();
// A 560 m lap.
std::vector<CentrePoint> small_oval();

// The same track in at least this many triangles, and slightly uneven, so that none lie in one
// plane.
Track finely_meshed(Track track, std::size_t triangles);

struct Shape {
  std::string name;
  std::vector<CentrePoint> centre_line;
};

// Hairpins tighter than the road is wide, stretches that overlap, crossings and a noisy survey.
std::vector<Shape> awkward_shapes();

}  // namespace hookline::test

#endif
