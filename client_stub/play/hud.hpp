#ifndef HOOKLINE_PLAY_HUD_HPP
#define HOOKLINE_PLAY_HUD_HPP

#include <optional>

#include "play/race_scene.hpp"

namespace hookline {

struct HudExtras {
  std::optional<double> round_trip;
  Vec3 light;  // from feedback, for the view's border
  bool is_watching = false;
  bool has_meters = true;   // poses tell nothing of items and scores
  bool is_waiting = false;  // for the other players
  double resumes_in = 0;    // seconds
};

// Place, lap, times, speed, item, meters, minimap and rivals' names, over one view.
void draw_hud(const RaceScene& scene, std::size_t view, const RaceState& state,
              const HudExtras& extras = {});

}  // namespace hookline

#endif
