#ifndef HOOKLINE_PLAY_WINDOW_HPP
#define HOOKLINE_PLAY_WINDOW_HPP

#include <filesystem>
#include <memory>

struct SDL_Window;
union SDL_Event;

namespace hookline {

// An SDL window with OpenGL 3.3 and Dear ImGui. Throws, in plain words, if there can be none.
class Window {
 public:
  Window(int width, int height);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  void handle(const SDL_Event& event);
  // Between these two, navigation input may be set.
  void prepare_frame();
  static void begin_frame();
  // Saves the frame as a PNG file too, unless the path is empty.
  void end_frame(const std::filesystem::path& screenshot);

 private:
  void save(const std::filesystem::path& file) const;

  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  void* context_ = nullptr;
};

}  // namespace hookline

#endif
