#ifndef HOOKLINE_PERSISTENCE_FLEET_EXCHANGE_HPP
#define HOOKLINE_PERSISTENCE_FLEET_EXCHANGE_HPP

// All that a server of a fleet tells the others and hears from them, in one visit to the database.
//
// A room or a running race belongs to one server, which its row names. A server shows that it is
// alive by writing the time in its own row, at the start of the transaction in which it writes its
// races. Another takes a race from it only while holding that row, and only if the time in it is
// older than the lease. So the two never overlap, and whichever comes second sees what the first
// did. Each move raises the race's fencing number, and a server writes to a race only while that
// number is the one that it was given. A result is stored only after it has been written in that
// way.
//
// A server that cannot reach the database looks dead, but may be racing on with its players. So a
// race is taken only when one of those turns up elsewhere, or when its server has long been silent.

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "persistence/sql/results.hpp"

namespace hookline {

inline constexpr double kLeaseSeconds = 4;

// Where players reach a server.
struct ServerAddress {
  std::string address;
  std::string web;

  friend bool operator==(const ServerAddress&, const ServerAddress&) = default;
};

struct FleetServer {
  std::string id;
  std::string fleet;  // the same for servers that can take each other's players and races
  ServerAddress place;
  long long players = 0;
  bool is_open = false;  // to more of them
  bool has_left = false;
  double silence = 0;  // seconds

  bool is_alive() const { return !has_left && silence < kLeaseSeconds; }
};

// A room, as the other servers know it.
struct RoomListing {
  std::string name;
  std::string mode;
  std::string track;
  long long players = 0;
  long long spectators = 0;
  long long max_players = 0;
  bool has_password = false;
  bool is_public = false;
  std::uint64_t race = 0;
  // While quick play gathers players in it: their skill, and milliseconds since 1970. Otherwise 0.
  double skill = 0;
  long long starts_at = 0;

  Bytes ticket;                     // these two are only written
  std::vector<std::string> seated;  // keys in hex
  ServerAddress place;              // and this is only read
};

// What has been added to a race's journal. A journal is its recording without the course.
struct JournalUpdate {
  std::uint64_t race = 0;
  long long fence = 0;
  bool is_new = false;  // it replaces whatever the database has under that fence
  bool is_discarded = false;
  std::string recording;                // the name
  std::shared_ptr<const Bytes> course;  // null if the race is not recorded
  Bytes ticket;                         // of one that is new, or has a result
  std::optional<std::uint64_t> hash;    // of that result
  std::size_t start = 0;
  Bytes bytes;
};

struct Handover {
  std::string room;
  std::uint64_t race = 0;
  std::string server;
};

// For a room by its name, or else for the race in which one of the players has a seat.
struct Search {
  std::uint64_t id = 0;
  std::string room;
  bool claims_name = false;  // if nobody has it
  std::vector<std::string> keys;
  std::uint64_t last_race = 0;  // whose result they may have missed
};

struct Finding {
  enum Where {
    kNowhere,
    kThere,
    kComing,  // to this server
    kSilent,  // its server may be dead, but cannot be taken from yet
  };

  Where where = kNowhere;
  ServerAddress place;
  std::optional<RaceRecord> result;  // of the last race
  std::vector<Receipt::Change> ratings;
};

// One of the host's, which every server carries out once.
struct FleetOrder {
  std::string id;
  std::string kind;
  std::string subject;
};

// A room or a race, or both, that now belongs to this server.
struct Transfer {
  std::string room;
  Bytes room_ticket;
  std::uint64_t race = 0;
  long long fence = 0;
  bool is_handed_over = false;
  std::string recording_name;
  Bytes ticket;
  Bytes recording;
};

struct FleetReport {
  FleetServer server;
  bool is_first = false;
  double seconds_in_touch = 0;  // any longer silence of the others may have been the database's
  bool sweeps = false;
  bool has_webhook = false;
  double rejoin_time = 0;

  std::vector<JournalUpdate> journals;
  std::map<std::uint64_t, long long> races;  // that it thinks are its own, with their fences
  std::set<std::uint64_t> known_races;       // those, and those that it is opening
  std::vector<RoomListing> changed_rooms;
  std::vector<std::string> closed_rooms;
  std::set<std::string> known_rooms;
  std::vector<Handover> handovers;
  std::vector<Search> searches;
  std::vector<FleetOrder> orders;
  bool wants_rooms = false;
  bool wants_gatherings = false;
};

struct FleetNews {
  std::vector<FleetServer> servers;  // the others of its fleet that are alive
  int strangers = 0;                 // those of other fleets
  bool is_leader = false;            // which does the chores that one server is enough for
  std::set<std::uint64_t> lost_races;
  std::set<std::string> own_rooms;
  std::vector<Transfer> transfers;
  bool has_more_transfers = false;
  std::map<std::uint64_t, Finding> findings;
  std::vector<FleetOrder> orders;  // of the last minute
  std::vector<RoomListing> rooms;  // of the others, as far as they were wanted
  std::vector<RoomListing> gatherings;
};

// After a failure, any part of it may have been done. Doing that again changes nothing.
FleetNews exchange_with_fleet(Database& database, const FleetReport& report);

}  // namespace hookline

#endif
