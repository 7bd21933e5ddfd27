#include "lobby/fair_share.hpp"

#include "race/capacity.hpp"

namespace hookline {
namespace {

// The lowest of the things that `rank` gives a rank.
template <class Things, class Rank>
auto* lowest(const Things& things, Rank rank) {
  typename Things::value_type chosen = nullptr;
  decltype(rank(*chosen)) least;
  for (auto* thing : things) {
    if (const auto own = rank(*thing); own && (!least || own < least)) {
      least = own;
      chosen = thing;
    }
  }
  return chosen;
}

bool is_being_driven(const Room& room) {
  return room.race() != nullptr && room.race()->is_driven();
}

bool has_strangers(const Room& room) {
  return std::ranges::any_of(room.members(), [&](const Room::Member& member) {
    return member.session->address().host != room.address().host;
  });
}

// Lower for a room whose loss hurts less.
using Worth = std::optional<std::tuple<int, bool, bool, double>>;

}  // namespace

void Shares::add(Address address, double amount) {
  held_[address.host] += amount;
  total_ += amount;
}

double Shares::of(Address address) const {
  const auto found = held_.find(address.host);
  return found == held_.end() ? 0 : found->second;
}

std::optional<std::uint32_t> Shares::greediest(Address newcomer, double amount) const {
  const auto most =
      std::ranges::max_element(held_, {}, [](const auto& each) { return each.second; });
  if (most == held_.end() || most->second <= std::max(total_ / 8, of(newcomer) + amount)) {
    return std::nullopt;
  }
  return most->first;
}

Shares shares_of_time(const RoomDirectory& rooms) {
  Shares shares;
  for (const Room* room : rooms.all()) {
    if (room->race() != nullptr) shares.add(room->address(), room->race()->weight());
  }
  return shares;
}

Session* session_to_displace(const Sessions& sessions, Address newcomer, double now) {
  constexpr double kIdleAfter = 60;
  const std::vector all = sessions.all();
  Shares shares;
  for (const Session* session : all) shares.add(session->address(), 1);
  const std::optional greediest = shares.greediest(newcomer, 1);
  return lowest(all, [&](const Session& session) -> std::optional<std::pair<int, double>> {
    const Room* room = session.room;
    const bool is_at_race = room != nullptr && room->race() != nullptr;
    if (!is_at_race && now - session.asked_at > kIdleAfter) return {{0, session.asked_at}};
    if (session.address().host != greediest) return std::nullopt;
    return {{is_at_race && is_being_driven(*room) ? 2 : 1, session.asked_at}};
  });
}

Room* room_to_displace(const RoomDirectory& rooms, Address newcomer, double now) {
  constexpr double kIdleAfter = 30;
  Shares shares;
  for (const Room* room : rooms.all()) {
    if (!rooms.is_main(*room)) shares.add(room->address(), 1);
  }
  const std::optional greediest = shares.greediest(newcomer, 1);
  return lowest(rooms.all(), [&](const Room& room) -> Worth {
    if (rooms.is_main(room)) return std::nullopt;
    const bool is_greedy = room.address().host == greediest;
    const bool is_own = room.address().host == newcomer.host;
    const bool is_driven = is_being_driven(room);
    if (room.members().empty()) {
      // A greedy visitor must not clear out the races of those who have lost their connection.
      if (is_driven && !is_own && shares.of(newcomer) > shares.of(room.address()))
        return std::nullopt;
      return {{0, is_driven, !is_greedy && !is_own, room.used_at()}};
    }
    if (is_greedy) return {{1, has_strangers(room), is_driven, room.used_at()}};
    if (!has_strangers(room) && !is_driven && now - room.used_at() > kIdleAfter &&
        shares.of(newcomer) <= shares.of(room.address())) {
      return {{2, false, false, room.used_at()}};
    }
    return std::nullopt;
  });
}

Room* race_to_displace(const RoomDirectory& rooms, Address newcomer) {
  constexpr std::uint32_t kIdleTicks = 10 * kTickRate;
  const std::optional greediest =
      shares_of_time(rooms).greediest(newcomer, Capacity::weight_of(kMaxSeats, kMaxSeats));
  return lowest(rooms.all(), [&](const Room& room) -> Worth {
    const LiveRace* race = room.race();
    if (rooms.is_main(room) || race == nullptr || race->weight() == 0) return std::nullopt;
    if (!race->is_driven() && race->state().clock.tick > race->setup()->go_tick + kIdleTicks) {
      return {{0, has_strangers(room), false, -race->weight()}};
    }
    if (room.address().host != greediest) return std::nullopt;
    return {{1, has_strangers(room), race->is_driven(), -race->weight()}};
  });
}

Session* member_to_bench(const Room& room, const Session& newcomer, double idle_since) {
  Shares shares;
  std::vector<const Room::Member*> waiting;
  for (const Room::Member& member : room.members()) {
    if (member.is_spectator) continue;
    shares.add(member.session->address(), static_cast<double>(member.players.size()));
    if (!room.is_racing(member) && !room.is_owned_by(*member.session)) waiting.push_back(&member);
  }
  const std::optional greediest =
      shares.greediest(newcomer.address(), static_cast<double>(newcomer.players.size()));
  const Room::Member* chosen =
      lowest(waiting, [&](const Room::Member& member) -> std::optional<std::pair<bool, double>> {
        const bool is_idle = !member.is_ready && member.session->waiting_since < idle_since;
        if (!is_idle && (member.is_ready || member.session->address().host != greediest)) {
          return std::nullopt;
        }
        return {{!is_idle, member.session->waiting_since}};
      });
  return chosen != nullptr ? chosen->session : nullptr;
}

}  // namespace hookline
