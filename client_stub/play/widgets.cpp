#include "play/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

namespace hookline {
namespace {

constexpr float kSmallFont = 22;
constexpr float kLargeFont = 64;
constexpr float kNameColumn = 7;  // in lines of text

ImVec4 vector_of(Colour colour) { return ImGui::ColorConvertU32ToFloat4(packed(colour)); }

void name_column(const std::string& name) {
  ImGui::AlignTextToFramePadding();
  const float start = ImGui::GetCursorPosX();
  ImGui::TextUnformatted(name.c_str());
  ImGui::SameLine();
  ImGui::SetCursorPosX(greater(ImGui::GetCursorPosX(), start + kNameColumn * ImGui::GetFontSize()));
}

void keypad(std::string& value) {
  constexpr std::string_view kKeys = "1234567890abcdefghijklmnopqrstuvwxyz.:- ";
  if (!ImGui::BeginPopup("keypad")) return;
  label(value + "_");
  const float side = ImGui::GetFrameHeight() * 1.2F;
  for (std::size_t i = 0; i < kKeys.size(); ++i) {
    if (i % 10 != 0) ImGui::SameLine();
    if (ImGui::Button(std::string(1, kKeys[i]).c_str(), {side, side})) value += kKeys[i];
  }
  if (button("Erase", 3, 0) && !value.empty()) {
    while (value.size() > 1 && (static_cast<unsigned char>(value.back()) & 0xC0U) == 0x80) {
      value.pop_back();
    }
    value.pop_back();
  }
  if (button("Capital", 3, 1) && !value.empty()) {
    value.back() = static_cast<char>(std::toupper(static_cast<unsigned char>(value.back())));
  }
  if (button("Done", 3, 2)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace

void set_up_widgets() {
  // Latin, Greek, Cyrillic, arrows and stars.
  static constexpr std::array<ImWchar, 11> kRanges{0x20,   0x24F,  0x370,  0x52F,  0x2190, 0x2193,
                                                   0x25A0, 0x25C6, 0x2605, 0x2606, 0};
  if (!std::filesystem::exists(HOOKLINE_FONT)) {
    throw std::runtime_error("the font " HOOKLINE_FONT " is missing");
  }
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.Fonts->AddFontFromFileTTF(HOOKLINE_FONT, kSmallFont, nullptr, kRanges.data());
  io.Fonts->AddFontFromFileTTF(HOOKLINE_FONT, kLargeFont);

  ImVec4* colours = ImGui::GetStyle().Colors;
  for (const int part : {ImGuiCol_WindowBg, ImGuiCol_PopupBg}) {
    colours[part] = vector_of(rgb(0x141A2B).faded(part == ImGuiCol_PopupBg ? 1 : 0.92F));
  }
  for (const int part : {ImGuiCol_Button, ImGuiCol_FrameBg}) {
    colours[part] = vector_of(rgb(0x2A3554));
  }
  for (const int part : {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered}) {
    colours[part] = vector_of(rgb(0x3F5590));
  }
  colours[ImGuiCol_Header] = vector_of(rgb(0x1F7A4A));
  for (const int part : {ImGuiCol_NavHighlight, ImGuiCol_CheckMark, ImGuiCol_SliderGrab}) {
    colours[part] = vector_of(kGold);
  }
}

void scale_widgets() {
  ImGuiIO& io = ImGui::GetIO();
  const float scale = greater(lesser(io.DisplaySize.y / 720, io.DisplaySize.x / 1100), 0.2F);
  io.FontGlobalScale = scale * 20 / kSmallFont;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {22 * scale, 18 * scale};
  style.FramePadding = {10 * scale, 6 * scale};
  style.ItemSpacing = {8 * scale, 8 * scale};
  style.CellPadding = {10 * scale, 3 * scale};
  style.WindowRounding = style.PopupRounding = 12 * scale;
  style.FrameRounding = 6 * scale;
  style.WindowBorderSize = 0;
}

ImFont* font_for(float pixels) {
  return ImGui::GetIO().Fonts->Fonts[pixels > 1.3F * kSmallFont ? 1 : 0];
}

std::string ordinal(int place) {
  constexpr std::array kEndings{"th", "st", "nd", "rd"};
  return text(place, place % 10 > 3 || place / 10 == 1 ? "th" : kEndings.at(place % 10));
}

std::string capitalised(std::string name) {
  if (!name.empty()) {
    name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  }
  return name;
}

Panel::Panel(const std::string& title, float width) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float pixels = lesser(width * ImGui::GetFontSize(), screen.x);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({pixels, 0}, {pixels, screen.y * 0.97F});
  ImGui::Begin(title.c_str(), nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize);
  // ImGui would otherwise spend the first press on showing where the focus is.
  if (ImGui::IsWindowAppearing()) {
    ImGui::GetCurrentContext()->NavDisableHighlight = false;
    ImGui::GetCurrentContext()->NavDisableMouseHover = true;
  }
  ImGui::PushFont(font_for(kLargeFont));
  ImGui::SetWindowFontScale(0.6F);
  label(title, kGold);
  ImGui::SetWindowFontScale(1);
  ImGui::PopFont();
}

void label(const std::string& words, Colour colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
  ImGui::TextWrapped("%s", words.c_str());
  ImGui::PopStyleColor();
}

void note(const std::string& words) { label(words, rgb(0x9FAECF)); }

bool button(const char* words, int columns, int column) {
  if (column > 0) ImGui::SameLine();
  const auto left = static_cast<float>(columns - column);
  return ImGui::Button(
      words,
      {(ImGui::GetContentRegionAvail().x - (left - 1) * ImGui::GetStyle().ItemSpacing.x) / left,
       0});
}

bool main_button(const char* words, int columns) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_Header));
  const bool is_pressed = button(words, columns);
  ImGui::PopStyleColor();
  ImGui::SetItemDefaultFocus();
  return is_pressed;
}

int stepper(const std::string& name, const std::string& value) {
  ImGui::PushID(name.c_str());
  name_column(name);
  int step = ImGui::ArrowButton("less", ImGuiDir_Left) ? -1 : 0;
  ImGui::SameLine();
  const float start = ImGui::GetCursorPosX();
  const float room = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
  ImGui::SetCursorPosX(start + greater(room - ImGui::CalcTextSize(value.c_str()).x, 0) / 2);
  ImGui::TextUnformatted(value.c_str());
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + room);
  if (ImGui::ArrowButton("more", ImGuiDir_Right)) step = 1;
  ImGui::PopID();
  return step;
}

bool choose(const std::string& name, const std::string& value, std::size_t& index,
            std::size_t count) {
  const int step = stepper(name, value);
  if (step != 0) index = (index + count + step) % count;
  return step != 0;
}

bool text_field(const char* name, std::string& value, ImGuiInputTextFlags flags) {
  ImGui::PushID(name);
  name_column(name);
  ImGui::SetNextItemWidth(-3.6F * ImGui::GetFontSize());
  const bool is_entered =
      ImGui::InputText("##text", &value, flags | ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  if (button("Abc")) ImGui::OpenPopup("keypad");
  keypad(value);
  ImGui::PopID();
  return is_entered;
}

bool wants_back() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const bool had_popup =
      std::any_of(context.Windows.begin(), context.Windows.end(), [](const ImGuiWindow* window) {
        return window->WasActive && (window->Flags & ImGuiWindowFlags_Popup) != 0;
      });
  return ImGui::IsNavInputTest(ImGuiNavInput_Cancel, ImGuiInputReadMode_Pressed) &&
         context.ActiveIdPreviousFrame == 0 && !had_popup;
}

}  // namespace hookline
