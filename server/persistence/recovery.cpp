#include "persistence/recovery.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/naming.hpp"
#include "output/formats.hpp"
#include "recording/recording.hpp"
#include "wire/messages.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

// Returns the hash after the block's last tick.
std::uint32_t relive(const TickBlock& block, RaceOpening& race) {
  race.attendance.note(block);
  race.events.insert(race.events.end(), block.events.begin(), block.events.end());
  const std::span last = block.inputs_at(block.end_tick() - 1);
  race.last_inputs.assign(last.begin(), last.end());
  return block.hashes.back();
}

// Races on the same course share it.
using Courses = std::map<std::uint64_t, std::shared_ptr<const PackedCourse>>;

// Throws, with the reason, if the race cannot go on exactly where its recording ends.
RaceOpening reopen(const Recording& recording, const Ticket& ticket, Courses& courses) {
  const std::vector<Chunk>& chunks = recording.chunks();
  auto& course = courses[checksum(chunks[1].payload) ^ recording.simulation_version()];
  if (!course) course = std::make_shared<const PackedCourse>(recording.setup()->course);
  const auto setup = std::make_shared<const Setup>(course->course, recording.options());
  if (ticket.keys.size() > setup->seat_count()) refuse("its ticket is that of another race");

  RaceOpening race{.id = ticket.race,
                   .setup = setup,
                   .course = course,
                   .keys = ticket.keys,
                   .origins = ticket.origins,
                   .state = recording.state_at(setup, recording.ticks()),
                   .attendance = Attendance(ticket.keys.size()),
                   .is_resumed = true};
  auto hash = static_cast<std::uint32_t>(hash_of(race.state));
  for (std::size_t index = 0; index < recording.block_count(); ++index) {
    hash = relive(recording.block(index), race);
  }
  if (hash != static_cast<std::uint32_t>(hash_of(race.state))) {
    refuse("its last tick does not come out as recorded");
  }
  return race;
}

// The result of a race that will not go on, from as much as can be read.

RaceRecord interrupted_race(const Journal::Paths& paths, const Ticket& ticket) {
  RaceRecord record{.id = ticket.race, .ended = std::time(nullptr), .ending = Ending::kInterrupted};
  for (const std::string& key : ticket.keys) record.seats.push_back({key, Standing::kExcused});
  if (identity_at(paths.recording)) record.recording = paths.recording.filename();
  try {
    const Recording recording(paths.recording);
    record.mode = recording.options().mode;
    record.laps = recording.options().laps;
    record.outcome.ticks = recording.ticks();
    for (const Entrant& entrant : recording.options().entrants) {
      const auto seat = static_cast<int>(record.outcome.results.size());
      record.outcome.results.push_back({seat + 1, seat, entrant.name, entrant.vehicle});
    }
    record.track = recording.track().name;
  } catch (const InputError&) {
    // That is why it does not go on, and has been said.
  }
  return record;
}

std::set<std::string> tickets_in(const DataFolder& folder) {
  std::set<std::string> names;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder.tickets())) {
    const std::string name = file.stem();
    if (file.extension() == ".ticket" && race_in_name(text(name, ".hlr"))) names.insert(name);
    if (std::error_code harmless; file.extension() == ".part") remove(file, harmless);
  }
  return names;
}

}  // namespace

std::vector<LeftRace> recover_races(const DataFolder& folder, bool may_resume, RetryQueue& disk,
                                    const Log& log) {
  std::vector<LeftRace> races;
  Courses courses;
  std::set<std::string> busy_rooms;
  for (const std::string& name : tickets_in(folder)) {
    const Journal::Paths paths(folder, name);
    std::error_code harmless;
    remove(AppendFile::draft_of(paths.recording), harmless);
    LeftRace race{.ticket = {.race = race_in_name(paths.recording.filename()).value_or(0)}};
    Ticket& ticket = race.ticket;
    std::string room;
    std::size_t recording_bytes = 0;
    try {
      ticket = naming(paths.ticket.string(), [&] { return read_ticket(paths.ticket); });
      if (ticket.result) {
        race.result = *ticket.result;
      } else {
        if (ticket.opening.empty()) refuse(paths.ticket.string(), ": it names no room");
        room = decode<fb::JoinRoomT>(ticket.opening).name;
        if (!may_resume) refuse("resuming is switched off");
        if (busy_rooms.contains(comparable_name(room))) refuse("its room has another race");
        const Recording recording(paths.recording);
        race.opening = reopen(recording, ticket, courses);
        busy_rooms.insert(comparable_name(room));
        // A race that was just ending writes its outcome anew.
        const Chunk& last = recording.chunks().back();
        recording_bytes = recording.outcome() ? last.offset : end_of(last);
      }
    } catch (const InputError& error) {
      log.error("race ", hash_text(ticket.race),
                " cannot resume, and is closed unrated: ", printable(error.what()));
      race.result = interrupted_race(paths, ticket);
      race.result.room = room;
    } catch (const std::system_error& error) {
      // It may hold a result.
      log.error("a ticket cannot be read, and is left for the next start: ",
                printable(error.what()));
      continue;
    }
    race.journal = std::make_shared<Journal>(disk, paths, ticket, recording_bytes);
    races.push_back(std::move(race));
  }
  return races;
}

}  // namespace hookline
