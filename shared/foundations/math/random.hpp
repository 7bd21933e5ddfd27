#ifndef HOOKLINE_MATH_RANDOM_HPP
#define HOOKLINE_MATH_RANDOM_HPP

#include <cstdint>

namespace hookline {

// SplitMix64, with its own distributions because the standard ones differ between libraries.
struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t next() {
    std::uint64_t z = state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
  }
  constexpr std::uint32_t below(std::uint64_t count) {
    return static_cast<std::uint32_t>((next() >> 32U) * count >> 32U);
  }
  // In [0, 1).
  constexpr float fraction() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
  constexpr float between(float low, float high) { return low + (high - low) * fraction(); }
  constexpr bool chance(float probability) { return fraction() < probability; }
  // An independent generator for one topic, leaving this one as it is.
  constexpr Random branch(std::uint64_t topic) const {
    return {Random{state ^ Random{topic}.next()}.next()};
  }
};

}  // namespace hookline

#endif
