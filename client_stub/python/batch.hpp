#ifndef HOOKLINE_PYTHON_BATCH_HPP
#define HOOKLINE_PYTHON_BATCH_HPP

#include "system/worker_pool.hpp"
#include "training/episode.hpp"

namespace hookline {

// Many episodes side by side. Each has a random generator of its own, so the threads change
// nothing. Every array has the agents of the first race, then those of the second, and so on.
class Batch {
 public:
  struct Output {
    float* observations = nullptr;
    float* feedback = nullptr;
  };
  enum Start : std::uint8_t { kGoOn, kNext, kFromSeed };

  // Each episode that ends or is cut off by a reset is recorded in `folder`, unless that is empty.
  Batch(const std::shared_ptr<const Task>& task, std::size_t races, std::size_t threads,
        std::size_t most_steps, std::filesystem::path folder);

  // Takes one of each for each race.
  void reset(const Start* starts, const std::uint64_t* seeds, Output output);
  // A race that was over begins anew instead. If one throws, the others are left part way, so all
  // need a reset.
  void step(const float* actions, Output output);
  // Refuses a race that it lacks, or that has not begun.
  const Episode& episode(std::size_t race) const;
  // All of them, or none.
  void restore(std::span<const ByteSpan> saved, Output output);

 private:
  void for_each_race(Output output, const std::function<void(std::size_t, Episode&)>& work);
  void record(std::size_t race) const;

  const std::shared_ptr<const Task> task_;
  const std::size_t threads_;
  const std::size_t most_steps_;
  const std::filesystem::path folder_;
  std::vector<Episode> episodes_;
  bool needs_reset_ = true;
  WorkerPool workers_;
};

}  // namespace hookline

#endif
