#ifndef HOOKLINE_TRAINING_EPISODE_HPP
#define HOOKLINE_TRAINING_EPISODE_HPP

#include <filesystem>
#include <optional>

#include "catalog/catalog.hpp"
#include "sim/simulation.hpp"
#include "training/controls.hpp"
#include "training/feedback.hpp"
#include "training/observer.hpp"

namespace hookline {

// All that the episodes of one environment share. It never changes, so any threads may.
struct Task {
  struct Site {
    std::shared_ptr<const Course> course;
    std::string mode;
    ModeOutline outline;
    Observer observer;
    Bytes packed;
  };

  // The agents have the first seats of `race`, whose seed each episode draws, as it does its track.
  // Refuses what no episode could be run with.
  Task(const Catalog& catalog, const std::vector<std::string>& tracks, float scale,
       RaceOptions race, Controls chosen);

  std::shared_ptr<const Setup> setup_for(std::size_t site, std::uint64_t seed) const;

  std::vector<Site> sites;
  RaceOptions options;
  Controls controls;
  std::size_t agents = 0;
  std::uint64_t id = 0;  // the same for two that can take each other's saved episodes
};

// One race after another, as some agents see and drive it. It keeps what they did, so that any
// episode can be made into a recording afterwards at no cost to the others.
class Episode {
 public:
  // An episode is cut off after `most_steps` actions, unless that is 0.
  Episode(std::shared_ptr<const Task> task, std::size_t most_steps)
      : task_(std::move(task)), most_steps_(most_steps) {}

  bool has_begun() const { return setup_ != nullptr; }
  bool has_steps() const { return !history_.empty(); }
  // When all of its agents have finished, or the race or its steps have run out.
  bool is_over() const;
  std::uint64_t seed() const { return origin_.seed; }

  // Decides all episodes from the next one on.
  void set_seed(std::uint64_t seed) { origin_.random = {seed}; }
  void begin();
  // Takes an action for each agent. If the mode's script fails, this throws, and the episode is
  // over.
  void step(const float* actions);
  // Writes an observation for each agent, and a column from this one on.
  void report(float* observations, FeedbackColumn column);

  Bytes save() const;
  // Refuses what another task has saved, and then stays as it was.
  void restore(ByteSpan saved);
  // If its agents have finished, the race is run to its end for this.
  void record(const std::filesystem::path& file) const;

 private:
  struct Origin {
    Random random;
    std::uint64_t seed = 0;
    std::uint64_t site = 0;
  };

  void take(std::shared_ptr<const Setup> setup, RaceState state);
  bool have_agents_finished(const RaceState& state) const;

  std::shared_ptr<const Task> task_;
  std::size_t most_steps_;
  Origin origin_;
  std::shared_ptr<const Setup> setup_;
  std::optional<Simulation> simulation_;
  RaceState state_;
  std::vector<Input> inputs_;
  std::vector<Input> history_;  // of each step, with each agent
  std::vector<Scorekeeper> scorekeepers_;
  bool has_failed_ = false;
};

}  // namespace hookline

#endif
