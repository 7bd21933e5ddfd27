#include "analysis/diff.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "recording/playback.hpp"

namespace hookline {
namespace {

class RecordingPair {
 public:
  RecordingPair(const Recording& a, const Recording& b)
      : a_(a), b_(b), blocks_a_(a), blocks_b_(b), ticks_(std::min(a.ticks(), b.ticks())) {}

  // It only reads, so that equal races cost no simulation.
  std::optional<std::uint32_t> first_difference() {
    const bool has_like_hashes = a_.simulation_version() == b_.simulation_version();
    for (std::uint32_t tick = 0; tick < ticks_; ++tick) {
      trace(tick);
      if (!traces_.found().empty() ||
          (has_like_hashes &&
           blocks_a_.at(tick).hash_after(tick) != blocks_b_.at(tick).hash_after(tick))) {
        return tick;
      }
    }
    return std::nullopt;
  }

  void explain(std::uint32_t tick, RaceDiff& result) {
    result.limit = resimulate(tick, result.race);
    if (!result.race.empty()) return;
    if (traces_.found().empty()) {
      Comparison(result.race, "state", tick)
          .texts("hash", text(blocks_a_.at(tick).hash_after(tick)),
                 text(blocks_b_.at(tick).hash_after(tick)));
    }
    const bool is_plain =
        result.limit.empty();  // the states agree, and only what was noted differs
    for (++tick; !is_plain && tick < ticks_ && !has_enough(); ++tick) trace(tick);
    result.race.insert(result.race.begin(), traces_.found().begin(), traces_.found().end());
  }

 private:
  bool has_enough() const {
    return traces_.has("keyframe") || (traces_.has("pose") && !can_read_keyframes());
  }
  bool can_read_keyframes() const { return a_.can_resimulate() && b_.can_resimulate(); }

  const SetupHistory& history(const Recording& recording) {
    SetupHistory& kept = &recording == &a_ ? history_a_ : history_b_;
    if (kept.empty()) kept = recording.history(recording.setup());
    return kept;
  }

  void trace(std::uint32_t tick) {
    const TickBlock& a = blocks_a_.at(tick);
    const TickBlock& b = blocks_b_.at(tick);
    traces_.compare(tick, a.inputs_at(tick), b.inputs_at(tick));
    traces_.compare(tick, a.events_at(tick), b.events_at(tick));
    traces_.compare(tick, a.poses_after(tick), b.poses_after(tick));
    if (!can_read_keyframes()) return;
    const auto saved_a = a_.keyframe_at(tick + 1);
    const auto saved_b = saved_a ? b_.keyframe_at(tick + 1) : std::nullopt;
    if (saved_b && saved_a != saved_b) {
      traces_.compare_keyframes(tick, a_.state_saved_by(history(a_), tick + 1),
                                b_.state_saved_by(history(b_), tick + 1));
    }
  }

  // Returns why it cannot be done.
  std::string resimulate(std::uint32_t tick, Differences& found) {
    std::vector<RaceState> states;
    for (const Recording* recording : {&a_, &b_}) {
      if (!recording->can_resimulate()) {
        return text(recording->origin(), " is of simulation version ",
                    recording->simulation_version());
      }
      Resimulation race(*recording, history(*recording));
      race.seek(tick);
      race.step();
      if (!race.agrees()) return text(recording->origin(), " does not verify at that tick");
      states.push_back(race.state());
    }
    Comparison(found, "state", tick).states(states[0], states[1]);
    // One changed input is the cause, even if its effects show in an earlier seat.
    std::ranges::stable_sort(found, {}, [](const Difference& difference) {
      return !difference.field.starts_with("committed.");
    });
    return {};
  }

  const Recording& a_;
  const Recording& b_;
  BlockCache blocks_a_;
  BlockCache blocks_b_;
  SetupHistory history_a_;
  SetupHistory history_b_;
  std::uint32_t ticks_;  // that both have
  Traces traces_;
};

}  // namespace

bool Traces::has(std::string_view source) const {
  return std::ranges::find(found_, source, &Difference::source) != found_.end();
}

void Traces::compare(std::uint32_t tick, std::span<const Event> a, std::span<const Event> b) {
  if (!has("event")) Comparison(found_, "event", tick).events(a, b);
}

void Traces::compare(std::uint32_t tick, std::span<const CarPose> a, std::span<const CarPose> b) {
  if (!has("pose")) Comparison(found_, "pose", tick).poses(a, b);
}

void Traces::compare(std::uint32_t tick, std::span<const Input> a, std::span<const Input> b) {
  if (!has("input")) Comparison(found_, "input", tick).inputs(a, b);
}

void Traces::compare_keyframes(std::uint32_t tick, const RaceState& a, const RaceState& b) {
  if (!has("keyframe")) Comparison(found_, "keyframe", tick).states(a, b);
}

RaceDiff diff(const Recording& a, const Recording& b) {
  RaceDiff result;
  Comparison(result.setup, "setup").setups(a, b);
  RecordingPair pair(a, b);
  result.tick = pair.first_difference();
  if (result.tick) {
    pair.explain(*result.tick, result);
    std::ranges::stable_sort(result.race, {}, &Difference::tick);
    return result;
  }
  const std::uint32_t end = std::min(a.ticks(), b.ticks());
  const Comparison ending(result.race, "result", end);
  if (a.ticks() == b.ticks() && a.outcome() && b.outcome()) {
    Outcome other = *b.outcome();
    if (a.simulation_version() != b.simulation_version()) other.hash = a.outcome()->hash;
    ending.outcomes(*a.outcome(), other);
    // The setup has already told of these.
    std::erase_if(result.race, [&](const Difference& difference) {
      return !result.setup.empty() && (difference.field == "name" || difference.field == "vehicle");
    });
  } else {
    const auto extent = [](const Recording& recording) {
      return text(recording.ticks(), recording.outcome() ? "" : ", cut short");
    };
    ending.texts("ticks", extent(a), extent(b));
  }
  if (!result.race.empty()) result.tick = end;
  return result;
}

}  // namespace hookline
