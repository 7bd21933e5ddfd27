#include "play/ui/canvas.hpp"

#include <algorithm>
#include <cctype>

namespace hookline {

Canvas Canvas::page(Overlay& overlay) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float unit = lesser(size.x / 1280, size.y / 720);
  return {overlay,
          {(size.x - 1280 * unit) / 2, (size.y - 720 * unit) / 2, 1280 * unit, 720 * unit},
          unit};
}

Canvas Canvas::view(Overlay& overlay, Viewport port, std::size_t views) {
  return {overlay, port, lesser(port.height / 720 * (views > 1 ? 1.35F : 1.0F), port.width / 900)};
}

float Canvas::width_of(const std::string& words, float size) const {
  return Fonts::for_size(size * unit)->CalcTextSizeA(size, FLT_MAX, 0, words.c_str()).x;
}

void Canvas::write(ImVec2 place, float align, float size, Colour colour, const std::string& words,
                   float room) const {
  if (words.empty()) return;
  const std::string& shown = overlay.words.emplace_back(printable(words));
  overlay.fonts.need(shown);
  size = greater(size, 12 / greater(unit, 0.6F));
  size *= lesser(room / greater(width_of(shown, size), 1), 1);
  ImFont* font = Fonts::for_size(size * unit);
  const ImVec2 corner{place.x - align * width_of(shown, size) * unit, place.y - size * unit / 2};
  const float drop = greater(size * unit / 18, 1);
  list.AddText(font, size * unit, {corner.x + drop, corner.y + drop}, packed(kBlack.faded(0.85F)),
               shown.c_str());
  list.AddText(font, size * unit, corner, packed(colour), shown.c_str());
}

void Canvas::wrap(ImVec2 place, float room, int lines, float size, Colour colour,
                  const std::string& words) const {
  const std::string& shown = overlay.words.emplace_back(printable(words));
  overlay.fonts.need(shown);
  const float height = static_cast<float>(lines) * size * 1.01F;
  ImFont* font = Fonts::for_size(size * unit);
  while (size > 9 && font->CalcTextSizeA(size, FLT_MAX, room, shown.c_str()).y > height)
    size *= 0.9F;
  const ImVec4 clip{place.x, place.y, place.x + room * unit, place.y + (height + 2) * unit};
  list.AddText(font, size * unit, place, packed(colour), shown.c_str(), nullptr, room * unit,
               &clip);
}

void Canvas::plate(ImVec2 from, ImVec2 to, Colour colour) const {
  list.AddRectFilled(from, to, packed(colour), 8 * unit);
}

void Canvas::meter(float y, const std::string& label, float share, Colour colour) const {
  plate(at(0.5F, 1, -130, y - 13), at(0.5F, 1, 130, y + 13));
  if (share > 0.02F)
    plate(at(0.5F, 1, -127, y - 10), at(0.5F, 1, mix(-127, 127, lesser(share, 1)), y + 10),
          colour.shaded(0.8F));
  write(at(0.5F, 1, 0, y), 0.5F, 17, kWhite, label, 250);
}

std::string ordinal(int place) {
  constexpr std::array kEndings{"th", "st", "nd", "rd"};
  return text(place, place % 10 > 3 || place / 10 == 1 ? "th" : kEndings.at(place % 10));
}

std::string capitalised(std::string name) {
  if (name.find(' ') == std::string::npos) std::ranges::replace(name, '_', ' ');
  if (!name.empty())
    name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  return name;
}

}  // namespace hookline
