#ifndef HOOKLINE_PLAY_DISPLAY_HPP
#define HOOKLINE_PLAY_DISPLAY_HPP

#include <imgui.h>

#include <filesystem>
#include <memory>

#include "play/art/images.hpp"
#include "play/art/theme.hpp"
#include "play/camera.hpp"

namespace hookline {

// Triangles that a display holds.
class Shapes {
 public:
  Shapes() = default;
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;
  virtual ~Shapes() = default;

  virtual void load(const Mesh& /*mesh*/) {}
  // Sorts it into patches, so that only those in sight are drawn.
  virtual void load_in_patches(const Mesh& /*mesh*/) {}
};

// A host's art that a display holds.
class Figures {
 public:
  explicit Figures(std::shared_ptr<const Artwork> source);
  Figures(const Figures&) = delete;
  Figures& operator=(const Figures&) = delete;
  virtual ~Figures() = default;

  // Null if it has none of that name. A track's is empty.
  const Artwork::Figure* named(std::string_view name) const;
  Box box_of(const Artwork::Figure& figure) const;

  const std::shared_ptr<const Artwork> art;
  std::vector<Box> boxes;  // round each mesh
};

struct PlacedMesh {
  const Figures* figures = nullptr;
  std::uint32_t mesh = 0;
  Transform transform;
};

// One view's worth.
struct Shot {
  Lens lens;
  const Theme* theme = nullptr;
  const Shapes* sky = nullptr;
  std::vector<const Shapes*> solids;
  std::vector<PlacedMesh> meshes;
  const Shapes* translucent = nullptr;
};

// Where frames go. By itself it shows nothing, so screens can run without a window.
class Display {
 public:
  explicit Display(ImVec2 size);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  virtual ~Display();

  virtual ImVec2 size() const { return size_; }
  virtual void set_full_screen(bool /*is_full*/) {}
  // After Dear ImGui's fonts have changed.
  virtual void load_fonts() { ImGui::GetIO().Fonts->Build(); }
  // Draws what Dear ImGui holds over the rest. It saves a PNG file too, unless the path is empty.
  virtual void present(const std::filesystem::path& /*screenshot*/) {}

  virtual std::unique_ptr<Shapes> new_shapes() const { return std::make_unique<Shapes>(); }
  virtual std::unique_ptr<Figures> load(std::shared_ptr<const Artwork> art,
                                        std::span<const Pixels> /*images*/) const {
    return std::make_unique<Figures>(std::move(art));
  }
  virtual void clear(Colour /*colour*/) const {}
  virtual void draw(const Shot& /*shot*/) const {}
  // Among the menus, in its turn, with `mesh` as its solid shapes.
  virtual void draw_inset(ImDrawList& /*list*/, const Shot& /*shot*/, const Mesh& /*mesh*/) {}

 private:
  ImVec2 size_;
};

}  // namespace hookline

#endif
