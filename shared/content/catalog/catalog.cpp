#include "catalog/catalog.hpp"

#include <algorithm>

#include "base/named.hpp"
#include "base/naming.hpp"
#include "catalog/centre_line_csv.hpp"
#include "gltf/gltf.hpp"
#include "sim/modes/rules.hpp"
#include "system/files.hpp"
#include "toml/tuning_file.hpp"

namespace hookline {
namespace {

std::vector<CentrePoint> read_centre_line(const std::filesystem::path& file, SurveyScale scale) {
  return parse_centre_line(read_text_file(file), file.string(), scale);
}

constexpr Importers kImporters{read_gltf, read_centre_line};

}  // namespace

std::string Venue::mode_for(const std::string& wanted) const {
  if (wanted.empty()) return modes.front();
  const Tuning& tuning = *course->tuning;
  const ModeSpec& mode = tuning.modes[index_named(tuning.modes, wanted, "mode")];
  if (std::ranges::find(modes, wanted) == modes.end()) {
    const std::string misfit = outline_of(tuning, mode).misfit_on(course->track);
    refuse("the stage ", in_quotes(course->track.name), " is not built for the mode ", wanted,
           misfit.empty() ? "" : text(" (", misfit, ")"), "; it suits: ", names_of(modes));
  }
  return wanted;
}

std::filesystem::path shared_folder() {
  return weakly_canonical(std::filesystem::read_symlink("/proc/self/exe").parent_path() /
                          "../share");
}

Catalog::Catalog(const std::vector<std::filesystem::path>& own_folders,
                 const std::filesystem::path& built_in) {
  std::vector folders{weakly_canonical(built_in.empty() ? shared_folder() / "hookline" : built_in)};
  folders.insert(folders.end(), own_folders.begin(), own_folders.end());
  take(read_game_data(folders, &kImporters));
}

void Catalog::take(GameData data) {
  data_ = std::make_shared<const GameData>(std::move(data));
  outlines_.clear();
  for (const ModeSpec& mode : tuning().modes) outlines_.push_back(outline_of(tuning(), mode));
}

Catalog Catalog::with(std::span<const TomlTable> changes) const {
  Catalog changed = *this;
  if (changes.empty()) return changed;
  GameData data = *data_;
  for (const TomlTable& document : changes) {
    read_tuning(document, data.tuning, &kImporters);
    document.refuse_unknown_keys();
  }
  check_complete(data.tuning, "the changes");
  changed.take(std::move(data));
  return changed;
}

std::vector<std::string> Catalog::modes_of(const Stage& stage) const {
  std::vector modes = stage.modes;
  // A host's own mode suits the stages that its rules do.
  for (const ModeSpec& mode : tuning().modes) {
    const std::string_view like =
        mode.stages_of.empty() ? mode_rules()[mode.rules].name : mode.stages_of;
    const auto names_it = [&](const Stage& each) {
      return std::ranges::count(each.modes, mode.name) != 0;
    };
    const bool has_no_stage = like == "script" && std::ranges::none_of(data_->stages, names_it);
    const bool suits =
        stage.modes.empty() || has_no_stage || std::ranges::count(stage.modes, like) != 0;
    if (suits && std::ranges::count(modes, mode.name) == 0) modes.push_back(mode.name);
  }
  return modes;
}

// Refuses a track that does not fit a mode that its stage names.
std::vector<std::string> Catalog::modes_on(const Stage& stage, const Track& track) const {
  const auto misfit_of = [&](const std::string& name) {
    const std::size_t mode = index_named(tuning().modes, name, "mode");
    const std::string misfit = outlines_[mode].misfit_on(track);
    const std::optional first = find_named(tuning().modes, tuning().modes[mode].qualifying);
    return misfit.empty() && first ? outlines_[*first].misfit_on(track) : misfit;
  };
  for (const std::string& name : stage.modes) {
    if (const std::string misfit = misfit_of(name); !misfit.empty()) {
      refuse("the mode ", name, " cannot be played here: ", misfit);
    }
  }
  std::vector modes = modes_of(stage);
  std::erase_if(modes, [&](const std::string& name) { return !misfit_of(name).empty(); });
  if (modes.empty()) refuse("no mode can be played here");
  return modes;
}

Venue Catalog::venue(const std::string& name_or_file, float scale) const {
  const auto venue_of = [&](const Stage& stage) {
    const std::shared_ptr<const Tuning> shared_tuning(data_, &data_->tuning);
    return naming(stage.plan.origin, [&] {
      const auto course = std::make_shared<const Course>(stage.build(), shared_tuning);
      return Venue{course, modes_on(stage, course->track), stage.modes.size(), stage.plan.pieces};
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
