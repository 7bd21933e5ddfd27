#ifndef HOOKLINE_TRACK_MODEL_HPP
#define HOOKLINE_TRACK_MODEL_HPP

// The scene that a 3D model holds: the shapes and the names, without the looks.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "track/track.hpp"

namespace hookline {

inline constexpr std::size_t kMaxModelNodes = 200'000;

// Its axes may be scaled, sheared or mirrored.
struct Transform {
  Basis axes;
  Vec3 origin;

  constexpr Vec3 operator()(Vec3 point) const { return axes.to_world(point) + origin; }
  constexpr Transform operator*(const Transform& inner) const {
    return {{axes.to_world(inner.axes.left), axes.to_world(inner.axes.up),
             axes.to_world(inner.axes.forward)},
            (*this)(inner.origin)};
  }
  constexpr bool mirrors() const { return dot(cross(axes.left, axes.up), axes.forward) < 0; }
};

// Scales, turns anticlockwise as seen from above, and moves. Quarter turns are exact.
Transform placement(Vec3 origin, float degrees, float scale);

struct Box {
  Vec3 low;
  Vec3 high;

  // `points` must not be empty.
  static Box around(std::span<const Vec3> points);
  Vec3 middle() const { return mix(low, high, 0.5F); }
};

// For a map of an arena: the longest of its walls, as seen from above, or else the box round it.
std::vector<std::pair<Vec3, Vec3>> wall_lines(const Track& track);

struct Scene {
  struct Mesh {
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;  // whose `surface` is an index into the materials, or kNone
  };
  struct Node {
    std::string name;
    Transform transform;  // into the model's frame
    std::optional<std::size_t> parent;
    std::optional<std::size_t> mesh;
    bool has_children = false;
  };

  std::vector<Mesh> meshes;
  std::vector<Node> nodes;  // parents come before their children
  std::vector<std::string> materials;

  // For each node, whether it or one above it has the word `decor` in its name.
  std::vector<bool> decor() const;
  // The same, for being named as a wheel or a tyre that a car rolls on.
  std::vector<bool> wheels() const;
};

// The runs of letters and of digits in a name, in lower case: "ItemBox.02" is item, box and 02.
std::vector<std::string> words_of(std::string_view name);
bool has_word(std::string_view name, std::string_view word);

}  // namespace hookline

#endif
