#ifndef HOOKLINE_CONTENT_STAGE_FILE_HPP
#define HOOKLINE_CONTENT_STAGE_FILE_HPP

#include <filesystem>
#include <string>
#include <vector>

#include "track/stage.hpp"

namespace hookline {

struct Stage {
  std::string name;  // its file's, without the extension
  std::string title;
  std::string description;
  std::vector<std::string> modes;  // that it suits, the usual one first; none means any
  int unlock_order = 0;            // 0 is always open
  StagePlan plan;

  // Refuses a plan that does not make a track, naming the file.
  Track build() const;
};

Stage read_stage(const std::filesystem::path& file);

}  // namespace hookline

#endif
