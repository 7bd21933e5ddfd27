#include "persistence/fleet/exchange.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "persistence/fleet/journals.hpp"
#include "persistence/fleet/listings.hpp"
#include "persistence/ticket.hpp"

namespace hookline {
namespace {

class FleetExchange {
 public:
  FleetExchange(Database& database, const FleetReport& report)
      : database_(database), report_(report), self_(report.server), now_(database.now()) {}

  FleetNews carry_out() {
    database_.transact(Database::kBrief, [&] { tell(); });
    read_servers();
    for (const Search& search : report_.searches) news_.findings[search.id] = find(search);
    if (report_.sweeps && news_.is_leader && report_.seconds_in_touch >= kLeaseSeconds) sweep();
    collect_transfers();
    for (const Row& row : database_
                              .select({{"id"}, {"kind"}, {"subject"}},
                                      "from orders where fleet = ? and given > ? order by given",
                                      {self_.fleet, now_ - kOrdersKept})
                              .rows) {
      news_.orders.push_back({text_in(row[0]), text_in(row[1]), text_in(row[2])});
    }
    if (report_.wants_rooms) news_.rooms = rooms_of_others(database_, self_, false);
    if (report_.wants_gatherings) news_.gatherings = rooms_of_others(database_, self_, true);
    return std::move(news_);
  }

 private:
  static constexpr double kOrdersKept = 60;

  void tell() {
    write_server(database_, self_, now_);
    // Only one can listen at an address, so this one's predecessor need not be waited for.
    if (report_.is_first) {
      database_.run("update servers set has_left = 1 where address = ? and id <> ?",
                    {self_.place.address, self_.id});
    }
    news_.lost_races = write_journals(database_, report_, now_);
    for (const std::string& name : report_.closed_rooms) remove_listing(database_, self_, name);
    for (const RoomListing& room : report_.changed_rooms) {
      if (!news_.lost_races.contains(room.race)) write_listing(database_, self_, room);
    }
    for (const Handover& handover : report_.handovers) {
      if (!news_.lost_races.contains(handover.race)) transfer(self_.id, handover, true);
    }
    for (const FleetOrder& order : report_.orders) {
      database_.run("insert into orders values (?, ?, ?, ?, ?) on conflict do nothing",
                    {order.id, self_.fleet, order.kind, order.subject, now_});
    }
  }

  void transfer(const std::string& from, const Handover& what, bool is_handed_over) {
    const std::string race = hash_text(what.race);
    database_.run(
        "update journals set server = ?, fence = fence + 1, is_handed_over = ? "
        "where race = ? and server = ? and state = 'running'",
        {what.server, is_handed_over ? 1 : 0, race, from});
    database_.run(
        "update rooms set server = ? where server = ? and fleet = ? and (name = ? or race = ?)",
        {what.server, from, self_.fleet, what.room, race});
  }

  // If the server is still dead once its row is held.
  void while_dead(const std::string& server, const std::function<void()>& work) {
    database_.transact(Database::kBrief, [&] {
      if (database_.run(
              "update servers set is_open = 0 where id = ? and (has_left = 1 or seen <= ?)",
              {server, now_ - kLeaseSeconds}) != 0)
        work();
    });
  }

  void read_servers() {
    all_ = fleet_servers(database_, now_);
    news_.is_leader = !self_.has_left;
    for (const FleetServer& server : all_) {
      if (!server.is_alive() || server.id == self_.id) continue;
      if (server.fleet == self_.fleet) news_.servers.push_back(server);
      if (server.fleet != self_.fleet) ++news_.strangers;
      if (server.id < self_.id) news_.is_leader = false;
    }
  }

  double sure_silence_of(const FleetServer& server) const {
    return std::min(server.silence, report_.seconds_in_touch);
  }

  // This one, unless it is full or draining and another is not.
  const FleetServer& heir() const {
    const FleetServer* best = &self_;
    for (const FleetServer& server : news_.servers) {
      if (!self_.is_open && server.is_open && (best == &self_ || server.players < best->players))
        best = &server;
    }
    return *best;
  }

  Finding find(const Search& search) {
    constexpr double kSuspiciousSilence = 2;
    Finding finding;
    if (search.last_race != 0) finding.result = sealed_result(database_, search.last_race);
    if (finding.result) finding.ratings = rating_changes_in(database_, search.last_race);
    const std::optional whereabouts =
        search.room.empty() ? find_seat(database_, self_, search.keys)
                            : find_room(database_, self_, search.room, search.claims_name);
    if (!whereabouts && search.claims_name) claimed_.insert(search.room);
    if (!whereabouts) return finding;
    const auto holder = std::ranges::find(all_, whereabouts->server, &FleetServer::id);
    finding.where = whereabouts->server == self_.id ? Finding::kComing : Finding::kSilent;
    if (finding.where == Finding::kComing || holder == all_.end()) return finding;
    if (!holder->has_left && holder->silence < kSuspiciousSilence) {
      finding.where = Finding::kThere;
      finding.place = holder->place;
      return finding;
    }
    // A stranger to a race must not take it from players who may be racing on.
    const bool is_stranger =
        !search.room.empty() && running_races_of(database_, holder->id).contains(whereabouts->race);
    const double patience = std::max(kLeaseSeconds, is_stranger ? report_.rejoin_time : 0);
    if (self_.has_left || (!holder->has_left && sure_silence_of(*holder) < patience))
      return finding;
    // The next search finds out who got it.
    while_dead(holder->id, [&] {
      transfer(holder->id, {whereabouts->room, whereabouts->race, heir().id}, false);
    });
    return finding;
  }

  // Stores the results that dead servers did not, and clears away what nobody has come back for.
  void sweep() {
    constexpr double kRejoinTimesToWait = 5;
    for (const FleetServer& server : all_) {
      if (server.is_alive()) continue;
      for (const RaceRecord& result : unstored_results_of(database_, server.id)) {
        try {
          enter_race(database_, result, report_.has_webhook);
        } catch (const DataRejected&) {
          // It stays, and holds up no other.
        }
      }
      if (sure_silence_of(server) < kRejoinTimesToWait * report_.rejoin_time) continue;
      while_dead(server.id, [&] {
        database_.run("delete from rooms where server = ?", {server.id});
        database_.run(
            "update journals set server = ?, fence = fence + 1, is_handed_over = 0 where server = "
            "? and state = 'running'",
            {self_.id, server.id});
        database_.run("delete from servers where id = ?", {server.id});
      });
    }
    retire_tickets(database_, now_);
    database_.run("delete from orders where given < ?", {now_ - kOrdersKept});
  }

  void collect_transfers() {
    constexpr std::size_t kMostAtOnce = 16;
    // The rooms first: a race that is handed over in between then comes without its room, and
    // waits.
    const std::vector rooms = rooms_of(database_, self_.id);
    std::map<std::uint64_t, Transfer> races;
    for (const auto& [race, fence] : running_races_of(database_, self_.id)) {
      if (!report_.known_races.contains(race) && !self_.has_left)
        races[race] = {.race = race, .fence = fence};
    }
    std::vector<Transfer> all;
    for (const Whereabouts& room : rooms) {
      news_.own_rooms.insert(room.room);
      if (report_.known_rooms.contains(room.room) || claimed_.contains(room.room) || self_.has_left)
        continue;
      if (const auto race = races.find(room.race); race != races.end()) {
        race->second.room = room.room;
      } else if (!report_.known_races.contains(room.race)) {
        all.push_back({.room = room.room});
      }
    }
    for (const auto& [race, transfer] : races) {
      if (!transfer.room.empty() ||
          database_
              .texts("name", "from rooms where server = ? and race = ?",
                     {self_.id, hash_text(race)})
              .empty() ||
          std::ranges::count(rooms, race, &Whereabouts::race) != 0) {
        all.push_back(transfer);
      }
    }
    news_.has_more_transfers = all.size() > kMostAtOnce;
    all.resize(std::min(all.size(), kMostAtOnce));
    for (Transfer& transfer : all) {
      transfer.room_ticket = ticket_of_room(database_, self_, transfer.room);
      if (transfer.race != 0) read_journal(database_, transfer);
    }
    news_.transfers = std::move(all);
  }

  Database& database_;
  const FleetReport& report_;
  const FleetServer& self_;
  const double now_;
  std::vector<FleetServer> all_;
  std::set<std::string> claimed_;
  FleetNews news_;
};

}  // namespace

FleetNews exchange_with_fleet(Database& database, const FleetReport& report) {
  return FleetExchange(database, report).carry_out();
}

}  // namespace hookline
