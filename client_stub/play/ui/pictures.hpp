#ifndef HOOKLINE_PLAY_UI_PICTURES_HPP
#define HOOKLINE_PLAY_UI_PICTURES_HPP

// Small pictures of the content, made from what a server says of it.

#include "play/display.hpp"
#include "play/ui/canvas.hpp"
#include "wire/messages.hpp"

namespace hookline {

// By what it does, as a host can name it anything.
void draw_item_icon(const Canvas& canvas, ImVec2 middle, float size, const PowerSpec& power);
void draw_stage_map(const Canvas& canvas, ImVec2 from, float size, ByteSpan map);
// `art` may be null. It is turned by `angle` radians.
void draw_vehicle(const Canvas& canvas, Display& display, Viewport port,
                  const fb::VehicleOfferT& vehicle, const Figures* art, Colour paint, float angle);

}  // namespace hookline

#endif
