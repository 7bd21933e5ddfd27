#ifndef HOOKLINE_MATH_TRIG_HPP
#define HOOKLINE_MATH_TRIG_HPP

// Trigonometry that gives the same bits on every machine, which the platform's does not.

namespace hookline {

inline constexpr float kPi = 3.14159265F;

constexpr float radians(float degrees) { return degrees * (kPi / 180); }

float sine(float angle);
float cosine(float angle);
// The angle of the point (x, y) from the x axis, in -pi..pi.
float angle_of(float y, float x);
float arc_sine(float x);
float arc_cosine(float x);

}  // namespace hookline

#endif
