#ifndef HOOKLINE_SIM_PHYSICS_BULLET_MATH_HPP
#define HOOKLINE_SIM_PHYSICS_BULLET_MATH_HPP

#include <LinearMath/btTransform.h>

#include "math/vec.hpp"

namespace hookline {

inline btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline btTransform to_bullet(const Basis& b, Vec3 origin) {
  return btTransform(
      {b.left.x, b.up.x, b.forward.x, b.left.y, b.up.y, b.forward.y, b.left.z, b.up.z, b.forward.z},
      to_bullet(origin));
}

}  // namespace hookline

#endif
