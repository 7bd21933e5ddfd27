#ifndef HOOKLINE_RECORDING_RECORDER_HPP
#define HOOKLINE_RECORDING_RECORDER_HPP

#include "recording/chunk_file.hpp"
#include "recording/tick_block.hpp"
#include "sim/results.hpp"
#include "sim/setup.hpp"

namespace hookline {

// Writes a race to a file as it runs, a second at a time.
class Recorder {
 public:
  Recorder(const std::filesystem::path& file, const Setup& setup, ByteSpan packed_course)
      : Recorder(ChunkWriter(file), setup, packed_course) {}
  Recorder(ChunkWriter writer, const Setup& setup, ByteSpan packed_course);
  // Goes on with a recording that holds the ticks before `tick`.
  Recorder(ChunkWriter writer, const Setup& setup, std::uint32_t tick)
      : writer_(std::move(writer)), car_count_(setup.cars.size()), block_{.first_tick = tick} {}

  // Call after every step, with what went in and what came out.
  void record(std::span<const Input> inputs, const RaceState& state, std::span<const Event> events);
  void record(SeatChange change) { block_.seat_changes.push_back(change); }

  // One of these ends the file. Both throw if some of it could not be written.
  void finish(const Outcome& outcome);
  void stop_early();

  // The parts of that, for a caller that can wait for the disk.
  void write_block();
  void write_outcome(const Outcome& outcome);
  ChunkWriter& writer() { return writer_; }

 private:
  ChunkWriter writer_;
  std::size_t car_count_;
  TickBlock block_;
};

}  // namespace hookline

#endif
