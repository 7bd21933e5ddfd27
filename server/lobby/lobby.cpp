#include "lobby/lobby.hpp"

#include "lobby/fair_share.hpp"
#include "lobby/membership.hpp"
#include "lobby/welcome.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

LiveRace* race_of(const Session& session) {
  return session.room != nullptr ? session.room->race() : nullptr;
}

}  // namespace

Lobby::Lobby(RoomContext context, Sessions& sessions, RoomDirectory& rooms, RaceLifecycle& races,
             Fleet& fleet, Moderation& moderation, Storage& storage, const Log& log)
    : context_(context),
      sessions_(sessions),
      rooms_(rooms),
      races_(races),
      fleet_(fleet),
      moderation_(moderation),
      storage_(storage),
      log_(log),
      course_parts_(context.addresses, {32, 8192}),
      boards_(sessions, storage) {
  renew_offers();
}

void Lobby::renew_offers() {
  welcomes_ = {welcome_message(context_.settings, context_.tracks, false),
               welcome_message(context_.settings, context_.tracks, true)};
  Bytes offers = welcomes_[0];
  offers[0] = static_cast<std::uint8_t>(fb::Kind::Offers);
  for (const Session* session : sessions_.all()) {
    if (session->is_welcomed) session->connection.send(offers);
  }
}

std::optional<fb::Reason> Lobby::arrive(Connection& connection, const Login& login, double now) {
  constexpr double kLongestWaitForUnlocks = 1;
  if (!moderation_.lets_in(login)) return fb::Reason::NotListed;
  const bool has_seat = room_with_seat_for(login.players) != nullptr;
  bool replaces_another = false;
  for (const Login::Player& player : login.players) {
    if (Session* older = sessions_.find(player.key)) {
      expel(*older, fb::Reason::Replaced, now);
      replaces_another = true;
    }
  }
  if (!has_seat && !replaces_another && !fleet_.is_on()) {
    if (const std::optional reason = make_room_for(connection, now)) return reason;
  }
  Session& session = sessions_.add(connection, login, now);
  for (const Player& player : session.players) {
    log_.info(in_quotes(player.name), " logged in from ", connection.address().to_text(),
              " with key ", hex_of(player.key));
    to_look_up_.insert(player.key);
  }
  unwelcomed_[connection.id()] = now + kLongestWaitForUnlocks;
  if (storage_.is_database_away()) unwelcomed_[connection.id()] = 0;
  if (!has_seat && fleet_.is_on()) {
    find_seat(session, login.was_sent);
  } else if (has_seat || storage_.is_database_away()) {
    welcome(session, now);
  }
  return std::nullopt;
}

std::optional<fb::Reason> Lobby::make_room_for(const Connection& newcomer, double now) {
  if (is_draining_) return fb::Reason::Draining;
  if (sessions_.count() < context_.settings.max_connections) return std::nullopt;
  Session* displaced = session_to_displace(sessions_, newcomer.address(), now);
  if (displaced == nullptr) return fb::Reason::ServerFull;
  expel(*displaced, fb::Reason::ServerFull, now);
  return std::nullopt;
}

void Lobby::expel(Session& session, fb::Reason reason, double now) {
  session.connection.close(reason);
  leave(session.connection.id(), reason, now);
}

void Lobby::leave(PeerId connection, fb::Reason reason, double now) {
  Session* session = sessions_.find(connection);
  if (session == nullptr) return;
  log_.info(in_quotes(session->players.front().name), " is gone: ", fb::EnumNameReason(reason));
  move_out(*session,
           reason == fb::Reason::Kicked || reason == fb::Reason::Banned ||
               reason == fb::Reason::NotListed,
           now);
  waits_.erase(connection);
  for (const Player& player : session->players) to_look_up_.erase(player.key);
  unwelcomed_.erase(connection);
  sessions_.remove(*session);
}

// One read at a time, for all who wait, so that an outage piles nothing up.
void Lobby::look_up_unlocks() {
  for (const PublicKey& key : races_.take_stored_late()) {
    if (sessions_.find(key) != nullptr) to_look_up_.insert(key);
  }
  if (is_looking_up_ || to_look_up_.empty()) return;
  is_looking_up_ = true;
  storage_.read_finished_tracks(std::exchange(to_look_up_, {}),
                                [this](const Storage::FinishedTracks& finished) {
                                  is_looking_up_ = false;
                                  for (const auto& [key, tracks] : finished) {
                                    Session* session = sessions_.find(key);
                                    if (session == nullptr) continue;
                                    std::ranges::find(session->players, key, &Player::key)
                                        ->finished_tracks.insert(tracks.begin(), tracks.end());
                                    if (session->room != nullptr) session->room->note_news();
                                    if (!session->is_welcomed)
                                      unwelcomed_[session->connection.id()] = 0;
                                  }
                                });
}

void Lobby::welcome(Session& session, double now) {
  session.is_welcomed = true;
  unwelcomed_.erase(session.connection.id());
  Room* room = room_with_seat_for(session.players);
  const bool is_still_on = room != nullptr && room->race()->id() == session.bookmark.race;
  if (const RaceEnd* end = races_.results_of(session.bookmark.race);
      end != nullptr && !is_still_on) {
    session.connection.send(encode_race_end(*end));
  }
  session.connection.send(welcomes_.at(room != nullptr ? 1 : 0));
  if (!fleet_.alternatives().empty()) session.connection.send(fleet_.alternatives());
  if (room == nullptr) return;
  log_.info(in_quotes(session.players.front().name), " is back in the race in room ",
            in_quotes(room->name()));
  move_into(*room, session, false, now);
}

void Lobby::take_inputs(PeerId connection, ByteSpan message, Arrival arrival) {
  // They can cross with the end of their race.
  if (LiveRace* race = race_of(*sessions_.find(connection))) {
    decode_inputs(message, inputs_);
    race->take_inputs(connection, inputs_, arrival);
  }
}

void Lobby::take_request(PeerId connection, ByteSpan message, double now) {
  Session& session = *sessions_.find(connection);
  session.asked_at = now;
  if (waits_.contains(connection)) {
    constexpr std::size_t kMostHeld = 32;
    if (session.held_requests.size() == kMostHeld)
      return session.connection.close(fb::Reason::TooFast);
    return void(session.held_requests.emplace_back(message.begin(), message.end()));
  }
  if (!session.is_welcomed) welcome(session, now);
  const fb::Kind kind = kind_of(message);
  if (kind == fb::Kind::FetchCourse || kind == fb::Kind::FetchArt) {
    if (!course_parts_.has_token(session.address(), now)) {
      return session.connection.close(fb::Reason::TooFast);
    }
    course_parts_.charge(session.address(), now);
  }
  if (kind == fb::Kind::FetchArt) {
    const auto request = decode<fb::FetchCourseT>(message);
    send_part(fb::Kind::ArtPart, request, context_.tracks.art(request.id), session.connection);
    return;
  }
  if (kind == fb::Kind::FetchCourse || kind == fb::Kind::Loaded) {
    if (LiveRace* race = race_of(session)) race->take_request(connection, message);
    return;
  }
  if (!session.requests.take(now)) return session.connection.close(fb::Reason::TooFast);
  try {
    handle(session, message, now);
  } catch (const Refusal& refused) {
    // Only as often as a person would try, or a visitor could fill the log.
    if (kind == fb::Kind::JoinRoom && session.logged_refusals.take(now)) {
      log_.info(in_quotes(session.players.front().name),
                " could not join a room: ", printable(refused.what()));
    }
    refuse_request(session, refused);
  }
}

void Lobby::handle(Session& session, ByteSpan message, double now) {
  switch (kind_of(message)) {
    case fb::Kind::ListRooms: return list_rooms(session);
    case fb::Kind::QuickPlay: return quick_play(session, decode<fb::QuickPlayT>(message), now);
    case fb::Kind::JoinRoom: return join(session, decode<fb::JoinRoomT>(message), now);
    case fb::Kind::LeaveRoom: return move_out(session, true, now);
    case fb::Kind::ReadBoards:
    case fb::Kind::FetchGhost: return boards_.take(session, message, now);
    case fb::Kind::Order:
    case fb::Kind::Choose:
    case fb::Kind::Ready:
    case fb::Kind::Vote:
    case fb::Kind::Say:
      if (session.room == nullptr) throw Refusal(fb::Reason::BadRequest, "join a room first");
      if (kind_of(message) == fb::Kind::Say && moderation_.mutes(session))
        throw Refusal(fb::Reason::NotAllowed, "the host has muted you");
      if (kind_of(message) == fb::Kind::Order)
        return take_order(session, decode<fb::OrderT>(message), now);
      return session.room->handle(session, message, now);
    default: refuse("a client cannot send this kind of message");
  }
}

void Lobby::take_order(Session& session, const fb::OrderT& order, double now) {
  Room& room = *session.room;
  if (order.kind == fb::OrderKind::Restart) {
    room.prepare_restart(session, now);
    races_.break_off(room, now);
  } else if (order.kind == fb::OrderKind::SetRules) {
    fb::JoinRoomT request;
    request.rules = std::make_unique<fb::RoomRulesT>(order.rules ? *order.rules : fb::RoomRulesT{});
    room.change_rules(session, *request.rules, rules_for(request, session), now);
  } else {
    room.obey(session, order, now);
  }
}

RoomRules Lobby::rules_for(const fb::JoinRoomT& request, const Session& session) const {
  try {
    if (request.rules) check_unlocked(*request.rules, session, context_.tracks, context_.unlocks);
    return rooms_.rules_for(request);
  } catch (const InputError& error) {
    throw Refusal(fb::Reason::BadRequest, error.what());
  }
}

void Lobby::join(Session& session, fb::JoinRoomT request, double now) {
  const auto name = visible_text(request.name.empty() ? kMainRoom : request.name, kMaxNameLength);
  if (!name) throw Refusal(fb::Reason::BadName);
  request.name = *name;
  if (fleet_.is_on() && find_room(*name) == nullptr) return find_room_in_fleet(session, request);
  enter(session, request, now);
}

void Lobby::enter(Session& session, const fb::JoinRoomT& request, double now) {
  Room* found = find_room(request.name);
  if (found == nullptr && request.opening == fb::Opening::Join) {
    throw Refusal(fb::Reason::NoSuchRoom);
  }
  // Whoever opened a room asks for it in the same way when the connection is back.
  if (found != nullptr && request.opening == fb::Opening::Create && !found->is_held_open(now)) {
    throw Refusal(fb::Reason::RoomExists);
  }
  Room& room = found != nullptr ? *found : open_room_for(session, request, now);
  if (!room.accepts(request.password)) throw Refusal(fb::Reason::WrongPassword);
  if (room.moderation().keeps_out(session, now))
    throw Refusal(fb::Reason::NotAllowed, "you were kicked from this room, and must wait a while");
  while (!room.has_place_for(session, request.spectate)) {
    Session* benched = member_to_bench(room, session, now - context_.settings.ready_time);
    if (benched == nullptr || request.spectate) throw Refusal(fb::Reason::RoomFull);
    bench(*benched, now);
  }
  if (session.room != &room) session.waiting_since = now;
  const bool is_owner = room.is_owned_by(session);
  move_out(session, true, now);
  if (is_owner) room.set_owner(session.players.front().key);
  move_into(room, session, request.spectate, now);
}

void Lobby::bench(Session& session, double now) {
  Room& room = *session.room;
  if (!room.has_place_for(session, true)) return expel(session, fb::Reason::Idle, now);
  move_out(session, true, now);
  move_into(room, session, true, now);
  refuse_request(session,
                 Refusal(fb::Reason::RoomFull,
                         "the room is full and you were not ready, so you are watching now"));
}

Room& Lobby::open_room_for(Session& session, const fb::JoinRoomT& request, double now) {
  if (is_draining_) throw Refusal(fb::Reason::Draining);
  RoomRules rules = rules_for(request, session);
  if (!races_.has_time_for(session.address())) throw Refusal(fb::Reason::TooManyRooms);
  if (std::ssize(rooms_.all()) >= context_.settings.max_rooms) {
    Room* displaced = room_to_displace(rooms_, session.address(), now);
    if (displaced == nullptr) throw Refusal(fb::Reason::TooManyRooms);
    races_.cut_short(*displaced, now);
    if (session.room == displaced) move_out(session, true, now);
    while (!displaced->members().empty()) {
      expel(*displaced->members().front().session, fb::Reason::ServerFull, now);
    }
    rooms_.close(*displaced);
  }
  Room& room = rooms_.open(request, std::move(rules), now);
  room.set_owner(session.players.front().key);
  return room;
}

void Lobby::update(double now) {
  look_up_unlocks();
  end_waits(now);
  merge_gatherings(now);
  for (auto next = unwelcomed_.begin(); next != unwelcomed_.end();) {
    const auto [connection, due] = *next++;
    if (now >= due && !waits_.contains(connection)) welcome(*sessions_.find(connection), now);
  }
  for (Room* room : rooms_.all()) {
    while (Session* kicked = room->next_kicked(now)) {
      move_out(*kicked, true, now);
      refuse_request(*kicked, Refusal(fb::Reason::KickedFromRoom));
    }
    room->update(now);
  }
  rooms_.close_unused(now);
}

}  // namespace hookline
