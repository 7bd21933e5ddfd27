#include <emscripten/emscripten.h>

#include "page.hpp"
#include "play/app.hpp"
#include "play/window.hpp"

namespace hookline {
namespace {

struct Game {
  explicit Game(PlayArguments arguments) : app(std::move(arguments), window) {}

  Window window{1280, 720};
  App app;
  std::string spoken;
};

PlayArguments given_by_page() {
  const auto words = [](const char* name) { return page()[name].as<std::string>(); };
  return {
      .connect = words("server"),
      .room = words("room"),
      .watches = page()["watches"].as<bool>(),
      .name = words("name"),
      .replay = words("replay"),
      .tick = page()["tick"].as<std::uint32_t>(),
      .players = std::clamp<std::size_t>(page()["players"].as<std::size_t>(), 1, kMaxLocalPlayers),
      .data = "/data"};
}

void frame(Game& game) {
  try {
    game.app.frame();
  } catch (const std::exception& error) {
    page().call<void>("fail", std::string(error.what()));
    emscripten_cancel_main_loop();
  }
  // For those who cannot see the canvas, and for tests.
  std::string words;
  for (const std::string& each : game.app.overlay.words) words += each + "\n";
  if (std::exchange(game.spoken, words) != words) page().call<void>("describe", words);
}

}  // namespace
}  // namespace hookline

int main() {
  using namespace hookline;
  try {
    std::filesystem::create_symlink("/bin/game", "/proc/self/exe");
    auto* game = new Game(given_by_page());  // for as long as the page is open
    page().set("game", reinterpret_cast<std::uintptr_t>(game));
    emscripten_set_main_loop_arg([](void* own) { frame(*static_cast<Game*>(own)); }, game, 0,
                                 false);
  } catch (const std::exception& error) {
    page().call<void>("fail", std::string(error.what()));
  }
}

// A hidden tab gets no animation frames, so the page calls this instead.
extern "C" EMSCRIPTEN_KEEPALIVE void hookline_frame(hookline::Game* game) {
  hookline::frame(*game);
}
