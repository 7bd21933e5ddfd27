#include "play/screens/replay_screen.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/pose_playback.hpp"
#include "base/named.hpp"
#include "catalog/artworks.hpp"
#include "output/formats.hpp"
#include "play/hud/hud.hpp"
#include "sim/physics/contacts.hpp"

namespace hookline {
namespace {

constexpr std::array kSpeeds{0.1F, 0.25F, 0.5F, 1.0F, 2.0F, 4.0F, 8.0F};

std::optional<Colour> timeline_colour(EventKind kind) {
  switch (kind) {
    case EventKind::kLap: return kWhite;
    case EventKind::kFinish: return kGreen;
    case EventKind::kRespawn: return kCyan;
    case EventKind::kHookFired:
    case EventKind::kPowerUsed: return kGold;
    case EventKind::kOut:
    case EventKind::kCrash:
    case EventKind::kRam:
    case EventKind::kKnockback:
    case EventKind::kPowerHit: return kRed;
    default: return std::nullopt;
  }
}

std::unique_ptr<Playback> playback_of(const Recording& recording, const Tuning& today) {
  if (recording.can_resimulate()) return std::make_unique<Resimulation>(recording);
  return std::make_unique<PosePlayback>(recording, today);
}

}  // namespace

ReplayScreen::ReplayScreen(App& app, const std::filesystem::path& file,
                           std::shared_ptr<const Ghost> ghost)
    : app_(app),
      recording_(file),
      playback_(playback_of(recording_, app.catalog.tuning())),
      scene_(playback_->setup(), app.display),
      before_(state()) {
  constexpr std::size_t kMostLandmarks = 1'000'000;
  if (ghost) ghost->check_fits(scene_.setup().track());
  scene_.ghost = std::move(ghost);
  for (std::size_t index = 0;
       index < recording_.block_count() && landmarks_.size() < kMostLandmarks; ++index) {
    std::ranges::copy_if(
        recording_.block(index).events, std::back_inserter(landmarks_),
        [](const Event& event) { return timeline_colour(event.kind).has_value(); });
  }
  load_art();
}

// A recording holds no art, but the content here may have that of its stage and its vehicles.
void ReplayScreen::load_art() {
  const Track& track = scene_.setup().track();
  try {
    std::shared_ptr<const Artwork> of_track;
    if (find_named(app_.catalog.data().stages, track.name)) {
      const Venue venue = app_.catalog.venue(track.name);
      if (venue.course->track.vertices == track.vertices)
        of_track = std::make_shared<const Artwork>(track_artwork(venue.pieces));
    }
    scene_.set_art(
        app_.figures_of(of_track),
        app_.figures_of(std::make_shared<const Artwork>(vehicle_artwork(app_.catalog.tuning()))));
  } catch (const InputError& error) {
    problem_ = error.what();
  }
}

void ReplayScreen::frame() {
  events_.clear();
  if (is_playing_) share_ += app_.seconds * kTickRate * kSpeeds[speed_];
  for (; share_ > 1 && state().clock.tick < recording_.ticks(); --share_) step();
  share_ = lesser(share_, 1);
  fly_camera();
  const RaceState shown = blend(before_, state(), share_);
  view().ghost_ticks = scene_.moment = state().clock.tick + (share_ - 1.0);
  const bool is_simulated = recording_.can_resimulate();
  scene_.draw(shown, events_, is_playing_ ? app_.seconds * kSpeeds[speed_] : 0,
              shows_overlay_ && is_simulated ? probes_and_contacts(shown) : Mesh{});
  for (const Event& event : events_) {
    if (event.car == view().car) app_.audio.play(app_.catalog.data().feedback.cue_for(event));
  }
  if (!view().is_free) draw_hud(app_.overlay, scene_, 0, shown, {.has_meters = is_simulated});
  control_bar();
}

void ReplayScreen::step() {
  before_ = state();
  const std::span happened = playback_->step();
  events_.insert(events_.end(), happened.begin(), happened.end());
}

// One tick short and then a step, which gives the contacts too.
void ReplayScreen::seek(std::int64_t tick) {
  if (recording_.ticks() == 0) return;
  playback_->seek(
      static_cast<std::uint32_t>(std::clamp<std::int64_t>(tick, 1, recording_.ticks()) - 1));
  step();
  share_ = 1;
}

void ReplayScreen::race_ghost() {
  const LocalRules& given = app_.arguments.local;
  const bool is_stage =
      find_named(app_.catalog.data().stages, scene_.setup().track().name).has_value();
  try {
    app_.show(ghost_session(
        app_, {.track = is_stage ? "" : given.track, .cars = 1, .content = given.content},
        std::make_shared<const Ghost>(recording_, view().car, 0)));
  } catch (const InputError& error) {
    problem_ = error.what();
  }
}

void ReplayScreen::fly_camera() {
  if (!view().is_free) return;
  const auto axis = [&](SDL_Scancode more, SDL_Scancode less, SDL_GameControllerAxis stick) {
    return (Controls::is_down(more) ? 1.0F : 0.0F) - (Controls::is_down(less) ? 1.0F : 0.0F) -
           app_.controls.any_axis(stick);
  };
  const float forward = axis(SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_CONTROLLER_AXIS_TRIGGERLEFT) +
                        app_.controls.any_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
  const Vec3 move{axis(SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_CONTROLLER_AXIS_INVALID),
                  axis(SDL_SCANCODE_E, SDL_SCANCODE_Q, SDL_CONTROLLER_AXIS_INVALID), forward};
  const Pointer& pointer = app_.overlay.pointer;
  const ImVec2 drag = pointer.is_down && pointer.place.y < scene_.lens(0).viewport.height
                          ? pointer.motion
                          : ImVec2{};
  view().camera.fly(
      move * (35 * app_.seconds),
      axis(SDL_SCANCODE_J, SDL_SCANCODE_L, SDL_CONTROLLER_AXIS_RIGHTX) * 1.6F * app_.seconds -
          drag.x / 300,
      axis(SDL_SCANCODE_I, SDL_SCANCODE_K, SDL_CONTROLLER_AXIS_RIGHTY) * 1.6F * app_.seconds -
          drag.y / 300);
}

Mesh ReplayScreen::probes_and_contacts(const RaceState& shown) const {
  Mesh mesh;
  for (std::size_t index = 0; index < shown.cars.size(); ++index) {
    const Car& car = shown.cars[index];
    const Vehicle& vehicle = *scene_.setup().cars[index].vehicle;
    const Painter painter = Painter(mesh).at(car.body.position, basis_of(car.body.orientation));
    for (std::size_t wheel = 0; wheel < vehicle.spec.suspension.wheels.size(); ++wheel) {
      const Vec3 foot = wheel_foot(vehicle.spec, car, wheel);
      const Colour colour = (car.wheels.grounded >> wheel & 1U) != 0 ? kGreen : kRed;
      painter.beam(foot, vehicle.spec.suspension.wheels[wheel] + kUp * 0.9F, 0.03F, colour);
      painter.prism(foot + kUp * 0.08F, foot + kUp * 0.09F, 0.45F, 0, 8, colour);
    }
  }
  for (const Contact& contact : playback_->contacts()) {
    if (contact.car >= shown.cars.size()) continue;
    const Vec3 point = shown.cars[contact.car].body.position + contact.arm;
    Painter(mesh).prism(point, point + contact.normal * 2 + kUp, 0.15F, 0, 4,
                        contact.impulse > 0 ? rgb(0xFF2BD6) : kWhite);
  }
  return mesh;
}

void ReplayScreen::timeline(const Canvas& canvas) {
  const ImVec2 low = canvas.at(16, 34);
  const ImVec2 high = canvas.at(1264, 62);
  const auto ticks = static_cast<float>(std::max(recording_.ticks(), 1U));
  const auto x_of = [&](std::uint32_t tick) {
    return mix(low.x, high.x, static_cast<float>(tick) / ticks);
  };
  const Pointer& pointer = canvas.overlay.pointer;
  if ((pointer.is_down || pointer.has_clicked) && pointer.is_in(low, high))
    seek(nearest_int((pointer.place.x - low.x) / (high.x - low.x) * ticks));
  canvas.plate(low, high, rgb(0x2A3554));
  canvas.plate(low, {x_of(state().clock.tick), high.y}, rgb(0x3F5590));
  for (const Event& event : landmarks_) {
    if (event.car != view().car) continue;
    canvas.list.AddLine({x_of(event.tick), mix(low.y, high.y, 0.7F)}, {x_of(event.tick), high.y},
                        packed(timeline_colour(event.kind).value_or(kWhite)), 3);
  }
  canvas.write(canvas.at(640, 46), 0.5F, 19, kWhite,
               text(time_text(static_cast<double>(state().clock.tick) / kTickRate), " of ",
                    time_text(ticks / kTickRate), recording_.outcome() ? "" : " (cut short)"));
}

void ReplayScreen::skip_to_next_event() {
  const auto next = std::ranges::find_if(landmarks_, [&](const Event& event) {
    return event.car == view().car && event.tick > state().clock.tick + kTickRate;
  });
  if (next != landmarks_.end()) seek(std::int64_t{next->tick} - kTickRate / 2);
}

std::string ReplayScreen::status_line() const {
  const RaceScene::View& followed = scene_.views.front();
  const Input input = state().cars[followed.car].input;
  if (!problem_.empty()) return capitalised(problem_);
  if (followed.is_free) {
    std::string keys;
    for (const SDL_Scancode key : {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D,
                                   SDL_SCANCODE_Q, SDL_SCANCODE_E})
      keys += key_name(key) + " ";
    return "Move with " + keys +
           "or the triggers; look with the mouse, I J K L or the right stick.";
  }
  if (!shows_overlay_) {
    return recording_.can_resimulate()
               ? "Up and down skip five seconds."
               : text("Simulation version ", recording_.simulation_version(),
                      " ran this race, so it plays from its poses, without items or ropes.");
  }
  if (!recording_.can_resimulate() && input.holds(Input::kAutopilot))
    return text("Tick ", state().clock.tick, "   a bot drove");
  std::string held;
  for (const Control& control : kControls)
    held += (input.buttons & control.buttons) != 0 ? text(" ", control.name) : "";
  return fmt::format("Tick {}   steer {:+.2f}   throttle {:+.2f}  {}", state().clock.tick,
                     input.steer_amount(), input.throttle_amount(), held);
}

void ReplayScreen::control_bar() {
  constexpr float kHeight = 116;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float unit = screen.x / 1280;
  const Canvas canvas(app_.overlay, {0, screen.y - kHeight * unit, screen.x, kHeight * unit}, unit);
  scene_.bottom_margin = canvas.port.height;
  canvas.list.AddRectFilled(canvas.at(0, 0), canvas.at(1, 1, 0, 0), packed(kPanel.faded(1)));
  canvas.write(canvas.at(16, 18), 0, 18, problem_.empty() ? kFaint : kRed, status_line(), 1248);
  timeline(canvas);

  // The keys that fly the camera do not work the bar too.
  const std::optional key = app_.controls.key_pressed();
  Presses presses = app_.presses();
  if (view().is_free && !(key >= SDL_SCANCODE_RETURN) && app_.controls.pad_presses().across == 0)
    presses.across = presses.down = 0;
  if (presses.down != 0)
    seek(std::int64_t{state().clock.tick} - std::int64_t{presses.down} * 5 * kTickRate);
  presses.down = presses.across;
  Menu menu(canvas, cursor_, presses);
  float x = 16;
  const auto pressed = [&](const std::string& words) {
    menu.place(std::exchange(x, x + 125.4F), 70, 119);
    return menu.button(words);
  };
  if (pressed(is_playing_ ? "Pause" : "Play")) is_playing_ = !is_playing_;
  for (const int way : {-1, 1}) {
    if (!pressed(way < 0 ? "← Tick" : "Tick →")) continue;
    is_playing_ = false;
    seek(std::int64_t{state().clock.tick} + way);
  }
  if (pressed(fmt::format("×{}", kSpeeds[speed_]))) speed_ = (speed_ + 1) % kSpeeds.size();
  if (pressed("Event →")) skip_to_next_event();
  if (pressed("Car →")) view().car = (view().car + 1) % scene_.setup().seat_count();
  if (pressed(view().is_free ? "Chase" : "Free view")) view().is_free = !view().is_free;
  if (pressed("Overlay")) shows_overlay_ = !shows_overlay_;
  if (!kIsInBrowser && pressed("Race it")) race_ghost();
  if (pressed("Close") || presses.goes_back) app_.show(title_screen(app_));
}

std::unique_ptr<Screen> replay_screen(App& app, const std::filesystem::path& file,
                                      std::shared_ptr<const Ghost> ghost, std::uint32_t tick) {
  auto screen = std::make_unique<ReplayScreen>(app, file, std::move(ghost));
  if (tick != 0) screen->seek(tick);
  return screen;
}

}  // namespace hookline
