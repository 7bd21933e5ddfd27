#ifndef HOOKLINE_PLAY_ART_MESH_HPP
#define HOOKLINE_PLAY_ART_MESH_HPP

#include <cstdint>
#include <vector>

#include "math/vec.hpp"

namespace hookline {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  Vec3 shares() const {
    return Vec3{static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue)} *
           (1.0F / 255);
  }
  std::uint32_t hex() const {
    return std::uint32_t{red} << 16U | std::uint32_t{green} << 8U | blue;
  }
  Colour shaded(float brightness) const;
  Colour faded(float opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(255 * clamp(opacity, 0, 1))};
  }
};

constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
          static_cast<std::uint8_t>(hex)};
}
Colour mix(Colour a, Colour b, float share);

inline constexpr Colour kWhite = rgb(0xF6F6F2);
inline constexpr Colour kBlack = rgb(0x17181D);
inline constexpr Colour kGold = rgb(0xFFC933);
inline constexpr Colour kRed = rgb(0xF03A3A);
inline constexpr Colour kGreen = rgb(0x35E56B);
inline constexpr Colour kCyan = rgb(0x3FD8F5);

// A car's paint; the first four are far apart, for split-screen.
Colour seat_colour(std::size_t seat);

struct Vertex {
  Vec3 position;
  Colour colour;
};

using Mesh = std::vector<Vertex>;  // three vertices to a triangle

struct Light {
  Vec3 toward_sun;
  float ambient = 1;  // 1 leaves colours as they are
};

// Adds flat-shaded shapes to a mesh, in the frame of some object.
class Painter {
 public:
  explicit Painter(Mesh& mesh, Light light = {}) : mesh_(&mesh), light_(light) {}

  Painter at(Vec3 origin, const Basis& basis = {}) const;
  Painter glowing() const;

  void triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) const;
  void quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Colour colour) const;
  // `top` scales the upper face, along x and z.
  void box(Vec3 centre, Vec3 half, Colour colour, float top = 1) const;
  // A cylinder or a cone, with its ends closed.
  void prism(Vec3 from, Vec3 to, float from_radius, float to_radius, int sides,
             Colour colour) const;
  void beam(Vec3 from, Vec3 to, float radius, Colour colour) const {
    prism(from, to, radius, radius, 4, colour);
  }
  void gem(Vec3 centre, float radius, Colour colour, int sides = 4) const;

 private:
  Mesh* mesh_;
  Light light_;
  Vec3 origin_;
  Basis basis_;
};

Basis turned_about_up(float angle);

}  // namespace hookline

#endif
