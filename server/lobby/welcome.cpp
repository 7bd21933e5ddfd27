#include "lobby/welcome.hpp"

#include "sim/setup.hpp"
#include "transport/transport.hpp"
#include "wire/messages.hpp"

namespace hookline {

Bytes welcome_message(const TrackCache& tracks, bool resumed) {
  const Catalog& catalog = tracks.catalog();
  fb::WelcomeT welcome;
  welcome.resumed = resumed;
  welcome.says_goodbye = true;
  const auto offer = [](auto& list, const auto& thing) -> auto& {
    auto& entry = add_to(list);
    entry.name = thing.name;
    entry.description = thing.description;
    return entry;
  };
  for (const ModeSpec& mode : catalog.tuning().modes) {
    fb::ModeOfferT& entry = offer(welcome.modes, mode);
    entry.has_abilities = (mode.mechanics & kAbilities) != 0;
    for (const VehicleSpec* vehicle : vehicles_for(catalog.tuning(), mode)) {
      entry.vehicles.push_back(vehicle->name);
    }
  }
  for (const VehicleSpec& vehicle : catalog.tuning().vehicles) {
    const bool is_listed = std::ranges::any_of(catalog.tuning().modes, [&](const ModeSpec& mode) {
      return std::ranges::count(mode.vehicles, vehicle.name) != 0;
    });
    if (vehicle.selectable || is_listed) offer(welcome.vehicles, vehicle);
  }
  for (const PowerSpec& power : catalog.tuning().powers) {
    if (power.is_ability) offer(welcome.abilities, power);
  }
  for (const Stage& stage : catalog.data().stages) {
    fb::StageOfferT& entry = offer(welcome.stages, stage);
    entry.title = stage.title;
    entry.modes = tracks.get(stage.name).venue.modes;
    entry.unlock_order = static_cast<std::uint16_t>(stage.unlock_order);
  }
  for (const Cup& cup : catalog.data().cups) offer(welcome.cups, cup);
  Bytes message = encode(fb::Kind::Welcome, welcome);
  if (message.size() + 64 > kMaxPacketBytes) {
    refuse("the content's names and descriptions come to ", message.size(), " bytes; the limit is ",
           kMaxPacketBytes - 64);
  }
  return message;
}

}  // namespace hookline
