#include "play/ui/fonts.hpp"

#include <imgui_internal.h>

#include "play/platform.hpp"

namespace hookline {
namespace {

constexpr float kSmallFont = 22;
constexpr float kLargeFont = 56;
constexpr ImWchar kFirstEastAsian = 0x2E80;

}  // namespace

Fonts::Fonts() : main_(main_font()) { need("←→★☆•…×"); }

void Fonts::need(std::string_view words) {
  constexpr std::size_t kMostLetters = 1500;  // so that a server's words cannot fill the memory
  while (!words.empty()) {
    unsigned letter = static_cast<unsigned char>(words.front());
    words.remove_prefix(
        letter < 0x80
            ? 1
            : std::max(ImTextCharFromUtf8(&letter, words.data(), words.data() + words.size()), 1));
    if (letter > 0xFF && letter <= IM_UNICODE_CODEPOINT_MAX && more_.size() < kMostLetters) {
      is_stale_ = more_.insert(static_cast<ImWchar>(letter)).second || is_stale_;
    }
  }
}

bool Fonts::update() {
  if (east_asian_.empty() && *more_.rbegin() >= kFirstEastAsian) {
    east_asian_ = east_asian_font();
    is_stale_ = is_stale_ || !east_asian_.empty();
  }
  if (!std::exchange(is_stale_, false)) return false;
  ranges_ = {0x20, 0xFF};
  for (const ImWchar letter : more_) ranges_.insert(ranges_.end(), {letter, letter});
  ranges_.push_back(0);
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (const float size : {kSmallFont, kLargeFont}) {
    for (Bytes* file : {&main_, &east_asian_}) {
      ImFontConfig config;
      config.FontDataOwnedByAtlas = false;
      config.MergeMode = file != &main_;
      config.OversampleH = size == kSmallFont ? 2 : 1;
      if (!file->empty())
        atlas.AddFontFromMemoryTTF(file->data(), static_cast<int>(file->size()), size, &config,
                                   ranges_.data());
    }
  }
  return true;
}

ImFont* Fonts::for_size(float pixels) {
  return ImGui::GetIO().Fonts->Fonts[pixels > 1.3F * kSmallFont ? 1 : 0];
}

}  // namespace hookline
