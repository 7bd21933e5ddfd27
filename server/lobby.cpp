#include "server/lobby.hpp"

#include <spdlog/logger.h>

#include "wire/names.hpp"
#include "wire/race_messages.hpp"

namespace hookline {
namespace {

Bytes welcome_message(const Catalog& catalog, bool resumed) {
  fb::WelcomeT welcome;
  welcome.resumed = resumed;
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
    if (vehicle.selectable) offer(welcome.vehicles, vehicle);
  }
  for (const PowerSpec& power : catalog.tuning().powers) {
    if (power.is_ability) offer(welcome.abilities, power);
  }
  for (const Stage& stage : catalog.data().stages) {
    fb::StageOfferT& entry = offer(welcome.stages, stage);
    entry.title = stage.title;
    entry.modes = catalog.modes_of(stage);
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

void leave_room(Guest& guest) {
  if (guest.room == nullptr) return;
  if (LiveRace* race = guest.room->race()) race->give_up_seats(guest);
  guest.room->remove(guest);
}

}  // namespace

Lobby::Lobby(const Settings& settings, spdlog::logger& log, RaceListener on_race_end)
    : settings_(settings),
      log_(log),
      on_race_end_(std::move(on_race_end)),
      venues_(settings),
      main_rules_(rules_from(settings, venues_)),
      welcomes_{welcome_message(venues_.catalog(), false),
                welcome_message(venues_.catalog(), true)},
      workers_(settings.threads != 0 ? settings.threads
                                     : std::max(std::thread::hardware_concurrency(), 1U)) {
  rooms_[std::string(kMainRoom)] = std::make_unique<Room>(std::string(kMainRoom), settings.password,
                                                          main_rules_, settings, venues_);
  // A fault in a host's own stage should stop the server now, and not a race later.
  if (settings.content.empty()) return;
  for (const Stage& stage : venues_.catalog().data().stages) venues_.get(stage.name);
}

Room* Lobby::room_with_seat_for(const std::vector<Player>& players) const {
  for (const Player& player : players) {
    for (const auto& [name, room] : rooms_) {
      if (room->race() != nullptr && room->race()->seat_of(player.key)) return room.get();
    }
  }
  return nullptr;
}

bool Lobby::has_room_for(const std::vector<Player>& players) const {
  return guest_count_ < settings_.max_connections || room_with_seat_for(players) != nullptr ||
         std::ranges::any_of(players,
                             [&](const Player& player) { return online_.contains(player.key); });
}

void Lobby::welcome(Guest& guest, double now) {
  for (const Player& player : guest.players) {
    if (const auto older = online_.find(player.key); older != online_.end()) {
      older->second->close(fb::Reason::Replaced);
      forget(*older->second);
    }
    online_[player.key] = &guest;
  }
  ++guest_count_;
  for (const RaceEnd& end : recent_outcomes_) {
    if (end.race == guest.interrupted_race) guest.send(encode_race_end(end));
  }
  Room* room = room_with_seat_for(guest.players);
  guest.send(welcomes_.at(room != nullptr ? 1 : 0));
  if (room == nullptr) return;
  log_.info("{} is back in the race in room {}", in_quotes(guest.players.front().name),
            in_quotes(room->name()));
  room->enter(guest, false, now);
}

void Lobby::forget(Guest& guest) {
  const auto entry = online_.find(guest.players.front().key);
  if (entry == online_.end() || entry->second != &guest) return;
  if (guest.room != nullptr) guest.room->remove(guest);
  for (const Player& player : guest.players) online_.erase(player.key);
  --guest_count_;
}

void Lobby::handle(Guest& guest, ByteSpan message, double now) {
  const fb::Kind kind = kind_of(message);
  if (kind == fb::Kind::Inputs || kind == fb::Kind::FetchCourse || kind == fb::Kind::Loaded) {
    // These can cross with the end of their race.
    if (guest.room != nullptr && guest.room->race() != nullptr) {
      guest.room->race()->handle(guest, message);
    }
    return;
  }
  if (!guest.requests.take(now)) return guest.close(fb::Reason::TooFast);
  try {
    handle_request(guest, message, now);
  } catch (const Refusal& refused) {
    if (kind == fb::Kind::JoinRoom) {
      log_.info("{} could not join a room: {}", in_quotes(guest.players.front().name),
                printable(refused.what()));
    }
    fb::RefusalT refusal;
    refusal.reason = refused.reason;
    refusal.text = refused.what();
    guest.send(encode(fb::Kind::Refusal, refusal));
  }
}

void Lobby::handle_request(Guest& guest, ByteSpan message, double now) {
  switch (kind_of(message)) {
    case fb::Kind::ListRooms: return guest.send(room_list());
    case fb::Kind::JoinRoom: return join(guest, decode<fb::JoinRoomT>(message), now);
    case fb::Kind::LeaveRoom: return leave_room(guest);
    case fb::Kind::Choose:
    case fb::Kind::Ready:
    case fb::Kind::Vote:
    case fb::Kind::Say:
      if (guest.room == nullptr) throw Refusal(fb::Reason::BadRequest, "join a room first");
      return guest.room->handle(guest, message, now);
    default: refuse("a client cannot send this kind of message");
  }
}

void Lobby::join(Guest& guest, const fb::JoinRoomT& request, double now) {
  const auto name = visible_text(request.name.empty() ? kMainRoom : request.name, kMaxNameLength);
  if (!name) throw Refusal(fb::Reason::BadName);
  const auto found = rooms_.find(comparable_name(*name));
  if (found == rooms_.end() && request.opening == fb::Opening::Join) {
    throw Refusal(fb::Reason::NoSuchRoom);
  }
  if (found != rooms_.end() && request.opening == fb::Opening::Create) {
    throw Refusal(fb::Reason::RoomExists);
  }
  Room& room = found != rooms_.end() ? *found->second : open_room(*name, guest, request);
  room.check_entry(guest, request);
  leave_room(guest);
  room.enter(guest, request.spectate, now);
}

Room& Lobby::open_room(const std::string& name, const Guest& guest, const fb::JoinRoomT& request) {
  if (std::ssize(rooms_) >= settings_.max_rooms) throw Refusal(fb::Reason::TooManyRooms);
  RoomRules rules = main_rules_;
  try {
    if (request.rules) rules = rules_from(main_rules_, *request.rules, guest, settings_, venues_);
  } catch (const InputError& error) {
    throw Refusal(fb::Reason::BadRequest, error.what());
  }
  return *(rooms_[comparable_name(name)] = std::make_unique<Room>(
               name, request.password, std::move(rules), settings_, venues_));
}

Bytes Lobby::room_list() const {
  fb::RoomListT list;
  for (const auto& [name, room] : rooms_) room->describe(add_to(list.rooms));
  return encode(fb::Kind::RoomList, list);
}

void Lobby::start_race(Room& room, double now) {
  // Packets carry the low byte, which must differ from one race to the next.
  room.start_race(
      (unpredictable_number() | 0x100U) << 8U | static_cast<std::uint8_t>(races_started_++), now);
  const Setup& setup = room.race()->setup();
  log_.info("race {:016x} starts in room {}: {} on {}, {} cars", room.race()->id(),
            in_quotes(room.name()), setup.mode->name, in_quotes(setup.track().name),
            setup.seat_count());
}

void Lobby::end_race(Room& room) {
  constexpr std::size_t kOutcomesKept = 256;
  const RaceReport report = room.end_race(ratings_);
  ++races_ended_;
  log_.info("race {:016x} {} after {} ticks{}", report.id,
            report.is_whole ? "ended" : "was abandoned", report.outcome.ticks,
            report.recording.empty() ? "" : text("; recorded in ", report.recording.string()));
  if (!report.recording_error.empty()) log_.error("{}", report.recording_error);
  if (recent_outcomes_.size() == kOutcomesKept) recent_outcomes_.pop_front();
  recent_outcomes_.push_back(
      {.race = report.id, .outcome = report.outcome, .ratings = report.ratings});
  on_race_end_(report);
}

void Lobby::update(double now, bool is_tick) {
  due_.clear();
  for (const auto& [name, room] : rooms_) {
    if (room->race() != nullptr && room->race()->is_due(now, is_tick)) due_.push_back(room->race());
  }
  workers_.run(due_.size(), [&](std::size_t index) { due_[index]->advance(now); });
  for (const auto& [name, room] : rooms_) {
    if (room->race() != nullptr && room->race()->is_done(now)) end_race(*room);
    if (room->is_ready_to_start(now) &&
        (settings_.races == 0 || races_started_ < settings_.races)) {
      start_race(*room, now);
    }
    room->announce(now);
  }
  std::erase_if(rooms_, [](const auto& entry) {
    return entry.second->is_unused() && entry.first != kMainRoom;
  });
}

void Lobby::stop_races() {
  for (const auto& [name, room] : rooms_) {
    if (room->race() != nullptr) end_race(*room);
  }
}

}  // namespace hookline
