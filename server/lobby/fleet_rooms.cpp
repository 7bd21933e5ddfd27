// The part of Fleet that lists this server's rooms, and moves rooms in and out.

#include <algorithm>

#include "lobby/fleet.hpp"
#include "lobby/membership.hpp"
#include "net/look_alikes.hpp"

namespace hookline {

RoomListing Fleet::listing_of(const Room& room) const {
  const LiveRace* race = room.race();
  return {
      .name = room.name(),
      .mode = room.rules().mode,
      .track = race != nullptr ? race->setup()->track().name
                               : std::filesystem::path(room.settled_track()).stem().string(),
      .players = room.count_players(false),
      .spectators = room.count_players(true),
      .max_players = room.rules().max_players,
      .has_password = room.has_password(),
      .is_public = room.is_public(),
      .race = race != nullptr ? race->id() : 0,
      .skill = room.skill(),
      .starts_at = room.is_gathering()
                       ? std::llround(1000 * (epoch_.value_or(0) + room.starts_at().value_or(0)))
                       : 0};
}

Room* Fleet::room_listed_as(const std::string& name) const {
  for (const auto& [own, listed] : listed_) {
    if (own == listed.name ? own == name : are_alike(listed.name, name)) return rooms_.find(own);
  }
  return nullptr;
}

void Fleet::add_rooms(FleetReport& report) {
  std::erase_if(listed_, [&](const auto& entry) {
    const Room* room = rooms_.find(entry.first);
    if (room != nullptr && room->name() == entry.first && room->is_in_use(now_)) return false;
    if (entry.second.revision) closed_.insert(entry.second.name);
    return true;
  });
  for (const Room* room : rooms_.all()) {
    if (!room->is_in_use(now_)) continue;
    Listed& listed = listed_[room->name()];
    if (listed.name.empty())
      listed.name = rooms_.is_main(*room) ? spare_room_name(kMainRoom) : room->name();
    report.known_rooms.insert(listed.name);
    report.wants_gatherings = report.wants_gatherings || room->is_gathering();
    told_.revisions[room->name()] = room->revision();
    if (listed.revision == room->revision() && !closed_.contains(listed.name)) continue;
    RoomListing& listing = report.changed_rooms.emplace_back(listing_of(*room));
    listing.name = listed.name;
    listing.ticket = ticket_start(room->ticket());
    if (room->race() != nullptr && room->race()->phase() != LiveRace::Phase::kConcluded)
      listing.seated = room->race()->seated_keys();
  }
  report.closed_rooms = told_.closed = {closed_.begin(), closed_.end()};
}

bool Fleet::has_more_to_move() const {
  if (!is_draining_ || open_server() == nullptr) return false;
  return store_.has_arrivals() || has_more_transfers_ ||
         std::ranges::any_of(rooms_.all(), [&](const Room* room) {
           return room->is_in_use(now_) &&
                  (room->race() == nullptr || races_.is_shared(*room->race()));
         });
}

// A few at a time, as a server takes only so many logins a second, and a race waits for all of its
// own.
void Fleet::add_handovers(FleetReport& report) {
  constexpr int kConnectionsAtOnce = 24;
  if (!is_draining_ || self_.has_left || !is_in_touch_) return;
  std::map<std::string, int> sent;
  for (const Room* room : rooms_.all()) {
    LiveRace* race = room->race();
    const auto listed = listed_.find(room->name());
    if (listed == listed_.end() || !listed->second.revision || !room->is_in_use(now_)) continue;
    if (race != nullptr && (!races_.is_shared(*race) ||
                            race->phase() == LiveRace::Phase::kConcluded || race->ending(now_)))
      continue;
    FleetServer* heir = nullptr;
    for (FleetServer& server : others_) {
      if (server.is_open && sent[server.id] < kConnectionsAtOnce &&
          (heir == nullptr || server.players < heir->players))
        heir = &server;
    }
    if (heir == nullptr) return;
    heir->players += room->count_players(false);
    sent[heir->id] += std::max(static_cast<int>(room->members().size()), 2);
    if (race != nullptr) race->set_leaving(true, now_);
    report.handovers.push_back({listed->second.name, race != nullptr ? race->id() : 0, heir->id});
    told_.moves.push_back({room->name(), report.handovers.back(), heir->place});
  }
}

void Fleet::take_rooms(const FleetNews& news) {
  for (const std::string& name : told_.closed) closed_.erase(name);
  for (const Move& move : std::exchange(told_.moves, {})) {
    store_.forget(move.handover.race);
    if (Room* room = rooms_.find(move.room)) let_go(*room, move.place);
  }
  // Those who are sent back to this server are sent on from here.
  for (Room* room : std::vector(rooms_.all().begin(), rooms_.all().end())) {
    if (room->race() != nullptr && news.lost_races.contains(room->race()->id()))
      let_go(*room, self_.place);
  }
  for (const auto& [own, revision] : told_.revisions) {
    const auto listed = listed_.find(own);
    Room* room = rooms_.find(own);
    if (listed == listed_.end() || room == nullptr) continue;
    if (news.own_rooms.contains(listed->second.name)) {
      listed->second.revision = revision;
    } else if (listed->second.revision && room->race() == nullptr) {
      let_go(*room, self_.place);
    } else {
      // It has opened, or begun a race, while the database was away.
      listed->second = {spare_room_name(rooms_.is_main(*room) ? kMainRoom : "room")};
    }
  }
}

void Fleet::let_go(Room& room, const ServerAddress& place) {
  const auto listed = listed_.extract(room.name());
  const std::string name = listed ? listed.mapped().name : "";
  const std::string where =
      place == self_.place ? "has been taken over" : text("moves to ", place.address);
  if (const LiveRace* race = room.race()) {
    log_.info("race ", hash_text(race->id()), " ", where, " at tick ", race->state().clock.tick);
  } else {
    log_.info("the room ", in_quotes(room.name()), " ", where);
  }
  races_.let_go(room, now_);
  while (!room.members().empty()) {
    Session& session = *room.members().front().session;
    send_elsewhere(session, place, name);
    session.connection.close(fb::Reason::Restarting);
    move_out(session, false, now_);
  }
  rooms_.close(room);
}

void Fleet::take_in(MovedRoom moved) {
  if (moved.race && !moved.race->opening) {
    races_.close_left(*moved.race);
    moved.race.reset();
  }
  if (!moved.race && (moved.name.empty() || moved.ticket.opening.empty())) {
    if (!moved.name.empty()) closed_.insert(moved.name);
    return;
  }
  auto opening = decode<fb::JoinRoomT>(moved.ticket.opening);
  if (!moved.name.empty()) opening.name = moved.name;
  if (rooms_.find(opening.name) != nullptr) opening.name = spare_room_name("room");
  Room& room = rooms_.reopen(opening, now_);
  room.restore(moved.ticket.progress, now_);
  room.await_members(now_);
  if (!moved.name.empty()) listed_[room.name()] = {moved.name, room.revision() - 1};
  if (moved.race) races_.go_on(room, *moved.race, now_);
}

}  // namespace hookline
