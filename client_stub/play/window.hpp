#ifndef HOOKLINE_PLAY_WINDOW_HPP
#define HOOKLINE_PLAY_WINDOW_HPP

#include <deque>
#include <optional>

#include "play/renderer.hpp"

struct SDL_Window;

namespace hookline {

// An SDL window with OpenGL 3.3. Throws, in plain words, if there can be none.
class Window final : public Display {
 public:
  Window(int width, int height);
  ~Window() override;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  ImVec2 size() const override;
  void set_full_screen(bool is_full) override;
  void load_fonts() override;
  void present(const std::filesystem::path& screenshot) override;

  std::unique_ptr<Shapes> new_shapes() const override { return Renderer::new_shapes(); }
  std::unique_ptr<Figures> load(std::shared_ptr<const Artwork> art,
                                std::span<const Pixels> images) const override {
    return Renderer::load(std::move(art), images);
  }
  void clear(Colour colour) const override { Renderer::clear(colour); }
  void draw(const Shot& shot) const override { renderer_->draw(shot); }
  void draw_inset(ImDrawList& list, const Shot& shot, const Mesh& mesh) override;

 private:
  struct Inset {
    const Renderer* renderer = nullptr;
    Shot shot;
    std::unique_ptr<Shapes> shapes;
  };

  ImVec2 pixels() const;
  void save(const std::filesystem::path& file) const;

  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  void* context_ = nullptr;
  std::unique_ptr<Renderer> renderer_;
  std::deque<Inset> insets_;  // of this frame
};

}  // namespace hookline

#endif
