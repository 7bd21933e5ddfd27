#ifndef HOOKLINE_TOML_STAGE_FILE_HPP
#define HOOKLINE_TOML_STAGE_FILE_HPP

#include <filesystem>
#include <string>
#include <vector>

#include "toml/importers.hpp"
#include "track/stage.hpp"

namespace hookline {

struct Stage {
  struct CentreLine {
    std::filesystem::path file;
    SurveyScale scale;
  };

  std::string name;  // its file's, without the extension
  std::string title;
  std::string description;
  std::vector<std::string> modes;  // that it suits, the usual one first; none means any
  int unlock_order = 0;            // 0 is always open
  StagePlan plan;
  std::optional<CentreLine> centre_line;  // which then gives the road and its features
  const Importers* importers = nullptr;

  // Reads the files that the stage names. Refuses a plan that does not make a track.
  Track build() const;
};

// A model or a centre line is read as a stage file that only names it. `scale` multiplies the
// stage's own.
Stage read_stage(const std::filesystem::path& file, const Importers* importers = nullptr,
                 float scale = 1);

}  // namespace hookline

#endif
