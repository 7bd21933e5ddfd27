#include "lobby/lobby.hpp"

#include <spdlog/logger.h>

#include "lobby/welcome.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

void leave_room(Guest& guest) {
  if (guest.room == nullptr) return;
  if (LiveRace* race = guest.room->race()) race->give_up_seats(guest);
  guest.room->remove(guest);
}

}  // namespace

Lobby::Lobby(const Settings& settings, ResultStore& result_store, spdlog::logger& log,
             RaceListener on_race_end)
    : settings_(settings),
      result_store_(result_store),
      log_(log),
      tracks_(settings),
      main_rules_(rules_from(settings, tracks_)),
      welcomes_{welcome_message(tracks_.catalog(), false),
                welcome_message(tracks_.catalog(), true)},
      race_lifecycle_(settings, result_store, log, std::move(on_race_end),
                      [this](const RaceRecord& result) {
                        for (const RaceRecord::Seat& seat : result.seats) {
                          if (const auto key = key_from_hex(seat.key);
                              key && online_.contains(*key)) {
                            to_look_up_.insert(*key);
                          }
                        }
                      }),
      pacer_(settings) {
  fb::JoinRoomT main_room;
  main_room.name = kMainRoom;
  main_room.password = settings.password;
  open_room(main_room, main_rules_);
  // A fault in a host's own stage should stop the server now, and not a race later.
  if (settings.content.empty()) return;
  for (const Stage& stage : tracks_.catalog().data().stages) tracks_.get(stage.name);
}

void Lobby::recover(double now) {
  const auto room_for = [&](const fb::JoinRoomT& opening) -> Room& {
    if (const auto found = rooms_.find(comparable_name(opening.name)); found != rooms_.end()) {
      return *found->second;
    }
    try {
      return open_room(opening, rules_for(opening));
    } catch (const InputError&) {
      // The content has changed. The race carries its own, so only the next one is affected.
      return open_room(opening, main_rules_);
    }
  };
  race_lifecycle_.recover(room_for, now);
}

Room* Lobby::room_with_seat_for(const std::vector<Player>& players) const {
  for (const Player& player : players) {
    for (const auto& [name, room] : rooms_) {
      if (room->race() != nullptr && room->race()->seat_of(player.key)) return room.get();
    }
  }
  return nullptr;
}

std::optional<fb::Reason> Lobby::reason_against(const std::vector<Player>& players) const {
  if ((guest_count_ < settings_.max_connections && !is_draining_) ||
      room_with_seat_for(players) != nullptr ||
      std::ranges::any_of(players,
                          [&](const Player& player) { return online_.contains(player.key); })) {
    return std::nullopt;
  }
  return is_draining_ ? fb::Reason::Draining : fb::Reason::ServerFull;
}

void Lobby::arrive(Guest& guest, double now) {
  constexpr double kLongestWaitForUnlocks = 1;
  for (const Player& player : guest.players) {
    if (const auto older = online_.find(player.key); older != online_.end()) {
      older->second->close(fb::Reason::Replaced);
      forget(*older->second);
    }
    online_[player.key] = &guest;
    to_look_up_.insert(player.key);
  }
  ++guest_count_;
  arriving_[&guest] = now + kLongestWaitForUnlocks;
  if (room_with_seat_for(guest.players) != nullptr || !result_store_.database_problem().empty()) {
    welcome(guest, now);
  }
}

// One read at a time, for all who wait, so that an outage piles nothing up.
void Lobby::look_up_unlocks() {
  if (is_looking_up_ || to_look_up_.empty()) return;
  is_looking_up_ = true;
  result_store_.read(
      [this, keys = std::exchange(to_look_up_, {})](Database& database) -> ResultStore::Reply {
        std::map<PublicKey, std::set<std::string>> finished;
        for (const PublicKey& key : keys) finished[key] = tracks_finished_by(database, hex_of(key));
        return [this, finished] {
          is_looking_up_ = false;
          for (const auto& [key, tracks] : finished) {
            if (!online_.contains(key)) continue;
            Guest* guest = online_[key];
            std::ranges::find(guest->players, key, &Player::key)
                ->finished_tracks.insert(tracks.begin(), tracks.end());
            if (guest->room != nullptr) guest->room->note_news();
            if (arriving_.contains(guest)) arriving_[guest] = 0;
          }
        };
      });
}

void Lobby::welcome(Guest& guest, double now) {
  arriving_.erase(&guest);
  Room* room = room_with_seat_for(guest.players);
  const bool is_still_on = room != nullptr && room->race()->id() == guest.interrupted_race;
  if (const RaceEnd* end = race_lifecycle_.results_of(guest.interrupted_race);
      end != nullptr && !is_still_on) {
    guest.send(encode_race_end(*end));
  }
  guest.send(welcomes_.at(room != nullptr ? 1 : 0));
  if (room == nullptr) return;
  log_.info("{} is back in the race in room {}", in_quotes(guest.players.front().name),
            in_quotes(room->name()));
  room->enter(guest, false, now);
}

void Lobby::forget(Guest& guest) {
  const auto entry = online_.find(guest.players.front().key);
  if (entry == online_.end() || entry->second != &guest) return;
  if (guest.closing == fb::Reason::Kicked || guest.closing == fb::Reason::Banned) leave_room(guest);
  if (guest.room != nullptr) guest.room->remove(guest);
  for (const Player& player : guest.players) {
    online_.erase(player.key);
    to_look_up_.erase(player.key);
  }
  arriving_.erase(&guest);
  --guest_count_;
}

void Lobby::handle(Guest& guest, ByteSpan message, double now) {
  if (!arriving_.empty() && arriving_.contains(&guest)) welcome(guest, now);
  const fb::Kind kind = kind_of(message);
  if (kind == fb::Kind::Inputs || kind == fb::Kind::FetchCourse || kind == fb::Kind::Loaded) {
    // These can cross with the end of their race.
    if (guest.viewer == nullptr) return;
    if (kind != fb::Kind::Inputs) return guest.room->race()->handle(*guest.viewer, message);
    decode_inputs(message, inputs_);
    return guest.room->race()->take_inputs(*guest.viewer, inputs_);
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

void Lobby::join(Guest& guest, fb::JoinRoomT request, double now) {
  const auto name = visible_text(request.name.empty() ? kMainRoom : request.name, kMaxNameLength);
  if (!name) throw Refusal(fb::Reason::BadName);
  request.name = *name;
  const auto found = rooms_.find(comparable_name(*name));
  if (found == rooms_.end() && request.opening == fb::Opening::Join) {
    throw Refusal(fb::Reason::NoSuchRoom);
  }
  if (found != rooms_.end() && request.opening == fb::Opening::Create) {
    throw Refusal(fb::Reason::RoomExists);
  }
  Room& room = found != rooms_.end() ? *found->second : open_room_for(guest, request);
  room.check_entry(guest, request);
  leave_room(guest);
  room.enter(guest, request.spectate, now);
}

Room& Lobby::open_room_for(const Guest& guest, const fb::JoinRoomT& request) {
  if (is_draining_) throw Refusal(fb::Reason::Draining);
  if (std::ssize(rooms_) >= settings_.max_rooms || pacer_.is_full()) {
    throw Refusal(fb::Reason::TooManyRooms);
  }
  try {
    if (request.rules) check_unlocked(*request.rules, guest, tracks_);
    return open_room(request, rules_for(request));
  } catch (const InputError& error) {
    throw Refusal(fb::Reason::BadRequest, error.what());
  }
}

RoomRules Lobby::rules_for(const fb::JoinRoomT& opening) {
  return opening.rules ? rules_from(main_rules_, *opening.rules, settings_, tracks_) : main_rules_;
}

Room& Lobby::open_room(const fb::JoinRoomT& opening, RoomRules rules) {
  return *(rooms_[comparable_name(opening.name)] =
               std::make_unique<Room>(opening, std::move(rules), settings_, tracks_));
}

Bytes Lobby::room_list() const {
  fb::RoomListT list;
  for (const auto& [name, room] : rooms_) room->describe(add_to(list.rooms));
  return encode(fb::Kind::RoomList, list);
}

void Lobby::update(double now) {
  look_up_unlocks();
  for (auto next = arriving_.begin(); next != arriving_.end();) {
    const auto [guest, due] = *next++;
    if (now >= due) welcome(*guest, now);
  }
  races_.clear();
  for (const auto& [name, room] : rooms_) {
    if (room->race() != nullptr) races_.push_back(room->race());
  }
  pacer_.step(races_, now);

  // One race starts at a time, so that no tick waits for many. The longest wait ends first.
  Room* next = nullptr;
  for (const auto& [name, room] : rooms_) {
    race_lifecycle_.tend(*room, now);
    if (room->is_ready_to_start(now) &&
        (next == nullptr || room->ready_since() < next->ready_since())) {
      next = room.get();
    }
    room->announce(now);
  }
  if (next != nullptr && now >= next_start_at_ && race_lifecycle_.may_start() &&
      !pacer_.is_full()) {
    race_lifecycle_.start(*next, now);
    next_start_at_ = now + kTickSeconds;
  }
  std::erase_if(rooms_, [](const auto& entry) {
    return entry.second->is_unused() && entry.first != kMainRoom;
  });
}

bool Lobby::stop_races(double now) {
  bool has_saved = false;
  for (const auto& [name, room] : rooms_) has_saved = race_lifecycle_.stop(*room, now) || has_saved;
  return has_saved;
}

void Lobby::end_stopped_races() {
  for (const auto& [name, room] : rooms_) {
    if (room->race() != nullptr && room->race()->phase() == LiveRace::Phase::kConcluded) {
      race_lifecycle_.end(*room);
    }
  }
}

void Lobby::drain() {
  is_draining_ = true;
  race_lifecycle_.start_no_more();
}

void Lobby::say(const std::string& words) const {
  for (const auto& [name, room] : rooms_) room->broadcast("", words);
}

Status Lobby::status() const {
  Status status = race_lifecycle_.counts();
  status.is_draining = is_draining_;
  status.is_full = guest_count_ >= settings_.max_connections;
  pacer_.add_to(status);
  status.players = online_.size();
  status.rooms = rooms_.size();
  for (const auto& [name, room] : rooms_) {
    if (room->race() == nullptr) continue;
    ++status.races_running;
    status.inputs += room->race()->input_counts();
  }
  return status;
}

std::string Lobby::disk_problem() {
  std::string first;
  for (const auto& [name, room] : rooms_) {
    const std::string problem = room->race() != nullptr ? room->race()->disk_problem() : "";
    if (first.empty()) first = problem;
  }
  return first;
}

LiveTables Lobby::describe() const {
  LiveTables tables;
  for (const auto& [name, room] : rooms_) room->describe(tables);
  for (const auto& [key, guest] : online_) {
    if (guest->room != nullptr) continue;
    tables.players.rows.push_back({Cell(),
                                   std::ranges::find(guest->players, key, &Player::key)->name,
                                   Cell(), Cell(), hex_of(key), guest->address.host_text()});
  }
  return tables;
}

}  // namespace hookline
