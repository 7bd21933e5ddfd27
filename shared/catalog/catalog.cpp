#include "catalog/catalog.hpp"

#include <algorithm>

#include "base/named.hpp"
#include "catalog/centre_line_csv.hpp"
#include "content/files.hpp"
#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

Track read_circuit(const std::filesystem::path& file) {
  const std::vector points = parse_centre_line(read_text_file(file), file.string());
  try {
    return build_circuit(file.stem().string(), points);
  } catch (const InputError& error) {
    refuse(file.string(), ": ", error.what());
  }
}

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
  data_ = std::make_shared<const GameData>(read_game_data(folders));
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

Venue Catalog::venue(const std::string& name_or_file) const {
  const std::shared_ptr<const Tuning> shared_tuning(data_, &data_->tuning);
  const auto venue_of = [&](Track track, const Stage& stage) {
    return Venue{std::make_shared<const Course>(std::move(track), shared_tuning), modes_of(stage)};
  };
  const std::filesystem::path file(name_or_file);
  if (find_named(data_->stages, name_or_file) || !(is_regular_file(file) || file.has_extension())) {
    const Stage& stage = data_->stages[index_named(data_->stages, name_or_file, "file or stage")];
    return venue_of(stage.build(), stage);
  }
  if (extension_of(file) != ".toml") return venue_of(read_circuit(file), {});
  const Stage stage = read_stage(file);
  return venue_of(stage.build(), stage);
}

}  // namespace hookline
