#ifndef HOOKLINE_MATH_VEC_HPP
#define HOOKLINE_MATH_VEC_HPP

// Vectors and rotations as plain data. They use only + - * / and the square root, which IEEE 754
// rounds the same way everywhere. Right-handed: +Y is up and, for a car, +Z forward and +X left.

namespace hookline {

constexpr float lesser(float a, float b) { return a < b ? a : b; }
constexpr float greater(float a, float b) { return a > b ? a : b; }
constexpr float clamp(float x, float low, float high) { return lesser(greater(x, low), high); }
constexpr float clamp_size(float x, float limit) { return clamp(x, -limit, limit); }
constexpr float mix(float a, float b, float t) { return a + (b - a) * t; }
constexpr float square(float x) { return x * x; }
constexpr float sign(float x) { return x < 0 ? -1.0F : 1.0F; }
constexpr float smoothstep(float t) { return t * t * (3 - 2 * t); }
inline float magnitude(float x) { return __builtin_fabsf(x); }
inline float root(float x) { return __builtin_sqrtf(x); }
// Half away from zero. The value must fit.
inline int nearest_int(float x) { return static_cast<int>(x + __builtin_copysignf(0.5F, x)); }

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

inline constexpr Vec3 kUp{0, 1, 0};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 mix(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
constexpr Vec3 lesser(Vec3 a, Vec3 b) {
  return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}
constexpr Vec3 greater(Vec3 a, Vec3 b) {
  return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}
constexpr Vec3 flat(Vec3 a) { return {a.x, 0, a.z}; }
// The part of `a` that is square to the unit vector `axis`.
constexpr Vec3 across(Vec3 a, Vec3 axis) { return a - axis * dot(a, axis); }
constexpr float length2(Vec3 a) { return dot(a, a); }
inline float length(Vec3 a) { return root(length2(a)); }
inline Vec3 magnitudes(Vec3 a) { return {magnitude(a.x), magnitude(a.y), magnitude(a.z)}; }
inline Vec3 unit(Vec3 a, Vec3 if_zero = {0, 0, 1}) {
  const float size2 = length2(a);
  return size2 > 1e-12F ? a * (1 / root(size2)) : if_zero;
}
inline Vec3 clamp_size(Vec3 a, float limit) {
  const float size2 = length2(a);
  return size2 > square(limit) ? a * (limit / root(size2)) : a;
}
// False for NaN too.
inline bool within(Vec3 a, float limit) {
  return magnitude(a.x) <= limit && magnitude(a.y) <= limit && magnitude(a.z) <= limit;
}

struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  friend constexpr bool operator==(const Quat&, const Quat&) = default;
};

constexpr float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
constexpr Quat operator*(Quat a, float s) { return {a.x * s, a.y * s, a.z * s, a.w * s}; }
constexpr Quat operator+(Quat a, Quat b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
constexpr Quat operator*(Quat a, Quat b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
constexpr Quat inverse(Quat a) { return {-a.x, -a.y, -a.z, a.w}; }
inline Quat unit(Quat a) {
  const float size2 = dot(a, a);
  return size2 > 1e-12F ? a * (1 / root(size2)) : Quat{};
}
inline Quat mix(Quat a, Quat b, float t) { return unit(a * (1 - t) + b * (t * sign(dot(a, b)))); }
// Turns `a` by a small rotation, given as axis times angle in the world's frame.
inline Quat turned(Quat a, Vec3 rotation) {
  const Vec3 half = rotation * 0.5F;
  return unit(Quat{half.x, half.y, half.z, 1} * a);
}

// A rotation as the three axes that it produces.
struct Basis {
  Vec3 left{1, 0, 0};
  Vec3 up{0, 1, 0};
  Vec3 forward{0, 0, 1};

  constexpr Vec3 to_world(Vec3 v) const { return left * v.x + up * v.y + forward * v.z; }
  constexpr Vec3 to_local(Vec3 v) const { return {dot(v, left), dot(v, up), dot(v, forward)}; }
  // Half the size of the world's box around a box of this half size.
  Vec3 bounding(Vec3 half) const {
    return magnitudes(left) * half.x + magnitudes(up) * half.y + magnitudes(forward) * half.z;
  }
};

constexpr Basis basis_of(Quat q) {
  const float x2 = q.x + q.x;
  const float y2 = q.y + q.y;
  const float z2 = q.z + q.z;
  return {{1 - (q.y * y2 + q.z * z2), q.x * y2 + q.w * z2, q.x * z2 - q.w * y2},
          {q.x * y2 - q.w * z2, 1 - (q.x * x2 + q.z * z2), q.y * z2 + q.w * x2},
          {q.x * z2 + q.w * y2, q.y * z2 - q.w * x2, 1 - (q.x * x2 + q.y * y2)}};
}

// The rotation that points along `forward` with its top as near to `up` as it can be.
inline Quat facing(Vec3 forward, Vec3 up = kUp) {
  const Vec3 z = unit(forward);
  const Vec3 x = unit(cross(up, z), {1, 0, 0});
  const Vec3 y = cross(z, x);
  if (x.x + y.y + z.z > 0) return unit(Quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
  if (y.y >= x.x && y.y >= z.z) {
    return unit(Quat{x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
  }
  if (x.x >= z.z) return unit(Quat{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
  return unit(Quat{x.z + z.x, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

struct Pose {
  Vec3 position;
  Quat orientation;
};

}  // namespace hookline

#endif
