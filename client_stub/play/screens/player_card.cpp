#include "play/screens/player_card.hpp"

#include <algorithm>

namespace hookline {
namespace {

constexpr std::array kColourNames{"Red",  "Blue", "Yellow", "Green", "Purple", "Orange",
                                  "Teal", "Pink", "Lime",   "White", "Indigo", "Brown"};

}  // namespace

PlayerCard::PlayerCard(Visit& visit, std::size_t player)
    : visit_(visit), player_(player), choices_(visit.app.preferences.players.at(player).choices) {}

Colour PlayerCard::colour() const { return seat_colour(choices_.colour % kColourNames.size()); }

void PlayerCard::prefer(const std::string& vehicle, const std::string& ability) {
  std::erase(choices_.vehicles, vehicle);
  choices_.vehicles.insert(choices_.vehicles.begin(), vehicle);
  choices_.ability = ability;
}

std::size_t PlayerCard::vehicle_in(const fb::ModeOfferT& mode) const {
  const auto favourite = std::ranges::find_first_of(choices_.vehicles, mode.vehicles);
  return favourite == choices_.vehicles.end()
             ? 0
             : std::ranges::find(mode.vehicles, *favourite) - mode.vehicles.begin();
}

std::size_t PlayerCard::ability() const {
  const auto& abilities = visit_.offers().abilities;
  const auto found =
      std::ranges::find(abilities, choices_.ability, [](const auto& offer) { return offer->name; });
  return found == abilities.end() ? 0 : found - abilities.begin();
}

bool PlayerCard::send(const fb::ModeOfferT& mode) {
  const auto& abilities = visit_.offers().abilities;
  const std::string& vehicle = mode.vehicles[vehicle_in(mode)];
  const std::string ability_name = abilities.empty() ? "" : abilities[ability()]->name;
  const std::uint32_t paint = colour().hex();
  const std::string choice = text(mode.name, " ", vehicle, " ", ability_name, " ", paint);
  if (std::exchange(sent_, choice) == choice) return false;
  visit_.client.choose(player_, vehicle, ability_name, paint);
  return true;
}

// Each bar runs from a little under the least of any vehicle of the model to the most.
void PlayerCard::draw_stats(const Canvas& canvas, Viewport area,
                            const fb::VehicleOfferT& vehicle) const {
  using Offer = fb::VehicleOfferT;
  float y = area.y + area.height / 8;
  for (const auto& [name, stat] : {std::pair{"Speed", &Offer::top_speed},
                                   {"Pick-up", &Offer::acceleration},
                                   {"Grip", &Offer::traction},
                                   {"Weight", &Offer::mass}}) {
    Span range{vehicle.*stat, vehicle.*stat};
    for (const auto& other : visit_.offers().vehicles) {
      if (other->model == vehicle.model)
        range = {lesser(range.right, *other.*stat), greater(range.left, *other.*stat)};
    }
    const float share =
        range.width() > 0 ? mix(0.2F, 1, (vehicle.*stat - range.right) / range.width()) : 0.6F;
    const float from = area.x + 0.45F * area.width;
    canvas.write(canvas.at(area.x, y), 0, 17, kFaint, name, 0.42F * area.width);
    canvas.plate(canvas.at(from, y - 5), canvas.at(area.x + area.width, y + 5), kBlack);
    canvas.plate(canvas.at(from, y - 5), canvas.at(mix(from, area.x + area.width, share), y + 5),
                 colour());
    y += area.height / 4;
  }
}

void PlayerCard::add_rows(Menu& menu, const fb::ModeOfferT& mode) {
  const auto& abilities = visit_.offers().abilities;
  std::size_t vehicle = vehicle_in(mode);
  std::size_t chosen = ability();
  bool has_changed =
      menu.choose("Vehicle", capitalised(mode.vehicles[vehicle]), vehicle, mode.vehicles.size());
  has_changed |= menu.choose("Colour", kColourNames.at(choices_.colour % kColourNames.size()),
                             choices_.colour, kColourNames.size());
  if (mode.has_abilities && !abilities.empty()) {
    has_changed |=
        menu.choose("Ability", capitalised(abilities[chosen]->name), chosen, abilities.size());
  }
  if (has_changed) {
    prefer(mode.vehicles[vehicle], abilities.empty() ? "" : abilities[chosen]->name);
    visit_.app.preferences.players.at(player_).choices = choices_;
  }
  if (menu.main_button(is_ready ? "Not ready after all"
                                : visit_.app.controls.in_own_keys(player_, "Ready {accept}")))
    is_ready = !is_ready;
}

void PlayerCard::draw(const Canvas& canvas, Menu& menu, Viewport area, const fb::ModeOfferT& mode) {
  const auto [x, y, width, height] = area;
  const bool is_tall = height > 400;
  const float row = is_tall ? 42 : 31;
  const float rows_from = y + height - 8 - 4 * row;
  const float picture = rows_from - y - (is_tall ? 96 : 56);
  const fb::RoomPlayerT* member = visit_.client.member(player_);
  canvas.plate(canvas.at(x, y), canvas.at(x + width, y + height), kPanel);
  canvas.write(canvas.at(x + 12, y + 18), 0, 21, mix(colour(), kWhite, 0.3F),
               member != nullptr ? member->name : "", width / 2 - 16);
  canvas.write(canvas.at(x + width - 12, y + 18), 1, 15, is_ready ? kGreen : kFaint,
               is_ready ? "Ready" : visit_.app.controls.device_of(player_), width / 2 - 16);
  const std::string& name = mode.vehicles[vehicle_in(mode)];
  visit_.draw_vehicle(canvas, {x + 4, y + 32, 0.56F * width, picture}, name, colour());
  if (const fb::VehicleOfferT* vehicle = offer_named(visit_.offers().vehicles, name)) {
    const float bars = lesser(picture, 130);
    draw_stats(canvas, {x + 0.57F * width, y + 32 + (picture - bars) / 2, 0.43F * width - 12, bars},
               *vehicle);
    const bool is_on_ability = cursor.name == "Ability" && !visit_.offers().abilities.empty();
    canvas.wrap(
        canvas.at(x + 12, y + 36 + picture), width - 24, is_tall ? 2 : 1, is_tall ? 21 : 16, kFaint,
        is_on_ability ? visit_.offers().abilities[ability()]->description + ", charged by drifting"
                      : vehicle->description);
  }
  menu.place(x + 10, rows_from, width - 20, row);
  add_rows(menu, mode);
}

}  // namespace hookline
