#ifndef HOOKLINE_PLAY_HUD_HUD_HPP
#define HOOKLINE_PLAY_HUD_HUD_HPP

#include <functional>
#include <optional>

#include "client/coach.hpp"
#include "play/race_scene.hpp"
#include "play/ui/canvas.hpp"

namespace hookline {

struct HudExtras {
  std::optional<double> round_trip;
  Vec3 light;  // from feedback, for the view's border
  bool is_watching = false;
  bool has_meters = true;    // poses tell nothing of items and scores
  bool is_waiting = false;   // for the other players
  double resumes_in = 0;     // seconds
  std::vector<double> gaps;  // by seat, if they are known
  std::vector<std::string> chat;
  std::string hit;
  std::optional<Hint> hint;
  // For the view of one who drives: names the controls that stand in braces.
  std::function<std::string(const std::string&)> in_own_keys;
  bool has_chat = false;
};

// Everything that is written over one view.
void draw_hud(Overlay& overlay, const RaceScene& scene, std::size_t view, const RaceState& state,
              const HudExtras& extras = {});

// What last struck a seat among these events, and from whom; or nothing.
std::string hit_text(const Setup& setup, std::span<const Event> events, std::uint8_t seat);

}  // namespace hookline

#endif
