#include "persistence/recovery.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/naming.hpp"
#include "output/formats.hpp"
#include "recording/recording.hpp"
#include "system/files.hpp"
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

// Throws, with the reason, if the race cannot go on exactly where its recording ends.
RaceOpening reopen(const Recording& recording, const Ticket& ticket, Courses& courses) {
  const std::vector<Chunk>& chunks = recording.chunks();
  auto& course = courses[course_key(chunks[1].payload, recording.simulation_version())];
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

// A race that was just ending writes its outcome anew.
std::size_t bytes_to_go_on_from(const Recording& recording) {
  const Chunk& last = recording.chunks().back();
  return recording.outcome() ? last.offset : end_of(last);
}

// Its whole chunks; none if it is missing or damaged.
Bytes sound_recording(const std::filesystem::path& file) {
  try {
    const std::string contents = read_file(file);
    const ByteSpan bytes = bytes_of(std::span(contents));
    const std::vector chunks = split_into_chunks(bytes).chunks;
    if (chunks.size() >= 2)
      return {bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(end_of(chunks.back()))};
  } catch (const InputError&) {
    // Its result is stored all the same.
  }
  return {};
}

// The result of a race that will not go on, from as much as can be read.
RaceRecord interrupted_race(const Ticket& ticket, const std::string& name, Bytes recorded) {
  RaceRecord record{.id = ticket.race,
                    .ended = std::time(nullptr),
                    .ending = Ending::kInterrupted,
                    .recording = name};
  for (const std::string& key : ticket.keys) record.seats.push_back({key, Standing::kExcused});
  try {
    const Recording recording(std::move(recorded), name);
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

std::uint64_t course_key(ByteSpan packed, std::uint32_t simulation_version) {
  return checksum(packed) ^ simulation_version;
}

LeftRace take_up_race(const DataFolder& folder, const Transfer& transfer, Courses& courses,
                      RetryQueue& disk, const Log& log) {
  const Journal::Paths paths(folder,
                             std::filesystem::path(transfer.recording_name).stem().string());
  LeftRace race{.ticket = {.race = transfer.race}};
  ByteSpan recorded;
  try {
    race.ticket = ticket_in(transfer.ticket);
    const Recording recording(transfer.recording, transfer.recording_name);
    recorded = ByteSpan(transfer.recording).first(bytes_to_go_on_from(recording));
    race.opening = reopen(recording, race.ticket, courses);
    race.opening->is_handed_over = transfer.is_handed_over;
  } catch (const InputError& error) {
    log.error("race ", hash_text(transfer.race),
              " cannot resume, and is closed unrated: ", printable(error.what()));
    race.result = interrupted_race(race.ticket, recorded.empty() ? "" : transfer.recording_name,
                                   transfer.recording);
    race.result.room = transfer.room;
  }
  race.ticket.fence = transfer.fence;
  race.journal = std::make_shared<Journal>(disk, paths, race.ticket, recorded);
  race.journal->set_copy(
      std::make_shared<JournalCopy>(race.ticket, transfer.recording_name, recorded,
                                    recorded.size() == transfer.recording.size()));
  return race;
}

std::vector<LeftRace> recover_races(const DataFolder& folder, const Settings& settings,
                                    RetryQueue& disk, const Log& log) {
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
        if (!settings.resume) refuse("resuming is switched off");
        if (busy_rooms.contains(comparable_name(room))) refuse("its room has another race");
        const Recording recording(paths.recording);
        race.opening = reopen(recording, ticket, courses);
        busy_rooms.insert(comparable_name(room));
        recording_bytes = bytes_to_go_on_from(recording);
      }
    } catch (const InputError& error) {
      if (settings.is_in_fleet() && ticket.fence != 0) {
        log.warn("race ", hash_text(ticket.race),
                 " is left to its journal in the database: ", printable(error.what()));
        std::make_shared<Journal>(disk, paths, ticket, std::size_t{0})->discard();
        continue;
      }
      log.error("race ", hash_text(ticket.race),
                " cannot resume, and is closed unrated: ", printable(error.what()));
      race.result =
          interrupted_race(ticket, identity_at(paths.recording) ? paths.recording.filename() : "",
                           sound_recording(paths.recording));
      race.result.room = room;
    } catch (const std::system_error& error) {
      // It may hold a result.
      log.error("a ticket cannot be read, and is left for the next start: ",
                printable(error.what()));
      continue;
    }
    race.journal = std::make_shared<Journal>(disk, paths, ticket, recording_bytes);
    if (settings.is_in_fleet()) {
      Bytes recorded = sound_recording(paths.recording);
      if (race.opening) recorded.resize(recording_bytes);
      race.journal->set_copy(
          std::make_shared<JournalCopy>(ticket, paths.recording.filename(), recorded, false));
    }
    races.push_back(std::move(race));
  }
  return races;
}

}  // namespace hookline
