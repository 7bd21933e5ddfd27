#include "play/art/mesh.hpp"

#include <array>
#include <cmath>

#include "math/trig.hpp"

namespace hookline {

Colour Colour::shaded(float brightness) const {
  const auto channel = [&](std::uint8_t value) {
    return static_cast<std::uint8_t>(clamp(static_cast<float>(value) * brightness, 0, 255));
  };
  return {channel(red), channel(green), channel(blue), alpha};
}

Colour mix(Colour a, Colour b, float share) {
  const auto channel = [&](float from, float to) {
    return static_cast<std::uint8_t>(mix(from, to, clamp(share, 0, 1)));
  };
  return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue),
          channel(a.alpha, b.alpha)};
}

Colour seat_colour(std::size_t seat) {
  constexpr std::array<std::uint32_t, 12> kPaints{0xF0443A, 0x2F8CFF, 0xFFC933, 0x35C95F,
                                                  0xB35CFF, 0xFF8A2A, 0x2FD6D0, 0xFF6FB5,
                                                  0xB5E035, 0xF2F2F2, 0x5A5FE0, 0xA9713C};
  return rgb(kPaints[seat % kPaints.size()]).shaded(seat / kPaints.size() % 2 == 0 ? 1 : 0.7F);
}

Basis turned_about_up(float angle) {
  const Vec3 forward{std::sin(angle), 0, std::cos(angle)};
  return {cross(kUp, forward), kUp, forward};
}

Painter Painter::at(Vec3 origin, const Basis& basis) const {
  Painter moved = *this;
  moved.origin_ = origin_ + basis_.to_world(origin);
  moved.basis_ = {basis_.to_world(basis.left), basis_.to_world(basis.up),
                  basis_.to_world(basis.forward)};
  return moved;
}

Painter Painter::glowing() const {
  Painter unlit = *this;
  unlit.light_ = {};
  return unlit;
}

void Painter::triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) const {
  if (light_.ambient < 1) {
    const Vec3 normal = basis_.to_world(unit(cross(b - a, c - a)));
    const float lit =
        0.75F * magnitude(dot(normal, light_.toward_sun)) + 0.4F * magnitude(normal.y);
    colour = colour.shaded(mix(light_.ambient, 1, lit));
  }
  for (const Vec3 corner : {a, b, c}) mesh_->push_back({origin_ + basis_.to_world(corner), colour});
}

void Painter::quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Colour colour) const {
  triangle(a, b, c, colour);
  triangle(a, c, d, colour);
}

void Painter::box(Vec3 centre, Vec3 half, Colour colour, float top) const {
  constexpr std::array<Vec3, 4> kAround{{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}};
  const auto low = [&](std::size_t i) { return centre + times(kAround[i % 4] - kUp, half); };
  const auto high = [&](std::size_t i) { return centre + times(kAround[i % 4] * top + kUp, half); };
  for (std::size_t i = 0; i < 4; ++i) quad(low(i), low(i + 1), high(i + 1), high(i), colour);
  quad(high(0), high(1), high(2), high(3), colour);
}

void Painter::prism(Vec3 from, Vec3 to, float from_radius, float to_radius, int sides,
                    Colour colour) const {
  const Basis frame = basis_of(facing(to - from));
  const auto spoke = [&](int i) {
    const float angle = 2 * kPi * static_cast<float>(i) / static_cast<float>(sides);
    return frame.left * std::cos(angle) + frame.up * std::sin(angle);
  };
  const Vec3 first = spoke(0);
  Vec3 here = first;
  for (int i = 0; i < sides; ++i) {
    const Vec3 next = spoke(i + 1);
    if (from_radius > 0) {
      triangle(from + here * from_radius, from + next * from_radius, to + next * to_radius, colour);
    }
    if (to_radius > 0) {
      triangle(from + here * from_radius, to + next * to_radius, to + here * to_radius, colour);
    }
    if (from_radius > 0 && to_radius > 0 && i > 0 && i + 1 < sides) {
      triangle(from + first * from_radius, from + here * from_radius, from + next * from_radius,
               colour);
      triangle(to + first * to_radius, to + here * to_radius, to + next * to_radius, colour);
    }
    here = next;
  }
}

void Painter::gem(Vec3 centre, float radius, Colour colour, int sides) const {
  for (const float way : {-1.0F, 1.0F}) {
    prism(centre, centre + kUp * (way * radius), radius, 0, sides, colour);
  }
}

}  // namespace hookline
