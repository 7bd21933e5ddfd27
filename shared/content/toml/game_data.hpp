#ifndef HOOKLINE_TOML_GAME_DATA_HPP
#define HOOKLINE_TOML_GAME_DATA_HPP

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sim/events.hpp"
#include "sim/tuning.hpp"
#include "toml/stage_file.hpp"

namespace hookline {

struct Cup {
  std::string name;
  std::string origin;
  std::string description;
  std::vector<std::string> stages;
  std::vector<int> points;  // by place; later places and cars that do not finish get none
};

// What a client does about one event.
struct Cue {
  float low_rumble = 0;  // of each motor, from 0 to 1
  float high_rumble = 0;
  Vec3 light;  // red, green and blue, from 0 to 1
  std::string sound;
  float volume = 0;
  float duration = 0;
};

struct Feedback {
  struct Entry {
    Cue at_full_strength;
    float least_share = 0;  // of it that an event of no strength still gets
  };

  Cue cue_for(const Event& event) const;

  std::array<Entry, kEventKinds.size()> entries;
};

// Everything in the content folders.
struct GameData {
  Tuning tuning;
  std::vector<Stage> stages;  // those that unlock first, in order, and then the rest by name
  std::vector<Cup> cups;
  Feedback feedback;
};

// Reads each folder's *.toml and stages/*.toml; a later folder adds to and changes the earlier.
GameData read_game_data(std::span<const std::filesystem::path> folders,
                        const Importers* importers = nullptr);

}  // namespace hookline

#endif
