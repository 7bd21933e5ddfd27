#ifndef HOOKLINE_PLAY_HUD_ADVICE_HPP
#define HOOKLINE_PLAY_HUD_ADVICE_HPP

// The parts of a view that speak to its player.

#include "play/hud/hud.hpp"

namespace hookline {

// What the mode is about, and the controls for it.
void draw_briefing(const Canvas& canvas, const Setup& setup, std::size_t seat,
                   const HudExtras& extras);
// With its lower edge at `bottom`, from the view's.
void draw_hint(const Canvas& canvas, float bottom, const HudExtras& extras);
// The item held, with what it does.
void draw_item(const Canvas& canvas, const PowerSpec* item, const HudExtras& extras);
void draw_news(const Canvas& canvas, const HudExtras& extras);

}  // namespace hookline

#endif
