#ifndef HOOKLINE_PLAY_RENDERER_HPP
#define HOOKLINE_PLAY_RENDERER_HPP

#include "play/display.hpp"

namespace hookline {

// Draws with OpenGL. The game's own shapes are lit when they are painted, which suits a software
// renderer too.
class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  static std::unique_ptr<Shapes> new_shapes();
  static std::unique_ptr<Figures> load(std::shared_ptr<const Artwork> art,
                                       std::span<const Pixels> images);
  static void clear(Colour colour);
  void draw(const Shot& shot) const;

 private:
  void draw_meshes(const Shot& shot) const;

  unsigned plain_ = 0;  // programs
  unsigned textured_ = 0;
};

}  // namespace hookline

#endif
