#ifndef HOOKLINE_MATH_LANES_HPP
#define HOOKLINE_MATH_LANES_HPP

// Four floats at a time through the compilers' vector extension. Every lane rounds exactly as
// scalar code does, on SSE and NEON alike.

#include <array>
#include <bit>
#include <cstdint>

#include "math/vec.hpp"

namespace hookline {

inline constexpr int kLaneCount = 4;
using Lanes = float __attribute__((vector_size(16)));
using LaneMask = std::int32_t __attribute__((vector_size(16)));

inline Lanes each(float x) { return Lanes{x, x, x, x}; }
inline Lanes lanes_of(Vec3 v) { return Lanes{v.x, v.y, v.z, 0}; }
inline Lanes lesser(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes greater(Lanes a, Lanes b) { return a > b ? a : b; }
inline float sum(Lanes a) { return (a[0] + a[2]) + (a[1] + a[3]); }
inline bool any(LaneMask mask) {
#ifdef __SSE__
  return __builtin_ia32_movmskps(std::bit_cast<Lanes>(mask)) != 0;
#else
  return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

struct Vec3Lanes {
  Lanes x{};
  Lanes y{};
  Lanes z{};

  Vec3 lane(int i) const { return {x[i], y[i], z[i]}; }
  void set_lane(int i, Vec3 v) {
    x[i] = v.x;
    y[i] = v.y;
    z[i] = v.z;
  }
};

inline Vec3Lanes operator*(Vec3 v, Lanes s) { return {s * v.x, s * v.y, s * v.z}; }
inline Vec3Lanes operator+(const Vec3Lanes& a, const Vec3Lanes& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3Lanes operator+(const Vec3Lanes& a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Lanes dot(const Vec3Lanes& a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// An axis-aligned box.
struct Bounds {
  Lanes low = each(1);
  Lanes high = each(-1);

  static Bounds between(Vec3 a, Vec3 b) {
    return {lesser(lanes_of(a), lanes_of(b)), greater(lanes_of(a), lanes_of(b))};
  }
  Bounds grown(Vec3 by) const { return {low - lanes_of(by), high + lanes_of(by)}; }
  Bounds swept(Vec3 by) const {
    return {lesser(low, low + lanes_of(by)), greater(high, high + lanes_of(by))};
  }
  Bounds with(Vec3 point) const {
    return {lesser(low, lanes_of(point)), greater(high, lanes_of(point))};
  }
  Bounds with(const Bounds& other) const {
    return {lesser(low, other.low), greater(high, other.high)};
  }
  bool overlaps(const Bounds& other) const { return !any((low > other.high) | (high < other.low)); }
  bool contains(const Bounds& other) const { return !any((low > other.low) | (high < other.high)); }
};

}  // namespace hookline

#endif
