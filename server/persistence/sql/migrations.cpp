#include "persistence/sql/migrations.hpp"

#include <array>
#include <sstream>

#include "base/error.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

// The databases' own lower() knows only ASCII, or depends on a locale.
void fold_names(Database& database) {
  for (const Row& player : database.select({{"key"}, {"name"}}, "from players").rows) {
    database.run("update players set folded_name = ? where key = ?",
                 {folded_case(std::get<std::string>(player[1])), player[0]});
  }
}

// Only ever append: a released step has already run on somebody's database.
constexpr auto kMigrations = std::to_array<Migration>({{R"(
  create table players (key text primary key, name text not null, races bigint not null);
  create index players_by_name on players (lower(name));

  create table courses (mode text, track text, course text, primary key (mode, track, course));

  create table races (
    id text primary key, ended text not null, ending text not null, room text not null,
    mode text not null, track text not null, course text not null, laps bigint not null,
    ticks bigint not null, hash text not null, recording text);
  create index races_by_time on races (ended);

  create table results (
    race text, player text, number bigint not null, seat bigint not null, name text not null,
    vehicle text not null, standing text not null, place bigint, time_s double precision,
    best_lap_s double precision, stars bigint, score double precision,
    rating_before double precision, rating_after double precision,
    primary key (race, player));
  create index results_by_player on results (player, number);

  create table ratings (
    mode text, player text, rating double precision not null, mean double precision not null,
    deviation double precision not null, races bigint not null, wins bigint not null,
    primary key (mode, player));
  create index ratings_by_rank on ratings (mode, rating desc, player);

  create table bests (
    player text, mode text, track text, course text, kind text, value double precision not null,
    race text not null, primary key (player, mode, track, course, kind));
  create index bests_by_rank on bests (mode, track, course, kind, value, player);
  create index bests_by_race on bests (race);

  create table unlocks (player text, track text, primary key (player, track));

  create table bans (target text primary key, reason text not null, since text not null);)"},
                                                       {R"(
  alter table players add column folded_name text;
  drop index players_by_name;
  create index players_by_name on players (folded_name);

  create table current_courses (track text primary key, course text not null);

  alter table ratings add column provisional bigint not null default 1;
  alter table ratings add column established_races bigint not null default 0;
  alter table ratings add column networks_met bigint not null default 0;
  update ratings set provisional = 0, established_races = races, networks_met = 7 where 8 <= (
    select count(distinct rival.player) - 1 from results own
    join results rival on rival.race = own.race where own.player = ratings.player);
  drop index ratings_by_rank;
  create index ratings_by_rank on ratings (mode, provisional, rating desc, player);

  create table bests_by_driver (
    player text, mode text, track text, course text, kind text, value double precision not null,
    race text not null, driver text, primary key (player, mode, track, course, kind, driver));
  insert into bests_by_driver select bests.*, 'unknown' from bests;
  drop table bests;
  alter table bests_by_driver rename to bests;
  create index bests_by_rank on bests (mode, track, course, kind, driver, value, player);
  create index bests_by_race on bests (race);)",
                                                        fold_names},
                                                       {R"(
  create table rules (
    kind text, target text, note text not null, since text not null, until bigint not null,
    stamp bigint not null, primary key (kind, target));
  insert into rules select 'ban', target, reason, since, 0, 1 from bans;
  drop table bans;
  create table visitors (
    key text primary key, name text not null, folded_name text not null, look text not null,
    seen text not null);
  create index visitors_by_name on visitors (folded_name);
  create index visitors_by_look on visitors (look);
  create index visitors_by_time on visitors (seen);
  create table seasons (number bigint primary key, name text not null, ended text not null);
  create table past_ratings (
    season bigint, mode text, player text, rating double precision not null,
    mean double precision not null, deviation double precision not null, races bigint not null,
    wins bigint not null, provisional bigint not null, established_races bigint not null,
    networks_met bigint not null, primary key (mode, player, season));
  create index past_ratings_by_rank on past_ratings (season, mode, provisional, rating desc, player);
  alter table results add column season bigint not null default 0;
  alter table results add column driver text not null default 'unknown';
  alter table results add column sets_lap bigint not null default 1;
  alter table results add column sets_stars bigint not null default 1;
  alter table results add column provisional bigint;
  alter table results add column won bigint;
  alter table results add column mean_change double precision;
  alter table results add column precision_change double precision;
  create table deliveries (
    race text primary key, body text not null, attempts bigint not null, due double precision not null);
  create index deliveries_by_time on deliveries (due);
  create table servers (
    id text primary key, fleet text not null, address text not null, web text not null,
    players bigint not null, is_open bigint not null, has_left bigint not null,
    seen double precision not null);
  create table rooms (
    fleet text, id text, look text not null, name text not null, server text not null, race text,
    ticket bytea, mode text, track text, players bigint, spectators bigint, max_players bigint,
    has_password bigint, is_public bigint, skill double precision, starts_at bigint,
    primary key (fleet, id));
  create index rooms_by_look on rooms (fleet, look);
  create index rooms_by_server on rooms (server);
  create index rooms_by_race on rooms (race);
  create table journals (
    race text primary key, server text not null, fence bigint not null, state text not null,
    is_handed_over bigint not null, recording text not null, course text, ticket bytea,
    size bigint, hash text, sealed double precision);
  create index journals_running on journals (server) where state = 'running';
  create index journals_sealed on journals (sealed) where state = 'sealed';
  create index journals_kept on journals (recording, size) where state = 'kept';
  create table journal_parts (race text, start bigint, bytes bytea not null, primary key (race, start));
  create table journal_courses (id text primary key, bytes bytea not null);
  create table seats (race text, player text, primary key (race, player));
  create index seats_by_player on seats (player);
  create table orders (
    id text primary key, fleet text not null, kind text not null, subject text not null,
    given double precision not null);)"}});

std::size_t version_of(Database& database) {
  if (!database.has_table("migrations")) return 0;
  return static_cast<std::size_t>(database.whole("count(*)", "from migrations"));
}

}  // namespace

std::span<const Migration> migrations() { return kMigrations; }

void migrate(Database& database, std::span<const Migration> steps) {
  if (version_of(database) == steps.size()) return;
  database.transact(Database::kExclusive, [&] {
    std::size_t version = version_of(database);
    if (version > steps.size()) {
      refuse("its schema has version ", version, ", and this Hookline knows only ", steps.size(),
             "; upgrade Hookline");
    }
    database.run("create table if not exists migrations (version bigint primary key)");
    while (version < steps.size()) {
      std::istringstream statements{std::string(steps[version].statements)};
      for (std::string statement; std::getline(statements, statement, ';');) {
        database.run(statement);
      }
      if (steps[version].fill_in != nullptr) steps[version].fill_in(database);
      database.run("insert into migrations values (?)", {static_cast<long long>(++version)});
    }
  });
}

}  // namespace hookline
