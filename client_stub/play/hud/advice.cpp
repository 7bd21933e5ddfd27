#include "play/hud/advice.hpp"

#include "play/ui/pictures.hpp"

namespace hookline {

void draw_briefing(const Canvas& canvas, const Setup& setup, std::size_t seat,
                   const HudExtras& extras) {
  constexpr std::size_t kPerLine = 4;
  constexpr float kHalfWidth = 400;
  std::vector controls = briefing(setup, seat);
  controls.insert(controls.end(), {"{look_back}: look back", "{menu}: pause"});
  if (extras.has_chat) controls.emplace_back("{chat}: quick chat");
  const std::size_t lines = (controls.size() + kPerLine - 1) / kPerLine;
  canvas.plate(canvas.at(0.5F, 0.46F, -kHalfWidth, 0),
               canvas.at(0.5F, 0.46F, kHalfWidth, 54 + 26 * static_cast<float>(lines)),
               kPanel.faded(0.85F));
  canvas.write(canvas.at(0.5F, 0.46F, 0, 24), 0.5F, 24, kGold, setup.mode->description,
               2 * kHalfWidth - 24);
  for (std::size_t line = 0; line < lines; ++line) {
    std::string words;
    for (const std::string& control : std::span(controls).subspan(
             line * kPerLine, std::min(kPerLine, controls.size() - line * kPerLine))) {
      words += text(words.empty() ? "" : "     ", extras.in_own_keys(control));
    }
    canvas.write(canvas.at(0.5F, 0.46F, 0, 58 + 26 * static_cast<float>(line)), 0.5F, 21, kWhite,
                 words, 2 * kHalfWidth - 24);
  }
}

void draw_hint(const Canvas& canvas, float bottom, const HudExtras& extras) {
  if (!extras.hint) return;
  const std::string words =
      extras.in_own_keys ? extras.in_own_keys(extras.hint->words) : extras.hint->words;
  if (words.empty()) return;
  const float size = extras.hint->is_urgent ? 36 : 25;
  const float half = lesser(canvas.width_of(words, size), canvas.width() - 420) / 2;
  canvas.plate(canvas.at(0.5F, 1, -half - 14, bottom - 48), canvas.at(0.5F, 1, half + 14, bottom),
               extras.hint->is_urgent ? rgb(0x14803C) : kPanel.faded(0.85F));
  canvas.write(canvas.at(0.5F, 1, 0, bottom - 24), 0.5F, size, kWhite, words, 2 * half);
}

void draw_item(const Canvas& canvas, const PowerSpec* item, const HudExtras& extras) {
  if (item == nullptr) return;
  canvas.plate(canvas.at(0.5F, 0, -190, 10), canvas.at(0.5F, 0, 190, 62));
  draw_item_icon(canvas, canvas.at(0.5F, 0, -160, 36), 40, *item);
  canvas.write(canvas.at(0.5F, 0, -128, 25), 0, 23, power_colour(*item),
               capitalised(item->name) + (extras.in_own_keys ? extras.in_own_keys("  {item}") : ""),
               310);
  canvas.write(canvas.at(0.5F, 0, -128, 49), 0, 16, kWhite, item->description, 310);
}

void draw_news(const Canvas& canvas, const HudExtras& extras) {
  canvas.write(canvas.at(0.5F, 0.3F, 0, 30), 0.5F, 30, rgb(0xFF7A6B), extras.hit,
               canvas.width() - 440);
  for (float y = 170; const std::string& line : extras.chat) {
    canvas.write(canvas.at(1, 0, -18, y += 22), 1, 18, kWhite, line, canvas.width() * 0.7F);
  }
}

std::string hit_text(const Setup& setup, std::span<const Event> events, std::uint8_t seat) {
  const auto name_of = [&](std::size_t car) {
    return car < setup.seat_count() ? setup.options.entrants[car].name : "a hunter";
  };
  std::string words;
  const Event* hit = nullptr;
  for (const Event& event : events) {
    if (event.car != seat) continue;
    if (event.kind == EventKind::kPowerHit && event.subject < setup.tuning->powers.size()) {
      hit = &event;
      words = text("Hit by ", setup.tuning->powers[event.subject].name);
    } else if (event.kind == EventKind::kCause && hit != nullptr) {
      words = text("Hit by ", event.subject == seat ? "your own " : name_of(event.subject) + "'s ",
                   setup.tuning->powers[hit->subject].name);
    } else if (event.kind == EventKind::kKnockback && (hit == nullptr || hit->tick != event.tick)) {
      words = "Knocked back by " + name_of(event.subject);
    } else if (event.kind == EventKind::kRam) {
      words = "Rammed by a hunter";
    } else if (event.kind == EventKind::kShielded) {
      words = "Your shield stopped " + name_of(event.subject);
    }
  }
  return words;
}

}  // namespace hookline
