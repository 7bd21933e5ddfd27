#include "sitting.hpp"

#include <SDL.h>

#include <thread>

#include "play/opengl.hpp"
#include "play/window.hpp"
#include "sim/ai/driver.hpp"

// Last, because X's macros clash with ordinary names.
#include <X11/extensions/XTest.h>

namespace hookline::test {

Sitting::Sitting(bool has_window) : x_server_(has_window ? XOpenDisplay(nullptr) : nullptr) {
  if (has_window && x_server_ == nullptr) {
    throw std::runtime_error("these tests need a display; run them with xvfb-run");
  }
  // A short first stage, so that a whole race takes 20 seconds.
  scratch.write("content/rules.toml", "[mode.race]\nlaps = 1\n");
  scratch.write("content/stages/meadow.toml", R"(
modes = ["race"]
unlock_order = 1
width = 20
points = [{ at = [0, 0] }, { at = [70, 0] }, { at = [70, 110] }, { at = [-70, 110] }, { at = [-70, 0] }]
)");
  arguments = {
      .local = {.cars = 3, .content = {scratch.path("content")}, .bind = "127.0.0.1", .port = 0},
      .broadcast = "127.255.255.255",
      .data = scratch.path("home"),
      .width = 640,
      .height = 360};
}

Sitting::~Sitting() {
  for (const auto& [key, is_down] : held_) hold(key, false);
  app.reset();
  display.reset();
  SDL_Quit();
  if (x_server_ != nullptr) XCloseDisplay(static_cast<::Display*>(x_server_));
}

void Sitting::open() {
  if (x_server_ != nullptr) {
    display = std::make_unique<hookline::Window>(arguments.width, arguments.height);
  } else {
    SDL_Init(SDL_INIT_GAMECONTROLLER);
    display = std::make_unique<Display>(ImVec2{1280, 720});
  }
  app.emplace(arguments, *display);
  frames(10);
}

std::string Sitting::serve(const std::vector<std::string>& more_arguments) {
  std::vector<std::string> command{"hookline", "serve", "--bind",    "127.0.0.1",
                                   "--port",   "0",     "--content", scratch.path("content")};
  command.insert(command.end(), more_arguments.begin(), more_arguments.end());
  return server.emplace(command).await_log("listening on ");
}

Client& Sitting::add_guest(const std::string& address, const std::string& name) {
  ClientOptions options{.server = Address::parse(address)};
  options.credentials.players.push_back({Identity::generate(), name});
  options.credentials.check_server = [](const PublicKey& /*key*/) {};
  guest.emplace(std::move(options), seconds_now()).join({});
  if (!run_until(30, [&] { return guest->room() != nullptr; }))
    throw std::runtime_error("the guest cannot join");
  return guest.value();
}

void Sitting::frames(int count) {
  run_until(60, [&] { return count-- == 0; });
}

bool Sitting::run_until(double seconds, const std::function<bool()>& condition) {
  for (const double end = seconds_now() + seconds; !condition();) {
    if (seconds_now() > end) return false;
    if (each_frame) each_frame();
    if (guest) {
      guest->update(seconds_now());
      guest->flush();
    }
    app.value().frame();
    if (x_server_ != nullptr && glGetError() != GL_NO_ERROR)
      throw std::runtime_error("OpenGL refused a call");
    if (x_server_ == nullptr) std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  return true;
}

bool Sitting::reaches(Session::Page page, double seconds) {
  const bool is_there =
      run_until(seconds, [&] { return session() != nullptr && session()->page() == page; });
  frames(5);
  return is_there;
}

Session* Sitting::session() { return dynamic_cast<Session*>(&app.value().screen()); }

bool Sitting::shows(std::string_view words) const {
  return std::ranges::any_of(app.value().overlay.words, [&](const std::string& each) {
    return each.find(words) != std::string::npos;
  });
}

bool Sitting::comes_to_show(std::string_view words) {
  return run_until(30, [&] { return shows(words); });
}

void Sitting::picture(const std::string& name) {
  if (const char* folder = secure_getenv("HOOKLINE_PICTURES"))
    app.value().frame(std::filesystem::path(folder) / (name + ".png"));
}

void Sitting::go_to(std::string_view row) {
  const auto is_there = [&](const std::string& name) { return name.starts_with(row); };
  for (int step = 0; std::ranges::none_of(app.value().overlay.focused, is_there); ++step) {
    if (step == 40)
      throw std::runtime_error(
          text("no row ", row, " among ", names_of(app.value().overlay.words)));
    pad != nullptr ? tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN) : tap("Down");
  }
}

void Sitting::press(std::string_view row) {
  go_to(row);
  pad != nullptr ? tap(SDL_CONTROLLER_BUTTON_A) : tap("Return");
}

void Sitting::turn(std::string_view row, std::string_view value) {
  go_to(row);
  const auto has_value = [&] {
    const std::vector<std::string>& words = app.value().overlay.words;
    const auto name = std::ranges::find(words, row);
    return name < words.end() - 1 && name[1].ends_with(value);
  };
  for (int step = 0; !has_value(); ++step) {
    if (step == 40) throw std::runtime_error(text(row, " never comes to ", value));
    pad != nullptr ? tap(SDL_CONTROLLER_BUTTON_DPAD_LEFT) : tap("Left");
  }
}

void Sitting::hold(const std::string& key, bool is_down) {
  if (std::exchange(held_[key], is_down) == is_down) return;
  ::Display* x = XOpenDisplay(nullptr);  // anew, since a connection remembers the keyboard's layout
  XTestFakeKeyEvent(x, XKeysymToKeycode(x, XStringToKeysym(key.c_str())), is_down ? True : False,
                    CurrentTime);
  XCloseDisplay(x);
}

void Sitting::tap(const std::string& key) {
  for (const bool is_down : {true, false}) {
    hold(key, is_down);
    frames(3);
  }
}

void Sitting::plug_in_pad(int product) {
  const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                            .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                            .naxes = SDL_CONTROLLER_AXIS_MAX,
                                            .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                            .vendor_id = 1,
                                            .product_id = static_cast<Uint16>(product),
                                            .userdata = &rumbles,
                                            .Rumble = [](void* count, Uint16 low, Uint16 high) {
                                              *static_cast<int*>(count) += low + high > 0 ? 1 : 0;
                                              return 0;
                                            }};
  pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
  frames(3);
}

void Sitting::unplug_pad(int index) {
  SDL_JoystickDetachVirtual(index);
  pad = nullptr;
  frames(3);
}

void Sitting::tap(SDL_GameControllerButton button) {
  for (const Uint8 state : std::array<Uint8, 2>{SDL_PRESSED, SDL_RELEASED}) {
    SDL_JoystickSetVirtualButton(pad, button, state);
    frames(3);
  }
}

std::optional<Input> Sitting::wanted_input(std::size_t player) {
  const RaceView* race = session() != nullptr ? session()->client().race() : nullptr;
  if (race == nullptr || race->is_over()) return std::nullopt;
  // A driver's timers count its calls, and a fast machine draws many frames in a tick.
  Pilot& pilot = pilots_.at(player);
  const RaceState& state = race->present();
  if (std::exchange(pilot.tick, state.clock.tick) != state.clock.tick) {
    pilot.input = drive(race->setup(), state, race->seats().at(player), pilot.memory);
  }
  return pilot.input;
}

void Sitting::drive_by_keys(std::size_t player) {
  const Input wanted = wanted_input(player).value_or(Input{});
  const std::array keys =
      player == 0 ? std::array{"w", "s", "a", "d"} : std::array{"Up", "Down", "Left", "Right"};
  hold(keys[0], wanted.throttle > 0);
  hold(keys[1], wanted.throttle < 0);
  hold(keys[2], wanted.steer < -45);
  hold(keys[3], wanted.steer > 45);
}

void Sitting::drive_by_pad(std::size_t player) {
  const Input wanted = wanted_input(player).value_or(Input{});
  const auto trigger = [](float pull) {
    return static_cast<Sint16>(mix(-32767, 32767, greater(pull, 0)));
  };
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX,
                             static_cast<Sint16>(32767 * wanted.steer_amount()));
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                             trigger(wanted.throttle_amount()));
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT,
                             trigger(-wanted.throttle_amount()));
}

}  // namespace hookline::test
