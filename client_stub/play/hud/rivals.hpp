#ifndef HOOKLINE_PLAY_HUD_RIVALS_HPP
#define HOOKLINE_PLAY_HUD_RIVALS_HPP

// The parts of a view that tell of the other cars.

#include "play/hud/hud.hpp"
#include "play/hud/mode_hud.hpp"

namespace hookline {

// From 1. Cars are heard of at different moments, so their own places can repeat.
int place_of(const RaceState& state, std::size_t seat);
// The leaders and those round the view's car, from `top` down.
void draw_standings(const Canvas& canvas, const RaceScene& scene, const RaceState& state,
                    std::size_t seat, float top, std::span<const double> gaps);
// Where two would overlap, the nearer has it.
void draw_name_tags(const Canvas& canvas, const Lens& lens, const RaceScene& scene,
                    const RaceState& state, std::size_t seat, const ModeHud& mode);
void draw_minimap(const Canvas& canvas, const RaceScene& scene, const RaceState& state,
                  std::size_t seat);

}  // namespace hookline

#endif
