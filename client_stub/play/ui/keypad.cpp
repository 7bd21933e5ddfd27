#include "play/ui/keypad.hpp"

#include <array>
#include <cctype>

namespace hookline {
namespace {

constexpr int kKeyColumns = 10;
constexpr int kLetterRows = 4;
constexpr std::string_view kLetters = "1234567890abcdefghijklmnopqrstuvwxyz.:-/";
// Each takes two columns of the last row.
constexpr std::array kCommands{"Capital", "Space", "Erase", "Cancel", "Done"};
constexpr std::size_t kMostTypedBytes = 200;

}  // namespace

void Keypad::open(const std::string& name, const std::string& value, bool is_secret) {
  *this = {};
  name_ = name;
  value_ = value;
  is_secret_ = is_secret;
  is_open_ = is_new_ = true;
}

bool Keypad::take(const std::string& name, std::string& value) {
  if (name != name_) return false;
  is_wanted_ = true;
  if (is_entered_) value = value_;
  return std::exchange(is_entered_, false);
}

void Keypad::erase() {
  while (value_.size() > 1 && (static_cast<unsigned char>(value_.back()) & 0xC0U) == 0x80)
    value_.pop_back();
  if (!value_.empty()) value_.pop_back();
}

void Keypad::press(int row, int column) {
  const std::string_view command = row == kLetterRows ? kCommands.at(column / 2) : "";
  if (command == "Capital") is_capital_ = !is_capital_;
  if (command == "Space") value_ += ' ';
  if (command == "Erase") erase();
  if (command == "Cancel" || command == "Done") is_open_ = false;
  is_entered_ = command == "Done";
  if (!command.empty()) return;
  const char letter = kLetters[row * kKeyColumns + column];
  value_ += std::exchange(is_capital_, false) ? static_cast<char>(std::toupper(letter)) : letter;
}

void Keypad::frame(const Canvas& canvas, Presses from_pads, const Typing& typing,
                   const Pointer& pointer) {
  if (!std::exchange(is_wanted_, false)) is_open_ = is_entered_ = false;
  // The press that opened it is not for it.
  if (!is_open_ || std::exchange(is_new_, false)) return;
  if (value_.size() + typing.letters.size() <= kMostTypedBytes) value_ += typing.letters;
  for (int count = 0; count < typing.erasures; ++count) erase();
  row_ = (row_ + kLetterRows + 1 + from_pads.down) % (kLetterRows + 1);
  column_ =
      (column_ + kKeyColumns + from_pads.across * (row_ == kLetterRows ? 2 : 1)) % kKeyColumns;
  if (from_pads.accepts) press(row_, column_);
  if (typing.cancels || from_pads.goes_back) press(kLetterRows, 6);
  if (typing.enters || from_pads.opens_menu) press(kLetterRows, 8);
  if (value_.size() > kMostTypedBytes) erase();

  canvas.plate(canvas.at(190, 90), canvas.at(1090, 640), kPanel.faded(1));
  canvas.write(canvas.at(220, 130), 0, 26, kGold, name_);
  canvas.write(canvas.at(1060, 130), 1, 17, kFaint, "Type and press Enter, or use these keys");
  canvas.write(canvas.at(220, 190), 0, 36, kWhite,
               (is_secret_ ? std::string(value_.size(), '*') : value_) + "_", 840);
  for (int row = 0; row <= kLetterRows; ++row) {
    const int span = row == kLetterRows ? 2 : 1;
    for (int column = 0; column < kKeyColumns; column += span) {
      const ImVec2 from =
          canvas.at(220 + 84 * static_cast<float>(column), 235 + 78 * static_cast<float>(row));
      const ImVec2 to{from.x + (84 * static_cast<float>(span) - 6) * canvas.unit,
                      from.y + 72 * canvas.unit};
      const char letter = span == 1 ? kLetters[row * kKeyColumns + column] : ' ';
      const bool has_cursor = row == row_ && column / span == column_ / span;
      canvas.plate(from, to, has_cursor ? kGold.shaded(0.6F) : rgb(0x2A3554));
      canvas.write({(from.x + to.x) / 2, (from.y + to.y) / 2}, 0.5F, 28, kWhite,
                   span == 2 ? kCommands.at(column / 2)
                             : std::string(1, is_capital_ ? static_cast<char>(std::toupper(letter))
                                                          : letter));
      if (pointer.has_clicked && pointer.is_in(from, to)) press(row, column);
    }
  }
}

}  // namespace hookline
