#ifndef HOOKLINE_RECORDING_RECORDING_HPP
#define HOOKLINE_RECORDING_RECORDING_HPP

#include <mutex>
#include <optional>

#include "recording/chunk_file.hpp"
#include "recording/retuning.hpp"
#include "recording/tick_block.hpp"
#include "sim/results.hpp"
#include "sim/setup.hpp"

namespace hookline {

// A little more than the longest race.
inline constexpr std::uint32_t kMaxRecordedTicks = 13 * 3600 * kTickRate;

struct CarShape {
  Vec3 half_size;
  std::vector<Vec3> wheels;
};

// A recording, opened for reading. Every error names the file.
class Recording {
 public:
  explicit Recording(const std::filesystem::path& file);
  Recording(Bytes contents, std::string origin);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() = default;

  // These work on a recording of any simulation version.
  const std::string& origin() const { return origin_; }
  std::size_t size_in_bytes() const { return bytes_.size(); }
  std::uint32_t simulation_version() const { return simulation_version_; }
  std::int64_t started() const { return started_; }
  const RaceOptions& options() const { return options_; }
  // The seats, then the hunters.
  const std::vector<CarShape>& cars() const { return cars_; }
  std::uint32_t go_tick() const { return go_tick_; }
  // That of a race to the finish, if the recording has none.
  const ModeOutline& outline() const { return outline_; }
  Track track() const;
  // As text, since another version may have other keys.
  std::vector<TuningText> tuning_texts() const;
  std::uint32_t ticks() const { return ticks_; }
  // Nothing if the file was cut short.
  const std::optional<Outcome>& outcome() const { return outcome_; }
  const std::vector<Chunk>& chunks() const { return chunks_; }
  std::size_t block_count() const { return blocks_.size(); }
  TickBlock block(std::size_t index) const;
  // The one that holds a tick below ticks().
  TickBlock block_at(std::uint32_t tick) const;
  std::vector<std::uint32_t> keyframe_ticks() const;
  // It is of this simulation version, and has nothing in its tuning that this Hookline must skip.
  bool can_resimulate() const;

  // These need this simulation version, and refuse another.
  std::shared_ptr<const Setup> setup() const;
  // It begins with `race`, which is what setup() gave.
  SetupHistory history(const std::shared_ptr<const Setup>& race) const;
  std::optional<Bytes> keyframe_at(std::uint32_t tick) const;
  // The state in the last keyframe up to a tick, or else on the grid.
  RaceState state_saved_by(const SetupHistory& history, std::uint32_t tick) const;
  // From the nearest keyframe.
  RaceState state_at(const std::shared_ptr<const Setup>& race, std::uint32_t tick) const;

 private:
  template <class Read>
  auto reading(const Chunk& chunk, Read read) const;
  void check_known(const Tuning& tuning) const;
  void read_head(const Chunk& head);
  std::string retuning_in(const Chunk& chunk) const;
  void index_chunks(const std::vector<Chunk>& chunks);

  std::string origin_;
  Bytes bytes_;
  std::uint32_t simulation_version_ = 0;
  std::int64_t started_ = 0;
  RaceOptions options_;
  std::vector<CarShape> cars_;
  std::uint32_t go_tick_ = 0;
  ModeOutline outline_;
  mutable std::once_flag tuning_read_;
  mutable bool knows_tuning_ = false;
  std::vector<Chunk> chunks_;
  Chunk course_;
  std::vector<Chunk> blocks_;
  std::vector<Chunk> keyframes_;
  std::vector<Chunk> retunings_;
  std::uint32_t ticks_ = 0;
  std::optional<Outcome> outcome_;
};

// Keeps the block that it last unpacked, for readers that go tick by tick.
class BlockCache {
 public:
  explicit BlockCache(const Recording& recording) : recording_(&recording) {}

  // Valid until the next call.
  const TickBlock& at(std::uint32_t tick) {
    if (tick < block_.first_tick || tick >= block_.end_tick()) block_ = recording_->block_at(tick);
    return block_;
  }

 private:
  const Recording* recording_;
  TickBlock block_;
};

}  // namespace hookline

#endif
