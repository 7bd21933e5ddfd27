#include "play/window.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <stb_image_write.h>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "play/opengl.hpp"

namespace hookline {
namespace {

SDL_Window* open_window(int width, int height) {
  // With no display SDL would otherwise pick a driver that shows nothing.
  if (!kIsInBrowser)
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,wayland,kmsdrm", SDL_HINT_DEFAULT);
  if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) {
    throw std::runtime_error(
        text("there is no display to open a window on (", SDL_GetError(), ")"));
  }
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, kGlMinorVersion);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, kGlProfile);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  return SDL_CreateWindow("Hookline", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

}  // namespace

Window::Window(int width, int height)
    : Display({}), window_(open_window(width, height), SDL_DestroyWindow) {
  if (window_) context_ = SDL_GL_CreateContext(window_.get());
  if (context_ == nullptr) {
    throw std::runtime_error(text("cannot open a window with OpenGL 3.3 (", SDL_GetError(), ")"));
  }
  SDL_SetWindowMinimumSize(window_.get(), 320, 180);
  if (!kIsInBrowser) SDL_GL_SetSwapInterval(1);
  ImGui_ImplOpenGL3_Init(kShaderVersion);
  renderer_ = std::make_unique<Renderer>();
}

Window::~Window() {
  insets_.clear();
  renderer_.reset();
  ImGui_ImplOpenGL3_Shutdown();
  SDL_GL_DeleteContext(context_);
  window_.reset();
  SDL_Quit();
}

ImVec2 Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window_.get(), &width, &height);
  const ImVec2 units{static_cast<float>(std::max(width, 1)),
                     static_cast<float>(std::max(height, 1))};
  ImGui::GetIO().DisplayFramebufferScale = {pixels().x / units.x, pixels().y / units.y};
  return units;
}

ImVec2 Window::pixels() const {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

void Window::set_full_screen(bool is_full) {
  SDL_SetWindowFullscreen(window_.get(), is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::load_fonts() {
  ImGui_ImplOpenGL3_NewFrame();  // which makes its shaders, the first time
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Window::draw_inset(ImDrawList& list, const Shot& shot, const Mesh& mesh) {
  Inset& inset = insets_.emplace_back(Inset{renderer_.get(), shot, new_shapes()});
  inset.shapes->load(mesh);
  inset.shot.solids = {inset.shapes.get()};
  list.AddCallback(
      [](const ImDrawList* /*list*/, const ImDrawCmd* command) {
        const auto& own = *static_cast<const Inset*>(command->UserCallbackData);
        glDisable(GL_SCISSOR_TEST);
        own.renderer->draw(own.shot);
      },
      &inset);
  list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
}

void Window::present(const std::filesystem::path& screenshot) {
  if (!insets_.empty()) glClear(GL_DEPTH_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  insets_.clear();
  if (!screenshot.empty()) save(screenshot);
  SDL_GL_SwapWindow(window_.get());
}

void Window::save(const std::filesystem::path& file) const {
  const int width = nearest_int(pixels().x);
  const int height = nearest_int(pixels().y);
  const int row = 3 * width;
  Bytes image(static_cast<std::size_t>(row) * height);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, image.data());
  if (stbi_write_png(file.c_str(), width, height, 3, &image[image.size() - row], -row) == 0) {
    refuse(file.string(), ": cannot write the screenshot");
  }
}

}  // namespace hookline
