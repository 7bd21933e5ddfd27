#include "play/window.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <epoxy/gl.h>
#include <stb_image_write.h>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "play/widgets.hpp"

namespace hookline {
namespace {

SDL_Window* open_window(int width, int height) {
  // With no display SDL would otherwise pick a driver that shows nothing.
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,wayland,kmsdrm", SDL_HINT_DEFAULT);
  if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) {
    throw std::runtime_error(
        text("there is no display to open a window on (", SDL_GetError(), ")"));
  }
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  return SDL_CreateWindow("Hookline", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

}  // namespace

Window::Window(int width, int height) : window_(open_window(width, height), SDL_DestroyWindow) {
  if (window_) context_ = SDL_GL_CreateContext(window_.get());
  if (context_ == nullptr) {
    throw std::runtime_error(text("cannot open a window with OpenGL 3.3 (", SDL_GetError(), ")"));
  }
  SDL_SetWindowMinimumSize(window_.get(), 320, 180);
  SDL_GL_SetSwapInterval(1);
  ImGui::CreateContext();
  set_up_widgets();
  ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  window_.reset();
  SDL_Quit();
}

void Window::handle(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_F11 &&
      event.key.repeat == 0) {
    const bool is_full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN_DESKTOP) != 0;
    SDL_SetWindowFullscreen(window_.get(), is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
  }
}

void Window::prepare_frame() {
  // The backend would open the first gamepad for itself; all of them are read in Controls.
  ImGui::GetIO().ConfigFlags &= ~ImGuiConfigFlags_NavEnableGamepad;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasGamepad;
  scale_widgets();
}

void Window::begin_frame() { ImGui::NewFrame(); }

void Window::end_frame(const std::filesystem::path& screenshot) {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!screenshot.empty()) save(screenshot);
  SDL_GL_SwapWindow(window_.get());
}

void Window::save(const std::filesystem::path& file) const {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, &height);
  const int row = 3 * width;
  Bytes pixels(static_cast<std::size_t>(row) * height);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  if (stbi_write_png(file.c_str(), width, height, 3, &pixels[pixels.size() - row], -row) == 0) {
    refuse(file.string(), ": cannot write the screenshot");
  }
}

}  // namespace hookline
