#include "persistence/recovery.hpp"

#include <algorithm>

#include "recording/recording.hpp"

namespace hookline {
namespace {

// Returns the hash after the block's last tick.
std::uint32_t relive(const TickBlock& block, RaceOpening& race) {
  auto change = block.seat_changes.begin();
  auto event = block.events.begin();
  for (std::uint32_t tick = block.first_tick; tick < block.end_tick(); ++tick) {
    for (; change != block.seat_changes.end() && change->tick <= tick; ++change) {
      race.attendance.note(*change);
    }
    const auto later = std::find_if(event, block.events.end(),
                                    [&](const Event& each) { return each.tick > tick; });
    race.attendance.note(block.inputs_at(tick), {std::exchange(event, later), later});
  }
  for (; change != block.seat_changes.end(); ++change) race.attendance.note(*change);
  race.events.insert(race.events.end(), block.events.begin(), block.events.end());
  const std::span last = block.inputs_at(block.end_tick() - 1);
  race.last_inputs.assign(last.begin(), last.end());
  return block.hashes.back();
}

}  // namespace

RaceOpening Recovery::reopen(const Journal::Paths& paths, const Ticket& ticket) {
  const Recording recording(paths.recording);
  const std::vector<Chunk>& chunks = recording.chunks();
  auto& course = courses_[checksum(chunks[1].payload) ^ recording.simulation_version()];
  if (!course) course = std::make_shared<const PackedCourse>(recording.setup()->course);
  const auto setup = std::make_shared<const Setup>(course->course, recording.options());
  if (ticket.keys.size() > setup->seat_count()) refuse("its ticket is that of another race");

  RaceOpening race{.id = ticket.race,
                   .setup = setup,
                   .course = course,
                   .keys = ticket.keys,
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
  // A race that was just ending writes its outcome anew.
  const std::size_t size = recording.outcome() ? chunks.back().offset : end_of(chunks.back());
  race.journal = std::make_shared<Journal>(
      paths, ticket, Recorder(ChunkWriter(paths.recording, size), *setup, recording.ticks()));
  return race;
}

RaceRecord interrupted_race(const Journal::Paths& paths, const Ticket& ticket) {
  RaceRecord record{.id = ticket.race, .ended = std::time(nullptr), .ending = Ending::kInterrupted};
  for (const std::string& key : ticket.keys) record.seats.push_back({key, Standing::kExcused});
  if (exists(paths.recording)) record.recording = paths.recording.filename();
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

}  // namespace hookline
