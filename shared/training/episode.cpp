#include "training/episode.hpp"

#include <algorithm>
#include <cstring>

#include "codec/race_codec.hpp"
#include "recording/recorder.hpp"
#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

// The parts of a saved episode, before its history and its state. A checksum of them all comes
// last.
struct SavedHead {
  std::uint64_t task = 0;
  std::uint64_t random = 0;
  std::uint64_t seed = 0;
  std::uint64_t site = 0;
  std::uint64_t inputs = 0;
};

}  // namespace

Task::Task(const Catalog& catalog, const std::vector<std::string>& tracks, float scale,
           RaceOptions race, Controls chosen)
    : options(std::move(race)),
      controls(std::move(chosen)),
      agents(std::ranges::count(options.entrants, false, &Entrant::is_bot)) {
  if (tracks.empty()) refuse("track must name at least one stage or file");
  std::string identity = text(kSimulationVersion, " ", options.laps, " ", options.mechanics_off,
                              " ", controls.ticks_per_action(), " ", agents);
  for (const Entrant& entrant : options.entrants)
    identity +=
        text(" ", entrant.vehicle, "/", entrant.ability, "/", static_cast<int>(entrant.difficulty));
  for (const std::string& track : tracks) {
    const Venue venue = catalog.venue(track, scale);
    const Tuning& tuning = catalog.tuning();
    const std::string mode = venue.mode_for(options.mode);
    PackedCourse packed(venue.course);
    identity += text(" ", mode, " ", packed.id);
    sites.push_back({venue.course, mode,
                     outline_of(tuning, tuning.modes[index_named(tuning.modes, mode, "mode")]),
                     Observer(venue.course->track), std::move(packed.bytes)});
    setup_for(sites.size() - 1, 0);
  }
  id = checksum(bytes_of(std::span(identity)));
}

std::shared_ptr<const Setup> Task::setup_for(std::size_t site, std::uint64_t seed) const {
  RaceOptions race = options;
  race.mode = sites[site].mode;
  race.seed = seed;
  return std::make_shared<const Setup>(sites[site].course, std::move(race), sites[site].outline);
}

bool Episode::have_agents_finished(const RaceState& state) const {
  return std::ranges::all_of(std::span(state.cars).first(task_->agents), &Car::finished);
}

bool Episode::is_over() const {
  return has_failed_ || state_.over() || have_agents_finished(state_) ||
         (most_steps_ != 0 && history_.size() >= most_steps_ * task_->agents);
}

void Episode::take(std::shared_ptr<const Setup> setup, RaceState state) {
  setup_ = std::move(setup);
  simulation_.emplace(setup_);
  state_ = std::move(state);
  inputs_.assign(setup_->seat_count(), kAutopilot);
  has_failed_ = true;
  while (state_.clock.tick < setup_->go_tick && !state_.over()) simulation_->step(state_, inputs_);
  has_failed_ = false;
  scorekeepers_.clear();
  for (std::size_t seat = 0; seat < task_->agents; ++seat)
    scorekeepers_.emplace_back(*setup_, state_, seat);
}

void Episode::begin() {
  origin_.site = origin_.random.below(task_->sites.size());
  origin_.seed = origin_.random.next() >> 32U;
  history_.clear();
  const std::shared_ptr setup = task_->setup_for(origin_.site, origin_.seed);
  take(setup, starting_state(*setup));
}

void Episode::step(const float* actions) {
  const Controls& controls = task_->controls;
  for (std::size_t seat = 0; seat < task_->agents; ++seat) {
    history_.push_back(inputs_[seat] =
                           controls.input_for(actions + seat * controls.size(), state_.cars[seat]));
  }
  has_failed_ = true;
  for (std::uint32_t tick = 0; tick < controls.ticks_per_action() && !state_.over(); ++tick) {
    const std::span events = simulation_->step(state_, inputs_);
    if (events.empty()) continue;
    for (Scorekeeper& keeper : scorekeepers_) keeper.note(events);
  }
  has_failed_ = false;
}

void Episode::report(float* observations, FeedbackColumn column) {
  const bool has_ended = is_over();
  for (std::size_t seat = 0; seat < task_->agents; ++seat) {
    task_->sites[origin_.site].observer.observe(*setup_, state_, seat,
                                                observations + seat * kObservationSize);
    scorekeepers_[seat].report(*setup_, state_, has_ended, {column.first + seat, column.stride});
  }
}

Bytes Episode::save() const {
  if (has_failed_)
    throw std::runtime_error("the mode's script has failed, so this episode cannot be saved");
  const SavedHead head{task_->id, origin_.random.state, origin_.seed, origin_.site,
                       history_.size()};
  Bytes saved;
  const auto add = [&](ByteSpan part) { saved.insert(saved.end(), part.begin(), part.end()); };
  add(bytes_of(std::span(&head, 1)));
  add(bytes_of(std::span(history_)));
  add(save_state(state_));
  const std::uint64_t sum = checksum(saved);
  add(bytes_of(std::span(&sum, 1)));
  return saved;
}

void Episode::restore(ByteSpan saved) {
  SavedHead head;
  std::uint64_t sum = 0;
  if (saved.size() < sizeof head + sizeof sum) refuse("the state is too short to be a saved one");
  std::memcpy(&head, saved.data(), sizeof head);
  std::memcpy(&sum, saved.last(sizeof sum).data(), sizeof sum);
  saved = saved.first(saved.size() - sizeof sum);
  const ByteSpan rest = saved.subspan(sizeof head);
  if (checksum(saved) != sum || head.inputs > rest.size() / sizeof(Input))
    refuse("the state is damaged");
  if (head.task != task_->id || head.site >= task_->sites.size() ||
      head.inputs % task_->agents != 0) {
    refuse("the state was saved with other tracks, content or options");
  }
  const std::shared_ptr setup = task_->setup_for(head.site, head.seed);
  RaceState state = restore_state(*setup, rest.subspan(head.inputs * sizeof(Input)));
  origin_ = {{head.random}, head.seed, head.site};
  history_.resize(head.inputs);
  if (!history_.empty()) std::memcpy(history_.data(), rest.data(), head.inputs * sizeof(Input));
  take(setup, std::move(state));
}

void Episode::record(const std::filesystem::path& file) const {
  Recorder recorder(file, *setup_, task_->sites[origin_.site].packed);
  Simulation simulation(setup_);
  RaceState state = starting_state(*setup_);
  std::vector inputs(setup_->seat_count(), kAutopilot);
  const std::size_t agents = task_->agents;
  while (!state.over() && (state.clock.tick < state_.clock.tick || have_agents_finished(state))) {
    if (state.clock.tick >= setup_->go_tick) {
      const std::size_t first =
          (state.clock.tick - setup_->go_tick) / task_->controls.ticks_per_action() * agents;
      if (first < history_.size()) std::copy_n(&history_[first], agents, inputs.begin());
    }
    const std::span events = simulation.step(state, inputs);
    recorder.record(inputs, state, events);
  }
  state.over() ? recorder.finish(outcome_of(*setup_, state)) : recorder.stop_early();
}

}  // namespace hookline
