#ifndef HOOKLINE_TRACK_ARTWORK_HPP
#define HOOKLINE_TRACK_ARTWORK_HPP

// How a host's models look (protocol/art.fbs). Nothing in it affects a race.

#include <array>

#include "base/bytes.hpp"
#include "track/model.hpp"

namespace hookline {

inline constexpr std::size_t kMaxArtBytes = 64U << 20U;  // of its meshes and images
inline constexpr std::size_t kMaxPackedArtBytes = 16U << 20U;
inline constexpr std::size_t kMaxArtParts = 4000;
inline constexpr std::size_t kMaxArtImages = 64;
inline constexpr std::size_t kMaxArtInstances = 20'000;
inline constexpr std::size_t kMaxTrackArtTriangles = 2'000'000;  // with each instance counted
inline constexpr std::size_t kMaxVehicleArtTriangles = 50'000;

struct Artwork {
  struct Vertex {
    Vec3 position;
    std::array<float, 2> place{};  // in the image
    std::array<std::uint8_t, 4> colour{255, 255, 255, 255};
  };
  struct Part {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> corners;
    std::int32_t image = -1;
  };
  using Mesh = std::vector<Part>;

  struct Instance {
    Transform transform;
    std::uint32_t mesh = 0;
    std::uint32_t is_wheel = 0;
  };
  struct Figure {
    std::string name;  // a vehicle's
    std::vector<Instance> instances;
    std::uint32_t replaces = 0;  // so many of a track's first triangles
  };

  // These two refuse what passes the limits. An image that is there already is not added again,
  // and an empty one gets -1.
  std::int32_t add_image(Bytes file);
  void count_in(const Part& part);
  std::size_t triangles_in(std::uint32_t mesh) const;
  // Refuses an index that leads nowhere, a number that is not finite, or too much to draw.
  void check() const;

  std::vector<Mesh> meshes;
  std::vector<Bytes> images;
  std::vector<Figure> figures;
  std::size_t bytes = 0;
  std::size_t parts = 0;
};

}  // namespace hookline

#endif
