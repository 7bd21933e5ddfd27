#include "math/trig.hpp"

#include <cstdint>

#include "math/vec.hpp"

namespace hookline {
namespace {

constexpr double kQuarterTurn = 1.5707963267948966;

// sin(angle + shift quarter turns), by Taylor series within an eighth of a turn.
float shifted_sine(float angle, std::int64_t shift) {
  if (!(magnitude(angle) < 1e9F)) return 0;
  const double quarters = angle / kQuarterTurn;
  const auto whole = static_cast<std::int64_t>(quarters + (quarters < 0 ? -0.5 : 0.5));
  const double x = angle - static_cast<double>(whole) * kQuarterTurn;
  const double x2 = x * x;
  const std::int64_t quadrant = (whole + shift) & 3;
  const double value =
      quadrant % 2 == 0
          ? x * (1 + x2 * (-1. / 6 + x2 * (1. / 120 + x2 * (-1. / 5040 + x2 * (1. / 362880)))))
          : 1 + x2 * (-1. / 2 + x2 * (1. / 24 + x2 * (-1. / 720 + x2 * (1. / 40320))));
  return static_cast<float>(quadrant < 2 ? value : -value);
}

// For x in 0..1. Halving the angle twice makes the series converge in five terms.
double arc_tangent(double x) {
  x /= 1 + __builtin_sqrt(1 + x * x);
  x /= 1 + __builtin_sqrt(1 + x * x);
  const double x2 = x * x;
  return 4 * x * (1 + x2 * (-1. / 3 + x2 * (1. / 5 + x2 * (-1. / 7 + x2 * (1. / 9)))));
}

float other_leg(float x) { return root(greater(0, (1 - x) * (1 + x))); }

}  // namespace

float sine(float angle) { return shifted_sine(angle, 0); }

float cosine(float angle) { return shifted_sine(angle, 1); }

float angle_of(float y, float x) {
  const double rise = magnitude(y);
  const double run = magnitude(x);
  if (rise == 0 && run == 0) return 0;
  double angle = rise <= run ? arc_tangent(rise / run) : kQuarterTurn - arc_tangent(run / rise);
  if (x < 0) angle = 2 * kQuarterTurn - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

float arc_sine(float x) { return angle_of(x, other_leg(x)); }

float arc_cosine(float x) { return angle_of(other_leg(x), x); }

}  // namespace hookline
