#include "persistence/fleet/journals.hpp"

#include <charconv>

#include "base/error.hpp"
#include "persistence/journal.hpp"

namespace hookline {
namespace {

void remove_journal(Database& database, const std::string& race) {
  for (const char* table : {"journal_parts", "seats", "journals"}) {
    database.run(text("delete from ", table, " where race = ?"), {race});
  }
}

std::string store_course(Database& database, const Bytes& course) {
  std::string id = hash_text(checksum(course));
  if (database.texts("id", "from journal_courses where id = ?", {id}).empty()) {
    database.run("insert into journal_courses values (?, bytes(?)) on conflict do nothing",
                 {id, bytes_cell(course)});
  }
  return id;
}

// For a new race, or one that this server has from its own folder. Returns whether it may have it.
bool begin_journal(Database& database, const std::string& server, const JournalUpdate& update) {
  const std::string race = hash_text(update.race);
  if (update.is_discarded) {
    return database.whole("count(*)",
                          "from journals where race = ? and (fence <> ? or state <> 'running')",
                          {race, update.fence}) == 0;
  }
  if (database.whole("count(*)", "from races where id = ?", {race}) != 0 ||
      database.run(
          "insert into journals (race, server, fence, state, is_handed_over, recording, course, "
          "ticket) "
          "values (?, ?, ?, 'running', 0, ?, ?, bytes(?)) on conflict (race) do update set "
          "server = excluded.server, course = excluded.course "
          "where journals.fence = excluded.fence and journals.state = 'running'",
          {race, server, update.fence, update.recording,
           update.course ? Cell(store_course(database, *update.course)) : Cell(),
           bytes_cell(update.ticket)}) == 0) {
    return false;
  }
  database.run("delete from journal_parts where race = ?", {race});
  database.run("delete from rooms where race = ? and server <> ?", {race, server});
  return true;
}

// As after a commit whose answer was lost.
bool has_same_result(Database& database, const JournalUpdate& update) {
  const std::string race = hash_text(update.race);
  const std::string hash = hash_text(update.hash.value_or(0));
  return update.hash && !database
                             .texts("race",
                                    "from journals where race = ? and hash = ? union select id "
                                    "from races where id = ? and hash = ?",
                                    {race, hash, race, hash})
                             .empty();
}

// With the course put back after the first chunk.
Bytes recording_of(Database& database, const std::string& race, const Cell& course) {
  Bytes journal;
  for (const Row& row : database
                            .select({{"bytes", Column::kBytes}},
                                    "from journal_parts where race = ? order by start", {race})
                            .rows) {
    const Bytes part = bytes_in(row[0]);
    journal.insert(journal.end(), part.begin(), part.end());
  }
  const Table courses = database.select({{"bytes", Column::kBytes}},
                                        "from journal_courses where id = ?", {text_in(course)});
  try {
    const std::vector chunks = split_into_chunks(journal).chunks;
    if (chunks.empty() || courses.rows.empty()) return {};
    Bytes chunk;
    append_chunk(chunk, kCourseChunk, 0, bytes_in(courses.rows[0][0]));
    journal.insert(journal.begin() + static_cast<std::ptrdiff_t>(end_of(chunks.front())),
                   chunk.begin(), chunk.end());
  } catch (const InputError&) {
    // Whoever opens it says what is wrong with it.
  }
  return journal;
}

std::vector<RaceRecord> sealed_results(Database& database, const char* condition,
                                       const std::string& value) {
  std::vector<RaceRecord> results;
  for (const Row& row :
       database
           .select({{"ticket", Column::kBytes}},
                   text("from journals where state = 'sealed' and ", condition), {value})
           .rows) {
    try {
      if (std::optional result = ticket_in(bytes_in(row[0])).result)
        results.push_back(std::move(*result));
    } catch (const InputError&) {
      // A later Hookline may be able to read it.
    }
  }
  return results;
}

}  // namespace

std::uint64_t race_in(const Cell& cell) {
  const std::string digits = text_in(cell);
  std::uint64_t race = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), race, 16);
  return race;
}

std::map<std::uint64_t, long long> running_races_of(Database& database, const std::string& server) {
  std::map<std::uint64_t, long long> races;
  for (const Row& row :
       database
           .select({{"race"}, {"fence", Column::kWhole}},
                   "from journals where state = 'running' and server = ?", {server})
           .rows) {
    races[race_in(row[0])] = whole_in(row[1]);
  }
  return races;
}

std::set<std::uint64_t> write_journals(Database& database, const FleetReport& report, double now) {
  std::set<std::uint64_t> lost;
  std::map held = running_races_of(database, report.server.id);
  for (const auto& [race, fence] : report.races) {
    if (held[race] != fence) lost.insert(race);
  }
  std::vector<Row> parts;
  for (const JournalUpdate& update : report.journals) {
    const std::string race = hash_text(update.race);
    if (lost.contains(update.race) ||
        (update.is_new && !begin_journal(database, report.server.id, update))) {
      lost.insert(update.race);
      if (has_same_result(database, update)) lost.erase(update.race);
      continue;
    }
    if (update.is_discarded) {
      remove_journal(database, race);
      continue;
    }
    if (!update.bytes.empty())
      parts.push_back({race, static_cast<long long>(update.start), bytes_cell(update.bytes)});
    if (!update.hash) continue;
    database.run(
        "update journals set state = 'sealed', ticket = bytes(?), size = ?, hash = ?, sealed = ? "
        "where race = ?",
        {bytes_cell(update.ticket), static_cast<long long>(update.start + update.bytes.size()),
         hash_text(*update.hash), now, race});
    database.run("delete from seats where race = ?", {race});
  }
  database.run_for_rows("insert into journal_parts values", "(?, ?, bytes(?))",
                        "on conflict (race, start) do update set bytes = excluded.bytes", parts);
  return lost;
}

void read_journal(Database& database, Transfer& transfer) {
  const std::string race = hash_text(transfer.race);
  for (const Row& row : database
                            .select({{"is_handed_over", Column::kWhole},
                                     {"recording"},
                                     {"ticket", Column::kBytes},
                                     {"course"}},
                                    "from journals where race = ?", {race})
                            .rows) {
    transfer.is_handed_over = whole_in(row[0]) != 0;
    transfer.recording_name = text_in(row[1]);
    transfer.ticket = bytes_in(row[2]);
    transfer.recording = recording_of(database, race, row[3]);
  }
}

std::optional<RaceRecord> sealed_result(Database& database, std::uint64_t race) {
  const std::vector results = sealed_results(database, "race = ?", hash_text(race));
  return results.empty() ? std::nullopt : std::optional(results.front());
}

std::vector<RaceRecord> unstored_results_of(Database& database, const std::string& server) {
  return sealed_results(
      database, "server = ? and not exists (select 1 from races where id = race) order by sealed",
      server);
}

void retire_tickets(Database& database, double now) {
  constexpr double kTicketLingers = 60;
  constexpr const char* kSpent =
      "state = 'sealed' and sealed < ? and exists (select 1 from races where id = race)";
  database.run(text("delete from journals where course is null and ", kSpent),
               {now - kTicketLingers});
  database.run(
      text("update journals set state = 'kept', ticket = null where course is not null and ",
           kSpent),
      {now - kTicketLingers});
}

std::optional<Bytes> shared_recording(Database& database, const std::string& name) {
  const std::string race = hash_text(race_in_name(name).value_or(0));
  for (const Row& row :
       database
           .select({{"state"}, {"course"}},
                   "from journals where race = ? and recording = ? and course is not null",
                   {race, name})
           .rows) {
    return text_in(row[0]) == "running" ? Bytes{} : recording_of(database, race, row[1]);
  }
  return std::nullopt;
}

std::size_t prune_shared_recordings(Database& database, long long budget) {
  long long excess = database.whole("sum(size)", "from journals where state = 'kept'") - budget;
  if (excess <= 0) return 0;
  const std::set of_records = recordings_of_course_records(database);
  std::size_t removed = 0;
  for (const char* proves_a_best : {"not exists", "exists"}) {
    const Table oldest = database.select(
        {{"race"}, {"recording"}, {"size", Column::kWhole}},
        text("from journals where state = 'kept' and ", proves_a_best,
             " (select 1 from bests where bests.race = journals.race) order by recording limit ?"),
        {std::ssize(of_records) + 2000});
    for (const Row& row : oldest.rows) {
      if (excess <= 0) return removed;
      if (of_records.contains(text_in(row[1]))) continue;
      database.transact(Database::kBrief, [&] {
        remove_journal(database, text_in(row[0]));
        set_recording(database, race_in(row[0]), std::nullopt);
      });
      excess -= whole_in(row[2]);
      ++removed;
    }
    // The next pruning goes on with those that prove nothing.
    if (std::ssize(oldest.rows) >= 2000) break;
  }
  return removed;
}

}  // namespace hookline
