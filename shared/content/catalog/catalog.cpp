#include "catalog/catalog.hpp"

#include <algorithm>

#include "base/named.hpp"
#include "base/naming.hpp"
#include "catalog/centre_line_csv.hpp"
#include "gltf/gltf.hpp"
#include "sim/modes/rules.hpp"
#include "system/files.hpp"

namespace hookline {
namespace {

std::vector<CentrePoint> read_centre_line(const std::filesystem::path& file, SurveyScale scale) {
  return parse_centre_line(read_text_file(file), file.string(), scale);
}

constexpr Importers kImporters{read_gltf, read_centre_line};

}  // namespace

std::string Venue::mode_for(const std::string& wanted) const {
  if (wanted.empty()) return modes.front();
  index_named(course->tuning->modes, wanted, "mode");
  if (std::ranges::find(modes, wanted) == modes.end()) {
    refuse("the stage ", in_quotes(course->track.name), " is not built for the mode ", wanted,
           "; it suits: ", names_of(modes));
  }
  return wanted;
}

Catalog::Catalog(const std::vector<std::filesystem::path>& own_folders) {
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  std::vector folders{weakly_canonical(program.parent_path() / "../share/hookline")};
  folders.insert(folders.end(), own_folders.begin(), own_folders.end());
  data_ = std::make_shared<const GameData>(read_game_data(folders, &kImporters));
}

std::vector<std::string> Catalog::modes_of(const Stage& stage) const {
  std::vector modes = stage.modes;
  // A host's own mode suits the stages that its rules do.
  for (const ModeSpec& mode : tuning().modes) {
    const bool suits =
        stage.modes.empty() || std::ranges::count(stage.modes, mode_rules()[mode.rules].name) != 0;
    if (suits && std::ranges::count(modes, mode.name) == 0) modes.push_back(mode.name);
  }
  return modes;
}

Venue Catalog::venue(const std::string& name_or_file, float scale) const {
  const auto venue_of = [&](const Stage& stage) {
    const std::shared_ptr<const Tuning> shared_tuning(data_, &data_->tuning);
    return naming(stage.plan.origin, [&] {
      return Venue{std::make_shared<const Course>(stage.build(), shared_tuning), modes_of(stage)};
    });
  };
  std::filesystem::path file(name_or_file);
  if (find_named(data_->stages, name_or_file) || !(is_regular_file(file) || file.has_extension())) {
    const Stage& stage = data_->stages[index_named(data_->stages, name_or_file, "file or stage")];
    if (scale == 1) return venue_of(stage);
    file = stage.plan.origin;
  }
  return venue_of(read_stage(file, &kImporters, scale));
}

}  // namespace hookline
