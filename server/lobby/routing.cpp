// The part of Lobby that finds out, in a fleet, on which server a player belongs.

#include "lobby/lobby.hpp"
#include "lobby/membership.hpp"
#include "lobby/room_messages.hpp"

namespace hookline {

std::function<void(Lobby::Step)> Lobby::wait(const Session& session, double until, Step otherwise) {
  const PeerId connection = session.connection.id();
  waits_[connection] = {++last_wait_, until, std::move(otherwise)};
  return [this, connection, id = last_wait_](Step step) {
    const auto found = waits_.find(connection);
    if (found != waits_.end() && found->second.id == id) found->second = {id, 0, std::move(step)};
  };
}

void Lobby::end_waits(double now) {
  std::vector<PeerId> due;
  for (const auto& [connection, each] : waits_) {
    if (now >= each.until) due.push_back(connection);
  }
  for (const PeerId connection : due) {
    const auto ended = waits_.extract(connection);
    if (!ended) continue;
    Session& session = *sessions_.find(connection);
    try {
      try {
        ended.mapped().step(session, now);
      } catch (const Refusal& refused) {
        refuse_request(session, refused);
      }
      while (sessions_.find(connection) != nullptr && !waits_.contains(connection) &&
             !session.held_requests.empty()) {
        const Bytes request = std::move(session.held_requests.front());
        session.held_requests.pop_front();
        take_request(connection, request, now);
      }
    } catch (const InputError&) {
      session.connection.close(fb::Reason::Malformed);
    }
  }
}

Room* Lobby::find_room(const std::string& name) const {
  Room* room = rooms_.find(name);
  return room != nullptr ? room : fleet_.room_listed_as(name);
}

void Lobby::find_seat(Session& session, bool was_sent) {
  Search search{.last_race = session.bookmark.race};
  for (const Player& player : session.players) search.keys.push_back(hex_of(player.key));
  fleet_.search(
      search, [this, players = session.players] { return room_with_seat_for(players) != nullptr; },
      [this, was_sent, go_on = wait(session, kNever, {})](const std::optional<Finding>& finding) {
        go_on([this, was_sent, finding](Session& waiting, double now) {
          admit(waiting, finding, was_sent, now);
        });
      });
}

void Lobby::admit(Session& session, const std::optional<Finding>& finding, bool was_sent,
                  double now) {
  if (finding && finding->result) races_.remember(*finding->result, finding->ratings);
  if (room_with_seat_for(session.players) != nullptr) return welcome(session, now);
  // The player's race may well be going on, at the server that they will try next.
  const bool is_unsure = (!finding || finding->where == Finding::kSilent) &&
                         session.bookmark.race != 0 &&
                         races_.results_of(session.bookmark.race) == nullptr;
  if (is_unsure) return expel(session, fb::Reason::Restarting, now);
  // One who was sent here for a room would only be sent back.
  const bool is_crowded =
      (is_draining_ && !was_sent) || sessions_.count() > context_.settings.max_connections;
  const FleetServer* other = is_crowded && !was_sent ? fleet_.open_server() : nullptr;
  if (const bool has_seat = finding && finding->where == Finding::kThere;
      has_seat || other != nullptr) {
    if (const RaceEnd* end = races_.results_of(session.bookmark.race))
      session.connection.send(encode_race_end(*end));
    send_elsewhere(session, has_seat ? finding->place : other->place);
    return expel(session, fb::Reason::Elsewhere, now);
  }
  if (!is_crowded) return;
  const PeerId connection = session.connection.id();
  const std::optional reason = make_room_for(session.connection, now);
  if (Session* still_here = sessions_.find(connection); still_here != nullptr && reason)
    expel(*still_here, *reason, now);
}

// One that could not open a room here is sent to a server that can.
void Lobby::find_room_in_fleet(Session& session, const fb::JoinRoomT& request) {
  const bool may_open = request.opening != fb::Opening::Join;
  const FleetServer* other = may_open && !fleet_.self().is_open ? fleet_.open_server() : nullptr;
  const auto step = [this, message = encode(fb::Kind::JoinRoom, request),
                     spare = other != nullptr ? other->place : ServerAddress{}](
                        const Finding& finding, Session& waiting, double now) {
    const auto again = decode<fb::JoinRoomT>(message);
    if (finding.where == Finding::kSilent)
      throw Refusal(fb::Reason::NoSuchRoom, "that room's server does not answer; try again later");
    const ServerAddress& place = finding.where == Finding::kNowhere ? spare : finding.place;
    if (finding.where == Finding::kComing || place.address.empty())
      return enter(waiting, again, now);
    if (finding.where == Finding::kThere && again.opening == fb::Opening::Create)
      throw Refusal(fb::Reason::RoomExists);
    move_out(waiting, true, now);
    send_elsewhere(waiting, place);
  };
  fleet_.search(
      {.room = request.name, .claims_name = may_open && other == nullptr},
      [this, name = request.name] { return find_room(name) != nullptr; },
      [step, go_on = wait(session, kNever, {})](const std::optional<Finding>& finding) {
        go_on([step, found = finding.value_or(Finding{})](Session& waiting, double now) {
          step(found, waiting, now);
        });
      });
}

void Lobby::list_rooms(const Session& session) {
  fleet_.list_rooms([this, key = session.players.front().key](std::span<const RoomListing> others) {
    if (const Session* asker = sessions_.find(key))
      asker->connection.send(room_list_message(rooms_.all(), others));
  });
}

}  // namespace hookline
