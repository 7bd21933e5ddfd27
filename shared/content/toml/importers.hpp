#ifndef HOOKLINE_TOML_IMPORTERS_HPP
#define HOOKLINE_TOML_IMPORTERS_HPP

#include <filesystem>
#include <vector>

#include "track/circuit.hpp"
#include "track/model.hpp"

namespace hookline {

// The readers of the files that content can name. Without them it can name none, which is how a
// tuning from a server or a recording is read.
struct Importers {
  Scene (*model)(const std::filesystem::path&);
  std::vector<CentrePoint> (*centre_line)(const std::filesystem::path&, SurveyScale);
};

}  // namespace hookline

#endif
