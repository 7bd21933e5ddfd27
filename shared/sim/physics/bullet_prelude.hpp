#ifndef HOOKLINE_SIM_PHYSICS_BULLET_PRELUDE_HPP
#define HOOKLINE_SIM_PHYSICS_BULLET_PRELUDE_HPP

// Included ahead of every file that sees Bullet, so that Bullet's trigonometry is the project's
// and its arithmetic is the same scalar code on every platform.

#include <math.h>  // the one that Bullet includes

#include "math/trig.hpp"

#define sinf hookline::sine
#define cosf hookline::cosine
#define asinf hookline::arc_sine
#define acosf hookline::arc_cosine
#define atan2f hookline::angle_of
// Only Bullet's damping and angular limits call these, and the simulation uses neither. One that
// did would stop here, rather than differ between machines.
#define powf(x, y) (__builtin_trap(), 0.0F)
#define fmodf(x, y) (__builtin_trap(), 0.0F)

#include <LinearMath/btScalar.h>

#undef sinf
#undef cosf
#undef asinf
#undef acosf
#undef atan2f
#undef powf
#undef fmodf

#if defined(BT_USE_SSE) || defined(BT_USE_NEON)
#error "Bullet's SSE and NEON paths round differently from its scalar one"
#endif

#endif
