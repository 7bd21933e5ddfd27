#include "python/batch.hpp"

#include "base/error.hpp"
#include "sim/script_error.hpp"

namespace hookline {

Batch::Batch(const std::shared_ptr<const Task>& task, std::size_t races, std::size_t threads,
             std::size_t most_steps, std::filesystem::path folder)
    : task_(task),
      threads_(threads != 0 ? threads : usable_cores()),
      most_steps_(most_steps),
      folder_(std::move(folder)),
      workers_(threads_) {
  episodes_.reserve(races);
  while (episodes_.size() < races) episodes_.emplace_back(task, most_steps);
  if (!folder_.empty()) create_directories(folder_);
}

void Batch::for_each_race(Output output, const std::function<void(std::size_t, Episode&)>& work) {
  // Waking a thread costs about as much as this many cars' steps.
  constexpr std::size_t kLeastCarsForAThread = 16;
  const std::size_t agents = task_->agents;
  const std::size_t races = episodes_.size();
  const std::size_t shares = std::clamp<std::size_t>(
      races * task_->options.entrants.size() / kLeastCarsForAThread, 1, std::min(threads_, races));
  needs_reset_ = true;
  try {
    workers_.run(shares, shares, [&](std::size_t share) {
      for (std::size_t race = races * share / shares; race < races * (share + 1) / shares; ++race) {
        work(race, episodes_[race]);
        episodes_[race].report(output.observations + race * agents * kObservationSize,
                               {output.feedback + race * agents, races * agents});
      }
    });
  } catch (const ScriptError& error) {
    throw std::runtime_error(error.what());  // no fault of this call's arguments
  }
  needs_reset_ = false;
}

void Batch::record(std::size_t race) const {
  if (folder_.empty()) return;
  std::filesystem::path file;
  for (int copy = 1; copy == 1 || exists(file); ++copy) {
    file = folder_ / text("race-", race, "-seed-", episodes_[race].seed(),
                          copy == 1 ? "" : text("-", copy), ".hlr");
  }
  episodes_[race].record(file);
}

void Batch::reset(const Start* starts, const std::uint64_t* seeds, Output output) {
  const bool resets_all = needs_reset_;
  for_each_race(output, [&](std::size_t race, Episode& episode) {
    if (starts[race] == kGoOn && !resets_all) return;
    if (!resets_all && episode.has_steps() && !episode.is_over()) record(race);
    if (starts[race] == kFromSeed || !episode.has_begun()) episode.set_seed(seeds[race]);
    episode.begin();
  });
}

void Batch::step(const float* actions, Output output) {
  if (needs_reset_) throw std::runtime_error("call reset() first");
  for_each_race(output, [&](std::size_t race, Episode& episode) {
    if (episode.is_over()) return episode.begin();
    episode.step(actions + race * task_->agents * task_->controls.size());
    if (episode.is_over()) record(race);
  });
}

const Episode& Batch::episode(std::size_t race) const {
  if (race >= episodes_.size()) refuse("the races are 0 to ", episodes_.size() - 1, ", not ", race);
  if (!episodes_[race].has_begun()) throw std::runtime_error("call reset() first");
  return episodes_[race];
}

void Batch::restore(std::span<const ByteSpan> saved, Output output) {
  std::vector<Episode> restored;
  for (const ByteSpan each : saved) restored.emplace_back(task_, most_steps_).restore(each);
  for_each_race(
      output, [&](std::size_t race, Episode& episode) { episode = std::move(restored.at(race)); });
}

}  // namespace hookline
