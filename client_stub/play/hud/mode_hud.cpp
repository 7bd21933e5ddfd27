#include "play/hud/mode_hud.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "output/formats.hpp"
#include "play/art/art.hpp"

namespace hookline {

std::optional<double> ModeHud::number_of(ModeOutline::Scope scope, std::size_t owner,
                                         std::size_t variable) const {
  const Value value = state_.mode.values[outline_.slot_of(scope, owner, variable)];
  if (outline_.variables.at(scope)[variable].label.empty() || value.kind < Value::kNumber)
    return std::nullopt;
  return std::clamp(value.number, -1e9, 1e9);
}

// Empty for a variable that is not shown.
std::string ModeHud::reading_of(ModeOutline::Scope scope, std::size_t owner,
                                std::size_t variable) const {
  constexpr int kMostPips = 12;
  const Variable& counter = outline_.variables.at(scope)[variable];
  const std::optional number = number_of(scope, owner, variable);
  if (!number) return "";
  switch (counter.style) {
    case Variable::kTime: return time_text(std::max(*number, 0.0));
    case Variable::kMultiplier: return fmt::format("×{:.0f}", 1 + std::floor(*number));
    case Variable::kCountdown: {
      const double now =
          std::max(static_cast<double>(state_.clock.tick) - setup_.go_tick, 0.0) / kTickRate;
      const auto left = static_cast<int>(std::ceil(std::max(*number - now, 0.0)));
      return fmt::format("{}:{:02}", left / 60, left % 60);
    }
    case Variable::kPips: {
      std::string pips;
      for (int pip = 0; pip < std::min(nearest_int(counter.max), kMostPips); ++pip)
        pips += pip < *number ? "★" : "☆";
      return pips;
    }
    default:
      return fmt::format("{:.{}f}", *number,
                         std::abs(*number) < 100 && std::fmod(*number, 1) != 0 ? 1 : 0);
  }
}

void ModeHud::draw_scoreboard(float top) const {
  const std::size_t teams = outline_.teams.size();
  const float width = lesser(130, 480 / greater(static_cast<float>(teams), 1));
  for (std::size_t team = 0; team < teams; ++team) {
    const float x = (static_cast<float>(team) - static_cast<float>(teams - 1) / 2) * width;
    const ImVec2 from = canvas_.at(0.5F, 0, x - width / 2 + 3, top);
    const ImVec2 to = canvas_.at(0.5F, 0, x + width / 2 - 3, top + 58);
    std::string readings;
    for (std::size_t variable = 0; variable < outline_.variables[ModeOutline::kOfTeam].size();
         ++variable) {
      const std::string reading = reading_of(ModeOutline::kOfTeam, team, variable);
      readings += text(readings.empty() || reading.empty() ? "" : " · ", reading);
    }
    canvas_.plate(from, to, rgb(outline_.teams[team].colour).shaded(0.8F).faded(0.85F));
    if (state_.cars[seat_].status.team == team) {
      canvas_.list.AddRect(from, to, packed(kWhite), 8 * canvas_.unit, 0, 3 * canvas_.unit);
    }
    canvas_.write(canvas_.at(0.5F, 0, x, top + 13), 0.5F, 15, kWhite,
                  printable(outline_.teams[team].name));
    canvas_.write(canvas_.at(0.5F, 0, x, top + 38), 0.5F, 32, kWhite, readings);
  }
  float y = top + (teams > 0 ? 64.0F : 0.0F);
  for (std::size_t variable = 0;
       const Variable& counter : outline_.variables[ModeOutline::kOfRace]) {
    const std::string reading = reading_of(ModeOutline::kOfRace, 0, variable++);
    if (reading.empty()) continue;
    canvas_.plate(canvas_.at(0.5F, 0, -127, y), canvas_.at(0.5F, 0, 127, y + 30));
    canvas_.write(canvas_.at(0.5F, 0, 0, y + 15), 0.5F, 20, kWhite,
                  text(printable(counter.label), "  ", reading));
    y += 34;
  }
}

float ModeHud::draw_counters(float bottom, bool sees_private) const {
  const std::vector<Variable>& variables = outline_.variables[ModeOutline::kOfCar];
  for (std::size_t index = variables.size(); index-- > 0;) {
    const Variable& counter = variables[index];
    const std::optional number = number_of(ModeOutline::kOfCar, seat_, index);
    if (!number || !(counter.is_public || sees_private)) continue;
    const bool has_bar =
        counter.style == Variable::kMeter || counter.style == Variable::kMultiplier;
    const float share = has_bar ? static_cast<float>(*number) / counter.max : 0;
    const Colour of_meter = share < 0.2F ? kRed : kGreen;
    canvas_.meter(
        bottom -= 32,
        text(printable(counter.label), "  ", reading_of(ModeOutline::kOfCar, seat_, index)), share,
        counter.style == Variable::kMeter ? of_meter : rgb(0xFF5FC0));
  }
  return bottom;
}

void ModeHud::draw_messages() const {
  for (const Notice& notice : state_.mode.notices) {
    const bool is_own = notice.car == seat_;
    if (!is_own && notice.car != kNoCar) continue;
    const std::string words = printable(notice.words());
    canvas_.write(canvas_.at(0.5F, 0.3F, 0, is_own ? 112 : 72), 0.5F,
                  lesser(is_own ? 28 : 36, 1400 / static_cast<float>(words.size() + 1)),
                  is_own ? kCyan : kGold, words);
  }
}

void ModeHud::draw_pointers(const Lens& lens) const {
  constexpr float kFar = 35;
  constexpr std::size_t kMost = 6;
  const auto is_pointed_to = [&](const Entity& entity) {
    return entity.kind < outline_.entities.size() && entity.carrier != seat_;
  };
  if (std::cmp_greater(std::ranges::count_if(state_.entities, is_pointed_to), kMost)) return;
  float down = 0.47F;
  for (const Entity& entity : state_.entities) {
    if (!is_pointed_to(entity)) continue;
    const EntityKind& kind = outline_.entities[entity.kind];
    const Colour colour = mix(entity_colour(setup_, entity), kWhite, 0.3F);
    const std::string name = capitalised(printable(kind.name));
    if (const auto seen = lens.project(entity.body.position + kUp * (kind.size.y / 2 + 1.5F))) {
      if (seen->z > kFar) canvas_.write({seen->x, seen->y}, 0.5F, 17, colour, name);
      continue;
    }
    const bool is_left = dot(entity.body.position - lens.eye, lens.basis.left) > 0;
    canvas_.write(canvas_.at(is_left ? 0.02F : 0.98F, down += 0.06F, 0, 0), is_left ? 0 : 1, 28,
                  colour, is_left ? "« " + name : name + " »");
  }
}

std::string ModeHud::badge_of(std::size_t seat) const {
  std::string badge;
  for (std::size_t index = 0; const Variable& counter : outline_.variables[ModeOutline::kOfCar]) {
    const std::string reading = reading_of(ModeOutline::kOfCar, seat, index++);
    if (counter.is_public && outline_.is_scripted && !reading.empty())
      badge += text("  ", counter.style == Variable::kPips ? "" : counter.label + " ", reading);
  }
  return badge;
}

}  // namespace hookline
