// The built-in scripts with words swapped, raced for a moment. Whatever still runs must go on from
// a saved state exactly as it does in the simulation that saved it.

#include <fuzzer/FuzzedDataProvider.h>

#include <regex>

#include "sim/script_error.hpp"
#include "sim/simulation.hpp"
#include "support/races.hpp"

namespace hookline::test {
namespace {

class FuzzedScripts {
 public:
  FuzzedScripts() {
    tuning_->race.countdown = 0;
    for (ModeSpec& mode : tuning_->modes) {
      const auto stage = std::ranges::find(game_data().stages, mode.name,
                                           [](const Stage& each) { return each.modes.front(); });
      if (mode.script.source.empty() || stage == game_data().stages.end()) continue;
      const std::string code = std::regex_replace(mode.script.source, std::regex("--.*"), "");
      const std::regex word(R"("[^"]*"|\w+)");
      Subject subject{&mode,
                      std::make_shared<const Course>(stage->build(), tuning_),
                      {std::sregex_token_iterator(code.begin(), code.end(), word, {-1, 0}), {}}};
      for (std::size_t i = 1; i < subject.pieces.size(); i += 2)
        words_.push_back(subject.pieces[i]);
      subjects_.push_back(std::move(subject));
    }
  }

  void play(FuzzedDataProvider& data) {
    const auto index_below = [&](std::size_t count) {
      return data.ConsumeIntegralInRange<std::size_t>(0, count - 1);
    };
    const Subject& subject = subjects_[index_below(subjects_.size())];
    std::vector pieces = subject.pieces;
    for (int edit = 0; edit < 4 && data.remaining_bytes() > 0; ++edit) {
      std::string& word = pieces[2 * index_below(pieces.size() / 2) + 1];
      word = data.ConsumeBool() ? words_[index_below(words_.size())]
                                : kOddValues.at(index_below(kOddValues.size()));
    }
    subject.mode->script.source.clear();
    for (const std::string& piece : pieces) subject.mode->script.source += piece;
    try {
      race(setup_of(subject.course, {subject.mode->name, 2}));
    } catch (const InputError&) {
      // The one way in which a bad script may end.
    }
  }

 private:
  static constexpr std::array kOddValues{
      "nil",  "(0/0)", "math.huge", "(-1)", "0",    "1e30", "\"\"",           "{}",
      "true", "race",  "mode",      "on",   "math", "car",  "race.racing[1]", "(function() end)"};

  struct Subject {
    ModeSpec* mode = nullptr;
    CoursePtr course;
    std::vector<std::string> pieces;  // every second one is a word
  };

  static void race(const SetupPtr& setup) {
    const std::vector inputs(setup->seat_count(), kAutopilot);
    const auto run = [&](Simulation& simulation, RaceState& state) {
      for (int tick = 0; tick < 8 && !state.over(); ++tick) simulation.step(state, inputs);
    };
    Simulation first(setup);
    RaceState state = starting_state(*setup);
    run(first, state);
    const Bytes saved = save_state(state);
    run(first, state);
    try {
      Simulation second(setup);
      RaceState restored = restore_state(*setup, saved);
      run(second, restored);
      if (hash_of(restored) != hash_of(state)) throw std::logic_error("the restored race differs");
    } catch (const InputError& error) {
      throw std::logic_error(error.what());
    }
  }

  std::shared_ptr<Tuning> tuning_ = std::make_shared<Tuning>(game_data().tuning);
  std::vector<Subject> subjects_;
  std::vector<std::string> words_;
};

}  // namespace
}  // namespace hookline::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static hookline::test::FuzzedScripts scripts;
  FuzzedDataProvider data(bytes, size);
  scripts.play(data);
  return 0;
}
