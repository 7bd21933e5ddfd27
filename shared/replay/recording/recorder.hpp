#ifndef HOOKLINE_RECORDING_RECORDER_HPP
#define HOOKLINE_RECORDING_RECORDER_HPP

#include "recording/chunk_file.hpp"
#include "recording/tick_block.hpp"
#include "sim/results.hpp"
#include "sim/setup.hpp"

namespace hookline {

// The payload of a recording's first chunk.
Bytes pack_head(const Setup& setup);

// Writes a race to a file as it runs, a second at a time.
class Recorder {
 public:
  Recorder(const std::filesystem::path& file, const Setup& setup, ByteSpan packed_course);
  // Goes on with a recording that holds the setup, and the ticks before `tick`.
  Recorder(std::shared_ptr<ChunkSink> sink, const Setup& setup, std::uint32_t tick)
      : sink_(std::move(sink)),
        outline_(setup.outline),
        car_count_(setup.cars.size()),
        block_{.first_tick = tick} {}

  // Call after every step, with what went in and what came out.
  void record(std::span<const Input> inputs, const RaceState& state, std::span<const Event> events);
  void record(SeatChange change) { block_.seat_changes.push_back(change); }

  // Once for a seat in each block, before the block is written.
  void record_link(LinkSample link) { block_.links.push_back(link); }
  bool has_unwritten_ticks() const { return !block_.hashes.empty(); }

  // One of these ends the file. Both throw if some of it could not be written.
  void finish(const Outcome& outcome);
  void stop_early();

  // Hands on the ticks so far, without waiting for the second to be full.
  void write_block();
  ChunkSink& sink() const { return *sink_; }

 private:
  std::shared_ptr<ChunkSink> sink_;
  ModeOutline outline_;
  std::size_t car_count_;
  TickBlock block_;
};

}  // namespace hookline

#endif
