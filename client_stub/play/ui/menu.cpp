#include "play/ui/menu.hpp"

#include <algorithm>

#include "play/ui/keypad.hpp"

namespace hookline {
namespace {

constexpr Colour kRow = rgb(0x2A3554);
constexpr float kPanelMargin = 24;

}  // namespace

Menu::Menu(const Canvas& canvas, Cursor& cursor, Presses presses, Colour highlight)
    : canvas_(canvas), cursor_(cursor), presses_(presses), highlight_(highlight) {
  const std::size_t count = cursor.rows.size();
  if (count == 0) return;
  if (cursor.index >= count || cursor.rows[cursor.index] != cursor.name) {
    const std::size_t found = std::ranges::find(cursor.rows, cursor.name) - cursor.rows.begin();
    cursor.index = found < count ? found : std::min(cursor.index, count - 1);
  }
  cursor.index = (cursor.index + count + presses.down) % count;
  cursor.name = cursor.rows[cursor.index];
}

Menu::~Menu() {
  cursor_.rows = std::move(rows_);
  if (!panel_from_) return;
  canvas_.list.ChannelsSetCurrent(0);
  canvas_.plate(*panel_from_, canvas_.at(x_ + width_ + kPanelMargin, y_ + kPanelMargin - 6),
                kPanel);
  canvas_.list.ChannelsMerge();
}

void Menu::place(float x, float y, float width, float row_height) {
  x_ = x;
  y_ = y;
  width_ = width;
  row_height_ = row_height;
}

void Menu::open_panel(const std::string& title, float width, float top) {
  place(640 - width / 2, top + 72, width);
  panel_from_ = canvas_.at(x_ - kPanelMargin, top);
  canvas_.list.ChannelsSplit(2);
  canvas_.list.ChannelsSetCurrent(1);
  canvas_.write(canvas_.at(x_, top + 38), 0, 38, kGold, title, width);
}

Menu::Row Menu::add_row(const std::string& name, Colour fill) {
  const Pointer& pointer = canvas_.overlay.pointer;
  Row row{canvas_.at(x_, y_), canvas_.at(x_ + width_, y_ + row_height_ * 0.88F)};
  y_ += row_height_;
  row.is_clicked = pointer.has_clicked && pointer.is_in(row.from, row.to);
  if (pointer.is_in(row.from, row.to) &&
      (row.is_clicked || pointer.motion.x != 0 || pointer.motion.y != 0)) {
    cursor_.name = name;
    cursor_.index = rows_.size();
  }
  // Of rows with one name, the index tells which.
  const bool is_repeated = std::ranges::count(cursor_.rows, name) > 1;
  row.has_cursor = cursor_.name == name && (!is_repeated || cursor_.index == rows_.size());
  rows_.push_back(name);
  canvas_.plate(row.from, row.to, row.has_cursor ? mix(fill, kWhite, 0.12F) : fill);
  if (row.has_cursor) {
    canvas_.list.AddRect(row.from, row.to, packed(highlight_), 8 * canvas_.unit, 0,
                         3 * canvas_.unit);
    canvas_.overlay.focused.push_back(name);
  }
  return row;
}

bool Menu::add_button(const std::string& words, Colour fill) {
  const Row row = add_row(words, fill);
  canvas_.write({(row.from.x + row.to.x) / 2, row.middle()}, 0.5F, text_size(), kWhite, words,
                width_ - 16);
  return row.is_clicked || (row.has_cursor && presses_.accepts && !cursor_.rows.empty());
}

bool Menu::button(const std::string& words) { return add_button(words, kRow); }

bool Menu::main_button(const std::string& words) {
  if (cursor_.rows.empty()) {
    cursor_.name = words;
    cursor_.index = rows_.size();
  }
  return add_button(words, rgb(0x1F7A4A));
}

int Menu::stepper(const std::string& name, const std::string& value) {
  const Row row = add_row(name, kRow);
  const float left = mix(row.from.x, row.to.x, 0.36F);
  const float right = row.to.x - 16 * canvas_.unit;
  canvas_.write({row.from.x + 12 * canvas_.unit, row.middle()}, 0, text_size(), kFaint, name,
                0.36F * width_ - 26);
  canvas_.write({(left + right) / 2, row.middle()}, 0.5F, text_size(), kWhite, value,
                0.64F * width_ - 44);
  const float size = 0.17F * row_height_ * canvas_.unit;
  for (const auto& [x, way] : {std::pair(left, -size), std::pair(right, size)}) {
    canvas_.list.AddTriangleFilled({x + way, row.middle()}, {x - way / 2, row.middle() + way},
                                   {x - way / 2, row.middle() - way},
                                   packed(row.has_cursor ? highlight_ : kFaint));
  }
  if (row.is_clicked) return canvas_.overlay.pointer.place.x < (left + right) / 2 ? -1 : 1;
  if (!row.has_cursor) return 0;
  return presses_.accepts ? 1 : presses_.across;
}

bool Menu::choose(const std::string& name, const std::string& value, std::size_t& index,
                  std::size_t count) {
  const int step = stepper(name, value);
  if (step == 0 || count == 0) return false;
  index = (index + count + step) % count;
  return true;
}

bool Menu::toggle(const std::string& name, bool& is_on) {
  const bool has_changed = stepper(name, is_on ? "Yes" : "No") != 0;
  is_on = is_on != has_changed;
  return has_changed;
}

bool Menu::field(const std::string& name, std::string& value, Keypad& keypad, bool is_secret) {
  const Row row = add_row(name, rgb(0x1D2640));
  canvas_.write({row.from.x + 12 * canvas_.unit, row.middle()}, 0, text_size(), kFaint, name,
                0.36F * width_ - 26);
  canvas_.write({mix(row.from.x, row.to.x, 0.36F), row.middle()}, 0, text_size(), kWhite,
                (is_secret ? std::string(value.size(), '*') : value) + (row.has_cursor ? "…" : ""),
                0.62F * width_);
  if (row.is_clicked || (row.has_cursor && presses_.accepts)) keypad.open(name, value, is_secret);
  return keypad.take(name, value);
}

std::pair<std::size_t, std::size_t> Menu::pages(std::size_t count, std::size_t per_page,
                                                std::size_t& page) {
  const std::size_t all = std::max<std::size_t>((count + per_page - 1) / per_page, 1);
  page = std::min(page, all - 1);
  if (all > 1) choose("Page", text(page + 1, " of ", all), page, all);
  return {page * per_page, std::min((page + 1) * per_page, count)};
}

void Menu::note(const std::string& words, int lines, Colour colour) {
  constexpr float kSize = 19;
  canvas_.wrap(canvas_.at(x_, y_), width_, lines, kSize, colour, words);
  y_ += static_cast<float>(lines) * kSize + 8;
}

}  // namespace hookline
