#ifndef HOOKLINE_SUPPORT_RECORDINGS_HPP
#define HOOKLINE_SUPPORT_RECORDINGS_HPP

// For tests that link the codec and the recordings, which the rest of this folder does without.

#include "codec/race_codec.hpp"
#include "recording/recorder.hpp"
#include "recording/recording.hpp"
#include "support/races.hpp"

namespace hookline::test {

// `drive(state)` gives the inputs for each tick, and may meddle with the state. Returns the last
// one.
template <class Drive>
RaceState record_race(const std::filesystem::path& file, const SetupPtr& setup, Drive drive) {
  Recorder recorder(file, *setup, PackedCourse(setup->course).bytes);
  Simulation simulation(setup);
  RaceState state = starting_state(*setup);
  while (!state.over()) {
    const auto inputs = drive(state);
    recorder.record(inputs, state, simulation.step(state, inputs));
  }
  recorder.finish(outcome_of(*setup, state));
  return state;
}

// Writes a copy with valid checksums, in which `change(chunk, payload)` may alter each payload.
template <class Change>
std::string rewrite(const std::string& file, const std::string& copy, Change change) {
  const Recording recording(file);
  ChunkWriter writer(copy);
  for (const Chunk& chunk : recording.chunks()) {
    Bytes payload(chunk.payload.begin(), chunk.payload.end());
    change(chunk, payload);
    writer.append(chunk.tag, chunk.tick, payload);
  }
  return copy;
}

// The same, with `change(block)` altering the block that holds a tick.
template <class Change>
std::string rewrite_block(const std::string& file, const std::string& copy, std::uint32_t tick,
                          Change change) {
  const Recording recording(file);
  TickBlock block = recording.block_at(tick);
  change(block);
  return rewrite(file, copy, [&](const Chunk& chunk, Bytes& payload) {
    if (chunk.tag == kTickChunk && chunk.tick == block.first_tick) {
      payload = pack_block(block, recording.cars().size());
    }
  });
}

}  // namespace hookline::test

#endif
