#include "play/hud/rivals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/formats.hpp"

namespace hookline {
namespace {

// What its place goes by.
std::string measure_of(const Setup& setup, const RaceState& state, std::size_t seat,
                       std::span<const double> gaps) {
  const Car& car = state.cars[seat];
  const RankKey key = setup.outline.main_key();
  if (key.kind >= RankKey::kHighest) {
    const Variable& variable = setup.outline.variables[ModeOutline::kOfCar][key.variable];
    const std::optional value = setup.car_value(state, seat, variable.name);
    return value && variable.is_public ? fmt::format("{:.0f}", std::clamp(*value, -1e9, 1e9)) : "";
  }
  if (car.is_out()) return "out";
  if (key.kind == RankKey::kBestLap)
    return car.progress.best_lap == 0
               ? ""
               : time_text(car.progress.best_lap / (double{kSubticks} * kTickRate));
  const bool has_gap = seat < gaps.size() && seat != state.order.front() &&
                       !setup.track().is_arena() && state.clock.tick > setup.go_tick;
  return has_gap ? fmt::format("+{:.1f}", gaps[seat]) : "";
}

}  // namespace

int place_of(const RaceState& state, std::size_t seat) {
  return static_cast<int>(std::ranges::find(state.order, seat) - state.order.begin()) + 1;
}

void draw_standings(const Canvas& canvas, const RaceScene& scene, const RaceState& state,
                    std::size_t seat, float top, std::span<const double> gaps) {
  constexpr float kRow = 21;
  const Setup& setup = scene.setup();
  const int count = static_cast<int>(state.order.size());
  const int rows = std::min(count, scene.views.size() > 1 ? 5 : 8);
  if (count < 2) return;
  // After the leader, a window that keeps the view's car in it.
  const int skipped = std::clamp(place_of(state, seat) + 1 - rows, 0, count - rows);
  canvas.plate(canvas.at(14, top), canvas.at(226, top + 8 + kRow * static_cast<float>(rows)),
               kBlack.faded(0.5F));
  for (int row = 0; row < rows; ++row) {
    const int index = row == 0 ? 0 : row + skipped;
    const std::uint8_t car = state.order[index];
    const float y = top + 14 + kRow * static_cast<float>(row);
    const Colour colour = car == seat ? kGold : kWhite;
    canvas.list.AddRectFilled(canvas.at(42, y - 7), canvas.at(47, y + 7),
                              packed(scene.colour_of(state, car)));
    canvas.write(canvas.at(38, y), 1, 16, colour, text(index + 1));
    canvas.write(canvas.at(52, y), 0, 16, colour, setup.options.entrants[car].name, 104);
    canvas.write(canvas.at(220, y), 1, 16, colour, measure_of(setup, state, car, gaps), 60);
  }
}

void draw_name_tags(const Canvas& canvas, const Lens& lens, const RaceScene& scene,
                    const RaceState& state, std::size_t seat, const ModeHud& mode) {
  constexpr float kSize = 16;
  std::vector<std::pair<Vec3, std::size_t>> seen;
  for (std::size_t other = 0; other < state.order.size(); ++other) {
    const std::optional place = lens.project(state.cars[other].body.position + kUp * 1.4F);
    if (other != seat && !state.cars[other].is_out() && place && place->z > 5 && place->z < 60)
      seen.emplace_back(*place, other);
  }
  std::ranges::sort(seen, {}, [](const auto& entry) { return entry.first.z; });
  std::vector<Vec3> taken;  // each with its half width in z
  for (const auto& [place, other] : seen) {
    const std::string words = scene.setup().options.entrants[other].name + mode.badge_of(other);
    const Vec3 tag{place.x, place.y, (canvas.width_of(words, kSize) / 2 + 8) * canvas.unit};
    if (std::ranges::any_of(taken, [&](Vec3 each) {
          return magnitude(each.x - tag.x) < each.z + tag.z &&
                 magnitude(each.y - tag.y) < 1.3F * kSize * canvas.unit;
        })) {
      continue;
    }
    taken.push_back(tag);
    canvas.write({tag.x, tag.y}, 0.5F, kSize, mix(scene.colour_of(state, other), kWhite, 0.7F),
                 words);
  }
}

void draw_minimap(const Canvas& canvas, const RaceScene& scene, const RaceState& state,
                  std::size_t seat) {
  constexpr float kSize = 150;
  const Setup& setup = scene.setup();
  const Route& route = setup.route();
  ImDrawList& list = canvas.list;
  const float unit = canvas.unit;
  Bounds bounds = Bounds::between(route[0].position, route[0].position);
  for (std::size_t node = 0; node < route.size(); ++node)
    bounds = bounds.with(route[node].position);
  for (const auto& [from, to] : scene.walls()) bounds = bounds.with(from).with(to);
  const Lanes middle = (bounds.low + bounds.high) * 0.5F;
  const float scale =
      kSize / greater(greater(bounds.high[0] - bounds.low[0], bounds.high[2] - bounds.low[2]), 1);
  const auto on_map = [&](Vec3 place) {
    return canvas.at(0, 1, 100 + (place.x - middle[0]) * scale,
                     -100 + (place.z - middle[2]) * scale);
  };
  canvas.plate(canvas.at(0, 1, 14, -186), canvas.at(0, 1, 186, -14));
  const std::vector<RoutePoint>& road = setup.track().route;
  for (std::size_t node = 0; node < road.size(); node += 1 + road.size() / 120)
    list.PathLineTo(on_map(road[node].position));
  list.PathStroke(packed(kWhite.faded(0.85F)),
                  setup.track().closed ? ImDrawFlags_Closed : ImDrawFlags_None, 3 * unit);
  for (const auto& [from, to] : scene.walls())
    list.AddLine(on_map(from), on_map(to), packed(kWhite.faded(0.7F)), unit);
  for (const Entity& entity : state.entities) {
    if (entity.kind < setup.outline.entities.size())
      list.AddNgonFilled(on_map(entity.body.position), 7 * unit,
                         packed(entity_colour(setup, entity)), 4);
  }
  for (std::size_t car = state.cars.size(); car-- > 0;) {
    if (!state.cars[car].is_out())
      list.AddCircleFilled(on_map(state.cars[car].body.position), 3.5F * unit,
                           packed(scene.colour_of(state, car)), 8);
  }
  list.AddCircleFilled(on_map(state.cars[seat].body.position), 7.5F * unit, packed(kWhite), 12);
  list.AddCircleFilled(on_map(state.cars[seat].body.position), 5.5F * unit,
                       packed(scene.colour_of(state, seat)), 12);
}

}  // namespace hookline
