#include "play/screens/replay_screen.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/pose_playback.hpp"
#include "base/named.hpp"
#include "output/formats.hpp"
#include "play/hud.hpp"
#include "play/widgets.hpp"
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
    : recording_(file),
      playback_(playback_of(recording_, app.catalog.tuning())),
      scene_(playback_->setup(), app.renderer),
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
}

void ReplayScreen::frame(App& app) {
  events_.clear();
  if (is_playing_) share_ += app.seconds * kTickRate * kSpeeds[speed_];
  for (; share_ > 1 && state().clock.tick < recording_.ticks(); --share_) step();
  share_ = lesser(share_, 1);
  fly_camera(app);
  const RaceState shown = blend(before_, state(), share_);
  view().ghost_ticks = scene_.moment = state().clock.tick + (share_ - 1.0);
  const bool is_simulated = recording_.can_resimulate();
  scene_.draw(shown, events_, is_playing_ ? app.seconds * kSpeeds[speed_] : 0,
              shows_overlay_ && is_simulated ? probes_and_contacts(shown) : Mesh{});
  for (const Event& event : events_) {
    if (event.car == view().car) app.audio.play(app.catalog.data().feedback.cue_for(event));
  }
  if (!view().is_free) draw_hud(scene_, 0, shown, {.has_meters = is_simulated});
  control_bar(app);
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

void ReplayScreen::race_ghost(App& app) {
  const LocalRules& given = app.arguments.local;
  const bool is_stage =
      find_named(app.catalog.data().stages, scene_.setup().track().name).has_value();
  try {
    app.show(ghost_session(
        app, {.track = is_stage ? "" : given.track, .cars = 1, .content = given.content},
        std::make_shared<const Ghost>(recording_, view().car, 0)));
  } catch (const InputError& error) {
    problem_ = error.what();
  }
}

void ReplayScreen::fly_camera(App& app) {
  if (!view().is_free) return;
  const auto axis = [&](SDL_Scancode more, SDL_Scancode less, SDL_GameControllerAxis stick) {
    return (Controls::is_down(more) ? 1.0F : 0.0F) - (Controls::is_down(less) ? 1.0F : 0.0F) -
           app.controls.any_axis(stick);
  };
  const float forward = axis(SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_CONTROLLER_AXIS_TRIGGERLEFT) +
                        app.controls.any_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
  const Vec3 move{axis(SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_CONTROLLER_AXIS_INVALID),
                  axis(SDL_SCANCODE_E, SDL_SCANCODE_Q, SDL_CONTROLLER_AXIS_INVALID), forward};
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 drag =
      ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.WantCaptureMouse ? io.MouseDelta : ImVec2{};
  view().camera.fly(
      move * (35 * app.seconds),
      axis(SDL_SCANCODE_J, SDL_SCANCODE_L, SDL_CONTROLLER_AXIS_RIGHTX) * 1.6F * app.seconds -
          drag.x / 300,
      axis(SDL_SCANCODE_I, SDL_SCANCODE_K, SDL_CONTROLLER_AXIS_RIGHTY) * 1.6F * app.seconds -
          drag.y / 300);
}

Mesh ReplayScreen::probes_and_contacts(const RaceState& shown) const {
  Mesh mesh;
  for (std::size_t index = 0; index < shown.cars.size(); ++index) {
    const Car& car = shown.cars[index];
    const Vehicle& vehicle = *scene_.setup().cars[index].vehicle;
    const Painter painter = Painter(mesh).at(car.body.position, basis_of(car.body.orientation));
    for (std::size_t wheel = 0; wheel < vehicle.spec.suspension.wheels.size(); ++wheel) {
      const Vec3 foot = wheel_foot(vehicle, car, wheel);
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

void ReplayScreen::timeline() {
  int tick = static_cast<int>(state().clock.tick);
  const std::string clock = time_text(static_cast<double>(tick) / kTickRate) + " of " +
                            time_text(static_cast<double>(recording_.ticks()) / kTickRate) +
                            (recording_.outcome() ? "" : " (cut short)");
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::SliderInt("##timeline", &tick, 0, static_cast<int>(recording_.ticks()), clock.c_str(),
                       ImGuiSliderFlags_NoInput)) {
    seek(tick);
  }
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  for (const Event& event : landmarks_) {
    if (event.car != view().car) continue;
    const float x =
        mix(low.x, high.x, static_cast<float>(event.tick) / static_cast<float>(recording_.ticks()));
    ImGui::GetWindowDrawList()->AddLine({x, mix(low.y, high.y, 0.7F)}, {x, high.y},
                                        packed(timeline_colour(event.kind).value_or(kWhite)), 3);
  }
}

void ReplayScreen::skip_to_next_event() {
  const auto next = std::ranges::find_if(landmarks_, [&](const Event& event) {
    return event.car == view().car && event.tick > state().clock.tick + kTickRate;
  });
  if (next != landmarks_.end()) seek(std::int64_t{next->tick} - kTickRate / 2);
}

void ReplayScreen::show_input() {
  const Input input = state().cars[view().car].input;
  if (!recording_.can_resimulate() && input.holds(Input::kAutopilot)) {
    return label(fmt::format("Tick {}   a bot drove", state().clock.tick), kGreen);
  }
  std::vector<std::string_view> held;
  for (const Control& control : kControls) {
    if ((input.buttons & control.buttons) != 0) held.push_back(control.name);
  }
  label(fmt::format("Tick {}   steer {:+.2f}   throttle {:+.2f}   {}", state().clock.tick,
                    input.steer_amount(), input.throttle_amount(), names_of(held)),
        kGreen);
}

void ReplayScreen::control_bar(App& app) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, screen.y}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({screen.x, 0});
  ImGui::Begin("Replay", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  if (!problem_.empty()) label(printable(problem_), kRed);
  if (!recording_.can_resimulate()) {
    note(text("Simulation version ", recording_.simulation_version(),
              " ran this race, so it plays from its poses, without items or ropes."));
  }
  if (shows_overlay_) show_input();
  if (view().is_free) {
    note(
        "Move with W A S D Q E or the triggers; look with I J K L, the mouse or the right "
        "stick.");
  }
  timeline();
  constexpr int kColumns = 10;
  int column = 0;
  const auto pressed = [&](const std::string& words) {
    return button(words.c_str(), kColumns, ++column);
  };
  if (main_button(is_playing_ ? "Pause###play" : "Play###play", kColumns)) {
    is_playing_ = !is_playing_;
  }
  for (const int way : {-1, 1}) {
    if (!pressed(way < 0 ? "← Tick" : "Tick →")) continue;
    is_playing_ = false;
    seek(std::int64_t{state().clock.tick} + way);
  }
  if (pressed(fmt::format("×{}###speed", kSpeeds[speed_]))) {
    speed_ = (speed_ + 1) % kSpeeds.size();
  }
  if (pressed("Event →")) skip_to_next_event();
  if (pressed("Car →")) view().car = (view().car + 1) % scene_.setup().seat_count();
  if (pressed(view().is_free ? "Chase###camera" : "Free view###camera")) {
    view().is_free = !view().is_free;
  }
  if (pressed("Overlay")) shows_overlay_ = !shows_overlay_;
  if (pressed("Race it")) race_ghost(app);
  if (pressed("Close") || wants_back()) app.show(main_menu());
  scene_.bottom_margin = ImGui::GetWindowHeight() - ImGui::GetStyle().WindowRounding;
  ImGui::End();
}

std::unique_ptr<Screen> replay_screen(App& app, const std::filesystem::path& file,
                                      std::shared_ptr<const Ghost> ghost) {
  return std::make_unique<ReplayScreen>(app, file, std::move(ghost));
}

}  // namespace hookline
