#ifndef HOOKLINE_PLAY_RENDERER_HPP
#define HOOKLINE_PLAY_RENDERER_HPP

#include <optional>

#include "play/art/theme.hpp"
#include "play/camera.hpp"

namespace hookline {

// A camera as seen through one viewport.
class Lens {
 public:
  Lens(const Camera& camera, Viewport viewport);

  // Window coordinates in x and y, and the distance in z; nothing if it is out of sight.
  std::optional<Vec3> project(Vec3 point) const;
  bool sees(Vec3 centre, float radius, float farthest) const;

  Viewport viewport;
  Vec3 eye;
  Basis basis;
  float half_height;  // of the view, one metre ahead
  float half_width;
};

// Triangles on the graphics card.
class Model {
 public:
  Model();
  ~Model();
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  void load(const Mesh& mesh);
  // Sorts it into patches, so that only those in sight are drawn.
  void load_in_patches(const Mesh& mesh);
  void draw(const Lens& lens, float farthest) const;

 private:
  struct Patch {
    int first = 0;
    int count = 0;
    Vec3 centre;
    float radius = 0;
  };

  unsigned layout_ = 0;
  unsigned buffer_ = 0;
  std::vector<Patch> patches_;
};

// One shader: colours are lit when they are painted, which suits a software renderer too.
class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  void draw(const Lens& lens, const Theme& theme, const Model& sky,
            std::initializer_list<const Model*> solids, const Model& translucent) const;

 private:
  unsigned program_ = 0;
};

void clear_frame(Colour colour);

}  // namespace hookline

#endif
