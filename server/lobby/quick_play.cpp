// The part of Lobby that finds races for those who just want one.
//
// A party goes into a room that is gathering players of its mode and skill, or else opens one. Such
// a room starts when it is full or its time is up. Until then it keeps looking for an older one, on
// any server of the fleet, that has places for all of its players, and moves there as one party.
// The difference in skill that is put up with grows with the wait.

#include <algorithm>
#include <cmath>

#include "lobby/lobby.hpp"
#include "lobby/membership.hpp"
#include "persistence/ratings.hpp"

namespace hookline {
namespace {

constexpr std::string_view kQuickRoom = "quick";

// The closest in skill; or null. `now` is in milliseconds, as a listing's start is.
const RoomListing* best_match(const RoomListing& own, std::span<const RoomListing> others,
                              long long now, const Settings& settings) {
  constexpr double kAlwaysClose = 4;  // about the luck of one race
  constexpr double kCloserEachSecond = 0.5;
  constexpr double kSecondsToChangeServer = 1.5;
  const RoomListing* best = nullptr;
  for (const RoomListing& other : others) {
    const double left = static_cast<double>(other.starts_at - now) / 1000;
    const double gap = std::abs(other.skill - own.skill);
    if (other.mode == own.mode &&
        std::tie(other.starts_at, other.name) < std::tie(own.starts_at, own.name) &&
        left > (other.place.address.empty() ? 0 : kSecondsToChangeServer) &&
        other.players + own.players <=
            std::min<long long>(settings.quick_size, other.max_players) &&
        gap <= kAlwaysClose + kCloserEachSecond * (settings.quick_wait - left) &&
        (best == nullptr || gap < std::abs(best->skill - own.skill))) {
      best = &other;
    }
  }
  return best;
}

std::vector<Session*> sessions_in(const Room& room) {
  std::vector<Session*> sessions;
  for (const Room::Member& member : room.members()) {
    if (!member.is_spectator) sessions.push_back(member.session);
  }
  return sessions;
}

std::vector<Session*> party_of(Session& session, bool with_room) {
  if (!with_room) return {&session};
  const Room* room = session.room;
  if (room == nullptr || room->is_main() || room->owner() == nullptr ||
      room->owner()->session != &session)
    throw Refusal(fb::Reason::NotAllowed);
  if (room->race() != nullptr) throw Refusal(fb::Reason::BadRequest, "the room is racing");
  std::vector party = sessions_in(*room);
  if (party.empty()) party.push_back(&session);
  return party;
}

int players_in(std::span<Session* const> party) {
  std::size_t count = 0;
  for (const Session* session : party) count += session->players.size();
  return static_cast<int>(count);
}

bool takes_party(const Room* room, std::span<Session* const> party, const std::string& mode,
                 double now) {
  return room != nullptr && room->is_gathering() && room->rules().mode == mode &&
         room->count_players(false) + players_in(party) <= room->rules().max_players &&
         std::ranges::none_of(party, [&](const Session* session) {
           return room->moderation().keeps_out(*session, now);
         });
}

void send_party(std::span<Session* const> party, const std::string& mode,
                const ServerAddress& server, const std::string& room, double now) {
  fb::QuickPlayT request;
  request.mode = mode;
  request.room = room;
  request.party = spare_room_name(kQuickRoom);
  request.party_size = static_cast<std::uint8_t>(players_in(party));
  for (Session* session : party) {
    move_out(*session, true, now);
    send_elsewhere(*session, server, {}, &request);
  }
}

void move_party(std::span<Session* const> party, Room& room, double now) {
  for (Session* session : party) {
    if (session->room == &room) continue;
    move_out(*session, true, now);
    session->waiting_since = now;
    move_into(room, *session, false, now);
  }
}

}  // namespace

fb::JoinRoomT Lobby::quick_opening(const std::string& mode) const {
  fb::JoinRoomT opening;
  opening.rules = std::make_unique<fb::RoomRulesT>();
  if (mode != rooms_.rules_for({}).mode) opening.rules->mode = mode;
  opening.rules->min_players = 1;
  opening.rules->fill_to = static_cast<std::uint8_t>(context_.settings.quick_size);
  return opening;
}

void Lobby::quick_play(Session& session, const fb::QuickPlayT& request, double now) {
  const std::string mode = rules_for(quick_opening(request.mode), session).mode;
  std::vector<std::string> keys;
  for (const Session* member : party_of(session, request.with_room)) {
    for (const Player& player : member->players) keys.push_back(hex_of(player.key));
  }
  const auto step = [this, request](std::optional<double> skill) {
    return [this, request, skill](Session& waiting, double then) {
      gather(waiting, request, skill.value_or(Rating{}.mean), then);
    };
  };
  if (storage_.is_database_away()) return step({})(session, now);
  storage_.read_skill(
      mode, keys, [step, go_on = wait(session, now + 1, step({}))](std::optional<double> skill) {
        go_on(step(skill));
      });
}

std::vector<RoomListing> Lobby::gatherings_here() const {
  std::vector<RoomListing> listings;
  for (const Room* room : rooms_.all()) {
    if (room->is_gathering() && !room->members().empty() && !parties_.contains(room->name()))
      listings.push_back(fleet_.listing_of(*room));
  }
  return listings;
}

void Lobby::gather(Session& session, const fb::QuickPlayT& request, double skill, double now) {
  const std::vector party = party_of(session, request.with_room);
  fb::JoinRoomT opening = quick_opening(request.mode);
  const RoomRules rules = rules_for(opening, session);
  RoomListing own{
      .mode = rules.mode, .skill = skill, .starts_at = std::numeric_limits<long long>::max()};
  own.players = players_in(party);
  if (own.players > rules.max_players)
    throw Refusal(fb::Reason::RoomFull, "the party is too large for one race");

  Room* room = rooms_.find(request.party);
  if (request.party.empty()) {
    const std::vector others = gatherings_here();
    const RoomListing* match = best_match(own, others, fleet_.milliseconds(), context_.settings);
    room = match != nullptr ? rooms_.find(match->name) : nullptr;
  }
  if (takes_party(room, party, own.mode, now)) return move_party(party, *room, now);
  if (const FleetServer* other = fleet_.open_server();
      other != nullptr && !fleet_.self().is_open && request.party.empty()) {
    return send_party(party, own.mode, other->place, "", now);
  }

  const bool is_usable =
      request.party.size() == spare_room_name(kQuickRoom).size() &&
      request.party.starts_with(kQuickRoom) &&
      request.party.find_first_not_of("quick-0123456789abcdef") == std::string::npos &&
      find_room(request.party) == nullptr;
  opening.name = is_usable ? request.party : spare_room_name(kQuickRoom);
  Room& opened = open_room_for(session, opening, now);
  opened.gather(skill, now);
  if (is_usable) parties_[opened.name()] = {request.room, request.party_size, now + 2};
  // Opening it may have closed the party's room.
  move_party(party_of(session, request.with_room && session.room != nullptr), opened, now);
}

void Lobby::merge_gatherings(double now) {
  std::erase_if(parties_, [&](const auto& entry) {
    const Room* room = rooms_.find(entry.first);
    if (room == nullptr || !room->is_gathering()) return true;
    if (room->count_players(false) < entry.second.size && now < entry.second.until) return false;
    const std::vector party = sessions_in(*room);
    if (Room* target = find_room(entry.second.bound_for);
        takes_party(target, party, room->rules().mode, now))
      move_party(party, *target, now);
    return true;
  });
  if (now < merge_at_) return;
  merge_at_ = now + 0.25;
  std::vector listings = gatherings_here();
  const std::size_t own_count = listings.size();
  listings.insert(listings.end(), fleet_.gatherings().begin(), fleet_.gatherings().end());
  for (RoomListing& own : std::span(listings).first(own_count)) {
    const RoomListing* match = best_match(own, listings, fleet_.milliseconds(), context_.settings);
    if (match == nullptr) continue;
    const std::vector party = sessions_in(*rooms_.find(own.name));
    listings[match - listings.data()].players += own.players;
    own.mode.clear();
    if (!match->place.address.empty()) {
      send_party(party, match->mode, match->place, match->name, now);
    } else if (Room* room = rooms_.find(match->name); takes_party(room, party, match->mode, now)) {
      move_party(party, *room, now);
    }
  }
}

}  // namespace hookline
