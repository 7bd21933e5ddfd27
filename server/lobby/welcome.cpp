#include "lobby/welcome.hpp"

#include "sim/vehicles/model.hpp"
#include "transport/transport.hpp"
#include "wire/messages.hpp"
#include "wire/names.hpp"

namespace hookline {

namespace {

Bytes map_of(const Track& track) {
  constexpr std::size_t kMostPoints = 64;
  std::vector<std::vector<Vec3>> lines(1);
  for (std::size_t i = 0; i < track.route.size(); i += 1 + track.route.size() / kMostPoints) {
    lines[0].push_back(track.route[i].position);
  }
  if (track.is_arena()) {
    for (const auto& [from, to] : wall_lines(track)) {
      if (lines.size() < kMostPoints) lines.push_back({from, to});
    }
  } else {
    lines[0].push_back(track.closed ? track.route.front().position : track.route.back().position);
  }
  std::vector<Vec3> all;
  for (const std::vector<Vec3>& line : lines) all.insert(all.end(), line.begin(), line.end());
  const Box box = Box::around(all);
  const float scale = 254 / greater(greater(box.high.x - box.low.x, box.high.z - box.low.z), 1);
  Bytes map;
  for (const std::vector<Vec3>& line : lines) {
    if (!map.empty()) map.insert(map.end(), {255, 255});
    for (const Vec3 point : line) {
      const Vec3 place = (point - box.middle()) * scale;
      for (const float part : {place.x, place.z})
        map.push_back(static_cast<std::uint8_t>(nearest_int(127 + part)));
    }
  }
  return map;
}

}  // namespace

Bytes welcome_message(const Settings& settings, const TrackCache& tracks, bool resumed) {
  const Catalog& catalog = tracks.catalog();
  fb::WelcomeT welcome;
  welcome.resumed = resumed;
  welcome.says_goodbye = true;
  welcome.server_name = settings.name;
  welcome.greeting = visible_text(settings.welcome, settings.welcome.size()).value_or("");
  welcome.web_url = settings.web_url;
  welcome.web_port = static_cast<std::uint16_t>(std::max(settings.web_port, 0));
  welcome.phrases = {"Nice one!", "Sorry!", "Watch out!", "Good race!"};
  welcome.vehicle_art_id = tracks.vehicle_art().id;
  welcome.vehicle_art_size = tracks.vehicle_art().size;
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
    if (!vehicle.selectable && !is_listed) continue;
    fb::VehicleOfferT& entry = offer(welcome.vehicles, vehicle);
    entry.model = vehicle_models()[vehicle.model].name;
    entry.top_speed = vehicle.top_speed;
    entry.acceleration = vehicle.acceleration;
    entry.traction = vehicle.traction;
    entry.mass = vehicle.mass;
    const Vec3 size = Chassis(vehicle).half_size * 2;
    entry.size = {size.x, size.y, size.z};
  }
  for (const PowerSpec& power : catalog.tuning().powers) {
    if (power.is_ability) offer(welcome.abilities, power);
  }
  for (const Stage& stage : catalog.data().stages) {
    fb::StageOfferT& entry = offer(welcome.stages, stage);
    entry.title = stage.title;
    entry.modes = tracks.get(stage.name).venue.modes;
    entry.unlock_order = static_cast<std::uint16_t>(stage.unlock_order);
    entry.map = map_of(tracks.get(stage.name).venue.course->track);
  }
  for (const Cup& cup : catalog.data().cups) offer(welcome.cups, cup).stages = cup.stages;
  Bytes message = encode(fb::Kind::Welcome, welcome);
  if (message.size() + 64 > kMaxPacketBytes) {
    for (const auto& stage : welcome.stages) stage->map.clear();
    message = encode(fb::Kind::Welcome, welcome);
  }
  if (message.size() + 64 > kMaxPacketBytes) {
    refuse("the content's names and descriptions come to ", message.size(), " bytes; the limit is ",
           kMaxPacketBytes - 64);
  }
  return message;
}

}  // namespace hookline
