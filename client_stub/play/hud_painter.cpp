#include "play/hud_painter.hpp"

namespace hookline {

void HudPainter::write(ImVec2 place, float align, float size, Colour colour,
                       const std::string& words) const {
  size = greater(size, 13 / greater(unit, 0.6F));
  ImFont* font = font_for(size * unit);
  const ImVec2 extent = font->CalcTextSizeA(size * unit, FLT_MAX, 0, words.c_str());
  const ImVec2 corner{place.x - align * extent.x, place.y - extent.y / 2};
  const float drop = greater(size * unit / 18, 1);
  list.AddText(font, size * unit, {corner.x + drop, corner.y + drop}, packed(kBlack.faded(0.85F)),
               words.c_str());
  list.AddText(font, size * unit, corner, packed(colour), words.c_str());
}

void HudPainter::plate(ImVec2 from, ImVec2 to, Colour colour) const {
  list.AddRectFilled(from, to, packed(colour), 8 * unit);
}

void HudPainter::meter(float y, const std::string& label, float share, Colour colour) const {
  plate(at(0.5F, 1, -120, y - 13), at(0.5F, 1, 120, y + 13));
  if (share > 0.02F) {
    plate(at(0.5F, 1, -117, y - 10), at(0.5F, 1, mix(-117, 117, lesser(share, 1)), y + 10),
          colour.shaded(0.8F));
  }
  write(at(0.5F, 1, 0, y), 0.5F, 17, kWhite, label);
}

}  // namespace hookline
