#include "sim/world/movers.hpp"

#include <algorithm>

#include "math/trig.hpp"

namespace hookline {
namespace {

// It waits at each point, and then eases to the next.
Vec3 place_on_path(const Mover& mover, std::uint32_t tick) {
  const std::vector<Vec3>& path = mover.path;
  const std::size_t last = path.size() - 1;
  const std::size_t legs = path.front() == path.back() ? last : 2 * last;
  const auto point = [&](std::size_t index) {
    return path[index > last ? 2 * last - index : index];
  };
  const auto ticks_of = [&](std::size_t leg) {
    return std::max(ticks_in(length(point(leg + 1) - point(leg)) / mover.speed), 1U);
  };
  const std::uint32_t pause = ticks_in(mover.pause);
  std::uint32_t period = 0;
  for (std::size_t leg = 0; leg < legs; ++leg) period += pause + ticks_of(leg);
  if (period == 0) return path.front();
  tick %= period;
  std::size_t leg = 0;
  for (; tick >= pause + ticks_of(leg); ++leg) tick -= pause + ticks_of(leg);
  const float share =
      static_cast<float>(tick - std::min(tick, pause)) / static_cast<float>(ticks_of(leg));
  return mix(point(leg), point(leg + 1), smoothstep(share));
}

}  // namespace

Body mover_at(const Mover& mover, double ticks) {
  const auto tick = static_cast<std::uint32_t>(std::clamp(ticks, 0.0, 4e9));
  const auto share = static_cast<float>(ticks - tick);
  const Vec3 from = place_on_path(mover, tick);
  const Vec3 step = place_on_path(mover, tick + 1) - from;
  Body body{from + step * share + basis_of(mover.orientation).up * (mover.size.y / 2),
            mover.orientation, step * kTickRate, kUp * (2 * kPi * mover.spin)};
  if (mover.spin != 0) {
    const double turns = ticks * mover.spin / kTickRate;
    const float half =
        kPi * static_cast<float>(turns - static_cast<double>(static_cast<std::int64_t>(turns)));
    body.orientation = Quat{0, sine(half), 0, cosine(half)} * body.orientation;
  }
  return body;
}

}  // namespace hookline
