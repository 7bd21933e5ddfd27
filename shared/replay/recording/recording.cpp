#include "recording/recording.hpp"

#include <algorithm>
#include <fstream>

#include "base/naming.hpp"
#include "codec/race_codec.hpp"
#include "protocol/compression.hpp"
#include "protocol/recording_generated.h"
#include "recording/playback.hpp"
#include "system/files.hpp"
#include "toml/tuning_file.hpp"

namespace hookline {
namespace {

constexpr std::size_t kMaxRecordingBytes = 256U << 20U;
constexpr std::size_t kMaxTableBytes = 1U << 20U;

ChunkList chunks_of(ByteSpan bytes, const std::string& origin) {
  return naming(origin, [&] { return split_into_chunks(bytes); });
}

Bytes read_bytes(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (error) refuse(file.string(), ": ", error.message());
  if (size > kMaxRecordingBytes) {
    refuse(file.string(), ": the file is larger than the limit of ", kMaxRecordingBytes >> 20U,
           " MiB for a recording");
  }
  std::ifstream stream(file, std::ios::binary);
  Bytes bytes;
  const auto read_up_to = [&](std::size_t end) {
    const std::size_t start = bytes.size();
    bytes.resize(end);
    if (!stream.read(reinterpret_cast<char*>(bytes.data() + start),
                     static_cast<std::streamsize>(end - start))) {
      refuse(file.string(), ": ", std::generic_category().message(errno));
    }
  };
  // Its first bytes are enough to refuse a file of another kind, however large.
  read_up_to(std::min<std::size_t>(size, 16));
  chunks_of(bytes, file.string());
  read_up_to(size);
  return bytes;
}

CarShape load_shape(const fb::CarShape& stored) {
  constexpr float kLargest = 100;
  const auto fits = [](Vec3 point) { return within(point, kLargest); };
  if (stored.wheels()->size() > kMaxWheels) refuse("it has a car with too many wheels");
  const fb::Vec3& half = *stored.half_size();
  CarShape shape{{half.x(), half.y(), half.z()}, load_structs<Vec3>(stored.wheels())};
  if (!fits(shape.half_size) || shape.wheels.empty() || !std::ranges::all_of(shape.wheels, fits)) {
    refuse("it has a car of an impossible shape");
  }
  return shape;
}

void add_in_order(std::vector<Chunk>& chunks, const Chunk& chunk) {
  if (!chunks.empty() && chunk.tick <= chunks.back().tick) refuse("it is out of order");
  chunks.push_back(chunk);
}

}  // namespace

template <class Read>
auto Recording::reading(const Chunk& chunk, Read read) const {
  try {
    return read();
  } catch (const InputError& error) {
    refuse(origin_, ": the recording is damaged in the chunk at byte ", chunk.offset, ": ",
           error.what());
  }
}

Recording::Recording(const std::filesystem::path& file)
    : Recording(read_bytes(file), file.string()) {}

Recording::Recording(Bytes contents, std::string origin)
    : origin_(std::move(origin)), bytes_(std::move(contents)) {
  ChunkList list = chunks_of(bytes_, origin_);
  if (list.chunks.size() < 2) {
    refuse(origin_,
           ": the recording is cut short before the end of its setup, so it holds no race");
  }
  const Chunk& head = list.chunks[0];
  course_ = list.chunks[1];
  reading(head, [&] {
    if (head.tag != kHeadChunk || course_.tag != kCourseChunk) {
      refuse("it does not begin with its setup");
    }
    read_head(head);
  });
  chunks_ = std::move(list.chunks);
  index_chunks(chunks_);
  if (outcome_ && list.cut_at) {
    refuse(origin_, ": the recording is damaged: it goes on past its end, at byte ", *list.cut_at);
  }
}

void Recording::read_head(const Chunk& head) {
  const Bytes table = decompress(head.payload, kMaxTableBytes);
  const auto& stored = verified<fb::RecordingHead>(table);
  simulation_version_ = stored.simulation_version();
  started_ = stored.started();
  options_ = load(*stored.options());
  cars_ = load_tables(stored.cars(), kMaxSeats + kMaxHunters, load_shape);
  go_tick_ = stored.go_tick();
  outline_ = load_outline(stored.outline()).value_or(ModeOutline{});
  if (options_.entrants.empty() || cars_.size() < options_.entrants.size()) {
    refuse("it has too few cars");
  }
  if (options_.laps < 1 || options_.laps > kMaxLaps) {
    refuse("a race has 1 to ", kMaxLaps, " laps, not ", options_.laps);
  }
  if (go_tick_ > kMaxRecordedTicks) refuse("its countdown never ends");
}

// Chunks of other kinds are skipped, so that later versions can add some.
void Recording::index_chunks(const std::vector<Chunk>& chunks) {
  for (const Chunk& chunk : chunks) {
    reading(chunk, [&] {
      if (outcome_) refuse("it comes after the results");
      if (chunk.tag == kTickChunk) {
        const bool follows = blocks_.empty()
                                 ? chunk.tick == 0
                                 : chunk.tick - blocks_.back().tick - 1 < kTicksPerBlock;
        if (!follows) refuse("it does not follow on from the ticks before it");
        if (chunk.tick >= kMaxRecordedTicks) {
          refuse("it is past the limit of ", kMaxRecordedTicks, " ticks");
        }
        blocks_.push_back(chunk);
      } else if (chunk.tag == kKeyframeChunk) {
        add_in_order(keyframes_, chunk);
      } else if (chunk.tag == kRetuningChunk) {
        if (chunk.tick == 0) refuse("it changes the tuning before the race begins");
        if (retunings_.size() == kMaxRetunings) {
          refuse("it is past the limit of ", kMaxRetunings, " changes of tuning");
        }
        add_in_order(retunings_, chunk);
      } else if (chunk.tag == kOutcomeChunk) {
        outcome_ = load(verified<fb::Outcome>(decompress(chunk.payload, kMaxTableBytes)));
        if (std::ranges::any_of(outcome_->results, [&](const Result& result) {
              return static_cast<std::size_t>(result.seat) >= options_.entrants.size();
            })) {
          refuse("it has the result of a seat that does not exist");
        }
      }
    });
  }
  if (!blocks_.empty()) ticks_ = block(blocks_.size() - 1).end_tick();
  // A cut can leave a keyframe without the ticks that lead to it.
  std::erase_if(keyframes_,
                [&](const Chunk& chunk) { return chunk.tick == 0 || chunk.tick > ticks_; });
}

Track Recording::track() const {
  return reading(course_, [&] {
    return load_track(*verified<fb::Course>(decompress(course_.payload, kMaxCourseBytes)).track());
  });
}

std::string Recording::retuning_in(const Chunk& chunk) const {
  return reading(chunk, [&] { return unpack_retuning(chunk.payload); });
}

std::vector<TuningText> Recording::tuning_texts() const {
  std::vector<TuningText> texts{
      {0, reading(course_, [&] {
         return tuning_text_in(verified<fb::Course>(decompress(course_.payload, kMaxCourseBytes)));
       })}};
  for (const Chunk& chunk : retunings_) texts.push_back({chunk.tick, retuning_in(chunk)});
  return texts;
}

TickBlock Recording::block(std::size_t index) const {
  const Chunk& chunk = blocks_.at(index);
  return reading(chunk, [&] {
    TickBlock unpacked =
        unpack_block(chunk.payload, chunk.tick, options_.entrants.size(), cars_.size());
    if (index + 1 < blocks_.size() && unpacked.end_tick() != blocks_[index + 1].tick) {
      refuse("it does not lead on to the ticks after it");
    }
    return unpacked;
  });
}

TickBlock Recording::block_at(std::uint32_t tick) const {
  return block(std::ranges::upper_bound(blocks_, tick, {}, &Chunk::tick) - blocks_.begin() - 1);
}

std::vector<std::uint32_t> Recording::keyframe_ticks() const {
  std::vector<std::uint32_t> ticks(keyframes_.size());
  std::ranges::transform(keyframes_, ticks.begin(), &Chunk::tick);
  return ticks;
}

void Recording::check_known(const Tuning& tuning) const {
  if (tuning.is_incomplete) {
    refuse(origin_,
           ": its tuning has parts that this Hookline does not know, so it cannot re-simulate the "
           "race");
  }
}

bool Recording::can_resimulate() const {
  if (simulation_version_ != kSimulationVersion) return false;
  std::call_once(tuning_read_, [&] {
    knows_tuning_ = std::ranges::none_of(tuning_texts(), [&](const TuningText& tuning) {
      return reading(course_,
                     [&] { return parse_tuning(tuning.text, "its tuning").is_incomplete; });
    });
  });
  return knows_tuning_;
}

std::shared_ptr<const Setup> Recording::setup() const {
  if (simulation_version_ != kSimulationVersion) {
    refuse(origin_, ": the race was run by simulation version ", simulation_version_,
           ", and this Hookline can only re-simulate version ", kSimulationVersion);
  }
  const auto course = reading(course_, [&] { return unpack_course(course_.payload); });
  check_known(*course->tuning);
  return reading(course_, [&] {
    auto race = std::make_shared<const Setup>(course, options_);
    if (race->cars.size() != cars_.size()) refuse("it is a course for other cars");
    return race;
  });
}

SetupHistory Recording::history(const std::shared_ptr<const Setup>& race) const {
  SetupHistory history{{0, race}};
  for (const Chunk& chunk : retunings_) {
    const std::string written = retuning_in(chunk);
    const Tuning tuning = reading(chunk, [&] { return parse_tuning(written, "its tuning"); });
    check_known(tuning);
    reading(chunk, [&] {
      history.push_back({chunk.tick, with_tuning(*race, tuning)});
      check_can_follow(*race, *history.back().setup);
    });
  }
  return history;
}

std::optional<Bytes> Recording::keyframe_at(std::uint32_t tick) const {
  const auto chunk = std::ranges::lower_bound(keyframes_, tick, {}, &Chunk::tick);
  if (chunk == keyframes_.end() || chunk->tick != tick) return std::nullopt;
  return reading(*chunk, [&] {
    return load_structs<std::uint8_t>(
        verified<fb::Keyframe>(decompress(chunk->payload, kMaxTableBytes)).state());
  });
}

RaceState Recording::state_saved_by(const SetupHistory& history, std::uint32_t tick) const {
  const auto after = std::ranges::upper_bound(keyframes_, tick, {}, &Chunk::tick);
  if (after == keyframes_.begin()) return starting_state(*history.front().setup);
  const Chunk& keyframe = *std::prev(after);
  const Bytes saved = keyframe_at(keyframe.tick).value_or(Bytes{});
  return reading(keyframe, [&] {
    RaceState state = restore_state(*period_of(history, keyframe.tick - 1).setup, saved);
    if (state.clock.tick != keyframe.tick) refuse("it holds the state of another tick");
    return state;
  });
}

RaceState Recording::state_at(const std::shared_ptr<const Setup>& race, std::uint32_t tick) const {
  Resimulation playback(*this, history(race));
  playback.seek(tick);
  return playback.state();
}

}  // namespace hookline
