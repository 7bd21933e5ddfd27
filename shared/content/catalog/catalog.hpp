#ifndef HOOKLINE_CATALOG_CATALOG_HPP
#define HOOKLINE_CATALOG_CATALOG_HPP

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "sim/course.hpp"
#include "toml/game_data.hpp"

namespace hookline {

class TomlTable;

// Where the running program's data is installed.
std::filesystem::path shared_folder();

// A course, with the modes that it suits.
struct Venue {
  std::shared_ptr<const Course> course;
  std::vector<std::string> modes;
  std::size_t named_modes = 0;  // how many of the first the stage names itself

  std::vector<PiecePlan> pieces;  // the models that it is made of

  // The usual mode if `wanted` is empty. Refuses one that the course does not suit.
  std::string mode_for(const std::string& wanted) const;
};

// The built-in content, with a host's own laid over it.
class Catalog {
 public:
  // Unless it is told where, it finds the built-in content beside the running program.
  explicit Catalog(const std::vector<std::filesystem::path>& own_folders = {},
                   const std::filesystem::path& built_in = {});

  // With these laid over its tuning.
  Catalog with(std::span<const TomlTable> changes) const;

  const GameData& data() const { return *data_; }
  const Tuning& tuning() const { return data_->tuning; }
  // Before it is built, so one that names no mode may suit fewer.
  std::vector<std::string> modes_of(const Stage& stage) const;
  // Builds a stage by its name, or a stage, model or centre-line file by its path.
  Venue venue(const std::string& name_or_file, float scale = 1) const;

 private:
  void take(GameData data);
  std::vector<std::string> modes_on(const Stage& stage, const Track& track) const;

  std::shared_ptr<const GameData> data_;
  std::vector<ModeOutline> outlines_;  // of each mode
};

}  // namespace hookline

#endif
